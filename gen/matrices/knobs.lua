-- Varies each queue's settings one at a time, in a workload that flows and in one that is often refused,
-- so that no queue is compared at a setting that holds it back.

local function varying(axes)
  axes.backend = axes.backend or { "batchq", "sfq", "bq", "glfq", "gwfq", "ymc" }
  axes.mode, axes.producer_percent = { "balanced", "split" }, 25
  axes.threads, axes.run_ms, axes.warmup_ms = platform ~= "cpu" and 32768 or 1024, 50, 10
  return queue(axes)
end

return {
  varying { backoff = { 0, 64, 256, 1024 } },
  varying { resident_threads = { 0, 1024, 2048 } },
  varying { backend = { "batchq", "gwfq", "ymc" }, patience = { 5, 10, 16, 64 } },
}
