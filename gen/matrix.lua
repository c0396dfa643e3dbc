-- The points that `make -j matrix` measures. Each block is a cross product of its axes; an axis
-- takes one value or a list. docs/matrix.md lists them, and gen/matrices/ holds full experiments.

local gpu = platform ~= "cpu"

return {
  queue {
    backend = { "sfq", "batchq" },
    capacity = 65536, block_size = 256, chunk_ops = 64, -- compiled in
    threads = gpu and pow2(9, 15) or pow2(9, 11),
    mode = { "balanced", "split" }, producer_percent = 50,
    run_ms = 200, warmup_ms = 50,
  },
}
