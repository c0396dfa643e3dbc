-- A count that leaves part of a vector at the end.
local n = platform == "cpu" and 1001 or 1000001
local TYPES = { float = "f32", double = "f64", __half = "f16", __nv_bfloat16 = "bf16" }
local BYTES = { float = 4, double = 8, __half = 2, __nv_bfloat16 = 2 }

local function block(name, params, tolerance)
  params.BYTES = { 2, 4, 8 }
  return kernel {
    name = name, file = "on_device.cu", reference = "on_device.c", params = params, tolerance = tolerance,
    where = function(p) return p.BYTES == BYTES[p.REAL] end, block = 256, grid = 1, time_limit_ms = 1,
    args = function(p)
      return { output(TYPES[p.REAL], n), input(TYPES[p.REAL], n, { min = 0.3, max = 1.7 }), i32(n) }
    end,
  }
end

return {
  block("exact", { REAL = { "float", "double" } }, 0),
  block("nudged", { REAL = { "float", "double", "__half", "__nv_bfloat16" }, FAULT = range(0, 3) }),
}
