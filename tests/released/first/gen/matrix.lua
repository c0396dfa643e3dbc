return {
  queue { backend = { "mine", "ymc" }, capacity = 256, block_size = 32, threads = 64, run_ms = 5, warmup_ms = 0 },
  triple { backend = "plain", block_size = 64, items = 4096 },
  memory { backend = "direct", operation = "block_scan", block_size = 96, bytes = 20000, time_limit_ms = 1 },
}
