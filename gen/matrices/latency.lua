-- How long single calls take: in a queue that flows, and in one that is nearly always empty.

return {
  queue {
    backend = { "sfq", "bq", "glfq", "gwfq", "ymc", "batchq" }, latency = "on",
    mode = { "balanced", "split" }, producer_percent = 25,
    threads = 32768, run_ms = 200, warmup_ms = 50,
  },
}
