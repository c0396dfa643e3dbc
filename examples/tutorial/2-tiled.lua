local n = platform == "cpu" and 256 or 4096

return {
  kernel {
    name = "transpose", file = "tiled.cu", entry = "tiled",
    params = { TILE = 32, ROWS = 8, TILES = 2, PAD = 0 },
    block = function(p) return { p.TILE, p.ROWS } end,
    grid = function(p) return { n // (p.TILE * p.TILES), n // p.TILE } end,
    args = { output("f32", n * n), input("f32", n * n), i32(n) },
    reference = "reference.c",
    problem = n .. " x " .. n,
    bytes = 8 * n * n,
  },
}
