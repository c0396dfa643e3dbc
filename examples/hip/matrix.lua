-- A HIP kernel, for AMD, NVIDIA or the CPU:  make -j matrix best MATRIX=examples/hip/matrix.lua

local rows, columns = platform == "cpu" and 16 or 16384, 1000

return {
  kernel {
    name = "row_max",
    file = "row_max.hip",
    params = { BLOCK = { 64, 256 } },
    block = function(p) return p.BLOCK end,
    grid = function(p) return rows * 64 // p.BLOCK end,
    args = { output("f32", rows), input("f32", rows * columns), i32(rows), i32(columns) },
    reference = "reference.c",
    bytes = 4 * rows * columns,
  },
}
