-- A family that checks each thread's place in a launch of three dimensions.

return {
  axes = {},
  leading_columns = { "gpu_name", "backend" },
  columns = { "threads" },
  rates = { "threads" },
  metric = "threads",
  seconds = function()
    return 1
  end,
}
