-- BatchQ's headline points, beside its rivals and the ticket ceiling. docs/performance.md has the
-- figures. They are sized for a large GPU; on cpu the same shapes run with fewer threads.

local gpu = platform ~= "cpu"
local threads, bulk_threads = gpu and 32768 or 1024, gpu and 262144 or 2048
local queues = { "batchq", "sfq", "bq", "glfq", "gwfq", "ymc" }
local orderings = { "acq_rel", "relaxed" }

return {
  queue { backend = queues, api = "try", ordering = orderings, threads = threads },
  queue { backend = queues, api = "try", ordering = "relaxed", threads = threads, mode = "split" },
  queue { backend = { "batchq", "sfq" }, api = "wait", ordering = orderings, threads = threads },
  queue { backend = "batchq", api = { "try", "wait" }, ordering = orderings, threads = threads, prefill = 25 },
  queue { backend = "batchq", layout = "compact", threads = threads },
  queue { backend = "ceiling", api = { "try", "wait" }, ordering = orderings, threads = threads },
  queue {
    backend = { "batchq", "ceiling" }, api = "block", items_per_lane = { 1, 8 },
    ordering = "relaxed", threads = bulk_threads, capacity = 1 << 21,
  },
}
