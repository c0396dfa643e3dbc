-- A matrix product, against cuBLAS's:  make -j matrix best plots MATRIX=examples/matmul/matrix.lua

local sizes = { n = platform == "cpu" and { 40, 100 } or { 100, 256, 1000, 2048 } }

local function args(p)
  local count = p.n * p.n
  return { output("f32", count), input("f32", count), input("f32", count), i32(p.n) }
end
local function flops(p) return 2 * p.n ^ 3 end

return {
  kernel {
    name = "matmul", file = "matmul.cu", entry = "tiled_matmul",
    params = { TILE = { 16, 32, 64, 128 }, PER = { 2, 4, 8 }, DEPTH = { 8, 16 } },
    where = function(p) return p.TILE // p.PER >= 8 and p.TILE // p.PER <= 16 end,
    sizes = sizes, args = args, flops = flops, reference = "reference.py",
  },
  kernel {
    name = "matmul", file = "cublas_matmul.cu", entry = "cublas_matmul", baseline = true, libraries = { "cublas" },
    sizes = sizes, args = args, flops = flops, reference = "reference.py",
  },
}
