-- A struct and a float2 as arguments:  make -j matrix best MATRIX=examples/struct/matrix.lua

local width, height = platform == "cpu" and 50 or 1920, platform == "cpu" and 30 or 1080
local count = width * height

return {
  kernel {
    name = "brighten",
    file = "brighten.cu",
    params = { BLOCK = { 128, 512 } },
    block = function(p) return p.BLOCK end,
    grid = function(p) return (count + p.BLOCK - 1) // p.BLOCK end,
    args = {
      output("f32", count),
      struct { input("f32", count), i32(width), i32(height) },
      vector { f32(1.5), f32(0.25) },
    },
    reference = "reference.py",
    bytes = 8 * count,
  },
}
