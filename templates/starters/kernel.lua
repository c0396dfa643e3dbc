-- The points of STARTER to measure; docs/tuning.md lists the fields.

local n = platform == "cpu" and 100000 or 1 << 24

return {
  kernel {
    name = "STARTER",
    file = "STARTER.cu",
    params = { BLOCK = { 64, 256, 1024 }, ITEMS = { 1, 4 } },
    where = function(p) return p.BLOCK * p.ITEMS <= 2048 end,
    block = function(p) return p.BLOCK end,
    grid = function(p) return (n - 1) // (p.BLOCK * p.ITEMS) + 1 end,
    args = { inout("f32", n), input("f32", n), f32(2.5), i32(n) },
    reference = "STARTER_reference.c",
    bytes = 12 * n,
    -- search = 50, -- for a large space: tries this many points, not all
  },
}
