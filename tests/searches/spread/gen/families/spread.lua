-- A user's family on the worklist: `items` items, each with a range of 32, whose tasks are counted.
return {
  axes = {
    { name = "items", default = 4096 },
    { name = "pushes_early", default = 0, min = 0, max = 1 },
    { name = "capacity", default = 4096 },
    { name = "time_limit_ms", default = 1 },
  },
  leading_columns = { "gpu_name", "backend" },
  columns = { "ms" },
  rates = { "ms" },
  metric = "ms",
  better = "lower",
  runner_folders = { "runners/search" },
  uses = function()
    return "worklist", { backend = "blockwise", queue_capacity = 64 }
  end,
  seconds = function()
    return 1
  end,
}
