-- Results that differ from point to point:  make -j matrix best MATRIX=examples/partial_sums/matrix.lua

local n = platform == "cpu" and 5000 or 1 << 24

return {
  kernel {
    name = "partial_sums",
    file = "partial_sums.cu",
    params = { BLOCKS = platform == "cpu" and { 2, 8 } or pow2(7, 12) },
    block = 256,
    grid = function(p) return p.BLOCKS end,
    args = function(p) return { output("f32", p.BLOCKS), input("f32", n), i32(n) } end,
    reference = "reference.c",
    compare = "compare.c",
    bytes = 4 * n,
  },
}
