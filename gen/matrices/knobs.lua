-- Searches each queue's settings, in a workload that flows and in one that is often refused, so that no
-- queue is compared at a setting that holds it back.

local threads = platform ~= "cpu" and 32768 or 1024
local blocks = {}

for _, backend in ipairs({ "batchq", "sfq", "bq", "glfq", "gwfq", "ymc" }) do
  for _, mode in ipairs({ "balanced", "split" }) do
    blocks[#blocks + 1] = queue {
      backend = backend, mode = mode, producer_percent = 25, threads = threads, run_ms = 50, warmup_ms = 10,
      backoff = { 0, 32, 64, 256, 1024 }, patience = { 2, 6, 10, 16, 64 }, resident_threads = { 0, 512, 1024, 2048 },
      search = 20,
    }
  end
end

return blocks
