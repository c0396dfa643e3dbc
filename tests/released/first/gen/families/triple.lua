return {
  axes = {
    { name = "block_size", default = 256, max = 1024, compiled = true, tag = "b" },
    { name = "items", default = 1 << 20 },
  },
  leading_columns = { "gpu_name", "backend" },
  columns = { "gbps" },
  rates = { "gbps" },
  metric = "gbps",
  unit = "GB/s",
  seconds = function() return 0.1 end,
}
