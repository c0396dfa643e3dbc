-- A family whose points cost nothing and fail on request, for testing the farm.

return {
  axes = {
    { name = "size", default = 1, compiled = true, tag = "s" },
    { name = "fault", default = "none", choices = { "none", "hang", "crash", "memory", "wrong", "skip", "vary" } },
    { name = "ms", default = 0, min = 0 },
    { name = "input", default = 1 },
    { name = "n", default = 1 },
  },
  leading_columns = { "gpu_name", "backend" },
  columns = { "score", "ended_at" },
  rates = { "score" },
  metric = "score",
  unit = "points",
  grouped_by = { "input" },
  seconds = function(point)
    return point.ms / 1000
  end,
}
