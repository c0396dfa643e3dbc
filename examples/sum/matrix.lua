-- A sum in two launches, against CUB's:  make -j matrix best plots MATRIX=examples/sum/matrix.lua
-- Then, for one function that picks the winner:  make export FAMILY=sum TO=sum_tuned.h

local sizes = { n = platform == "cpu" and { 1000, 30001 } or { 1000, 100001, 3000000, 1 << 25 } }

local function args(p) return { output("f32", 1), input("f32", p.n), scratch("f32", 16384), i32(p.n) } end
local function bytes(p) return 4 * p.n end

return {
  kernel {
    name = "sum", file = "sum.cu", entry = "two_pass_sum",
    params = { BLOCK = { 128, 256, 512 }, ITEMS = { 1, 4, 8 } },
    sizes = sizes, args = args, bytes = bytes, reference = "reference.py",
  },
  kernel {
    name = "sum", file = "cub_sum.cu", entry = "cub_sum", baseline = true,
    sizes = sizes, args = args, bytes = bytes, reference = "reference.py",
  },
}
