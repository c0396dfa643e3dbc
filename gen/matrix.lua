-- The points that `make -j matrix` measures. Each block is a cross product of its axes; an axis
-- takes one value or a list. docs/matrix.md lists them, and gen/matrices/ holds full experiments.

local gpu = platform ~= "cpu"
local bytes = gpu and 128 << 20 or 1 << 20

return {
  queue {
    backend = { "batchq", "sfq", "bq", "glfq", "gwfq", "ymc" },
    capacity = 65536, block_size = 256, chunk_ops = 64, -- compiled in
    threads = gpu and { 512, 2048, 8192, 32768 } or pow2(9, 11),
    mode = { "balanced", "split" }, producer_percent = 50,
    run_ms = 100, warmup_ms = 20,
  },
  histogram {
    backend = { "tuned", "global", gpu and "vendor" or nil },
    kind = "even", type = "i32", bins = { 10, 100, 1000, 10000 }, scale = 1234,
    entropy_reduction = { 0, 2, 4, 6 }, bytes = bytes,
  },
  reduce {
    backend = { "sync", "atomic", gpu and "vendor" or nil },
    op = "add", type = { "i32", "f32" }, mask = { "full", "high16", "all_but_one" }, bytes = bytes,
  },
  memory { backend = "copy", bytes = bytes },
  memory {
    backend = { "direct", "vectorized", "striped", "transpose" },
    operation = "none", type = "i32", block_size = { 128, 256, 512, 1024 }, items_per_thread = { 1, 4, 16 },
    bytes = bytes,
  },
  bfs { backend = { "worklist", "levels" }, graph = "road", scale = gpu and 20 or 12 },
  bfs { backend = { "worklist", "levels" }, graph = { "random", "rmat" }, scale = gpu and 19 or 11 },
  sssp { backend = { "worklist", "levels" }, graph = "road", scale = gpu and 20 or 10 },
  sssp { backend = { "worklist", "levels" }, graph = { "random", "rmat" }, scale = gpu and 19 or 9 },
  tree {
    backend = { "worklist", "levels" },
    shape = "binomial", root = 2000, children = 8, chance = gpu and 0.124875 or 0.12, seed = 42,
  },
  tree { backend = { "worklist", "levels" }, shape = "geometric", root = 4, depth_limit = gpu and 10 or 6, seed = 19 },
}
