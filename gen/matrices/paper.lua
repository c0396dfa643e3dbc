-- The experiment of Shetty, Scogland and Feng, "Scalable Concurrent Queues for GPU" (arXiv 2606.01693),
-- with BatchQ beside its five queues. As there, only values travel, so the ordering is relaxed.

return {
  queue {
    backend = { "sfq", "bq", "glfq", "gwfq", "ymc", "batchq" },
    capacity = 65536, block_size = 256, chunk_ops = 64, ordering = "relaxed",
    threads = pow2(9, 15),
    mode = { "balanced", "split" }, producer_percent = { 25, 50, 75 },
    run_ms = 500, warmup_ms = 100,
  },
}
