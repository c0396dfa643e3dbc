-- A little of every queue, mode and interface, to run under a memory checker; see docs/correctness.md.

local function brief(axes)
  axes.capacity, axes.threads, axes.run_ms, axes.warmup_ms = 1024, 600, 1, 0
  return queue(axes)
end

return {
  brief {
    backend = { "sfq", "bq", "glfq", "gwfq", "ymc", "batchq" }, layout = { "wide", "compact" }, patience = 1,
    chunk_ops = 8, mode = { "balanced", "split", "contention", "fifo" },
  },
  brief {
    backend = "batchq", layout = { "wide", "compact" }, api = { "wait", "block" }, items_per_lane = 3, patience = 1,
    chunk_ops = 8, mode = { "balanced", "split" },
  },
}
