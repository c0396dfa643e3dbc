local n = 512

local function real(p)
  return p.REAL == "float" and "f32" or "f64"
end

return {
  kernel {
    name = "mine::features<REAL, BLOCK>", file = "features.cu", reference = "features.c",
    params = { REAL = { "float", "double" }, BLOCK = { 64, 128 }, B = 1 },
    where = function(p) return (p.REAL == "float") == (p.BLOCK == 64) end,
    block = function(p) return { 16, p.BLOCK / 16 } end,
    grid = function(p) return { 2, n // p.BLOCK // 2 } end,
    shared = function(p) return 4 * p.BLOCK end,
    args = function(p)
      return {
        output("i32", 14 * n), output(real(p), 3 * n), inout("u32", 5, 7), input("f32", 4 * n),
        constant("weights", "f32", 4), (p.REAL == "float" and f32 or f64)(1.5), i64((3 << 40) + n),
      }
    end,
    tolerance = 1e-5, time_limit_ms = 5,
  },
  kernel {
    name = "scale", file = "scale.hip", reference = "scale.c",
    block = 64, grid = 4, args = { inout("f32", 256), f32(3) },
    cache = { "cold", "warm" }, bytes = 2048, flops = 512, time_limit_ms = 5,
  },
}
