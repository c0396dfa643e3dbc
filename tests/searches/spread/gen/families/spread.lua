-- A user's family on the worklist: `items` items, each with a range of 32, whose tasks are counted.
-- Each task pushes another such item, down to `levels` levels.
return {
  axes = {
    { name = "items", default = 4096 },
    { name = "levels", default = 1 },
    { name = "mistake", default = "none", choices = { "none", "early_push", "late_hand_over" } },
    { name = "order", default = "fifo", choices = { "fifo", "priority" }, compiled = true },
    { name = "capacity", default = 4096 },
    { name = "time_limit_ms", default = 1 },
  },
  leading_columns = { "gpu_name", "backend" },
  columns = { "ms" },
  rates = { "ms" },
  metric = "ms",
  better = "lower",
  runner_folders = { "runners/search" },
  uses = function(point)
    return "worklist", { backend = "blockwise", order = point.order, queue_capacity = 64 }
  end,
  seconds = function()
    return 1
  end,
}
