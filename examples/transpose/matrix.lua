-- 96 transposes:  make -j matrix best plots MATRIX=examples/transpose/matrix.lua

local n = platform == "cpu" and 256 or 4096

return {
  kernel {
    name = "transpose",
    file = "transpose.cu",
    params = { TILE = pow2(3, 6), ROWS = pow2(0, 3), PAD = range(0, 5) },
    block = function(p) return { p.TILE, p.ROWS } end,
    grid = function(p) return { n // p.TILE, n // p.TILE } end,
    args = { output("f32", n * n), input("f32", n * n), i32(n), i32(n) },
    reference = "reference.c",
    bytes = 8 * n * n,
  },
}
