-- Every queue backend, layout and interface, for the compilers and the linters.

return {
  queue { backend = { "sfq", "glfq", "gwfq", "ymc", "ceiling" }, threads = 512 },
  queue { backend = "bq", layout = "compact", latency = "on", threads = 512 },
  queue { backend = "batchq", threads = 512 },
  queue { backend = "batchq", api = "block", items_per_lane = 3, block_size = 100, ordering = "relaxed" },
}
