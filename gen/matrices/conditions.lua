-- The queues as programs call them: in every mode, from few lanes, and with work between the calls.

local queues = { "batchq", "sfq", "bq", "glfq", "gwfq", "ymc" }
local many = platform ~= "cpu" and 32768 or 1024

local function calls(axes)
  axes.backend, axes.api, axes.run_ms, axes.warmup_ms = axes.backend or queues, "try", 100, 20
  return queue(axes)
end

return {
  calls {
    mode = { "balanced", "split", "contention", "burst", "jitter", "alternate", "enq_heavy", "deq_heavy", "random" },
    threads = { 512, many },
  },
  calls { backend = { "batchq", "bq" }, capacity = 1024, threads = many },
  calls { backend = { "batchq", "bq" }, layout = "compact", threads = many },
  calls { mode = { "balanced", "random" }, active_lanes = { 1, 4, 16 }, threads = many },
  calls { mode = { "balanced", "random" }, work_ns = { 500, 2000, 8000 }, threads = many },
}
