-- The standard histogram grid: 244 points, each for our kernel and for the vendor's library, with
-- bounds that are new for every call and with bounds that are used again.

local BACKENDS = { "tuned", "vendor" }
local BOUNDS = { "fresh", "reused" }
local BYTES = platform == "cpu" and 1 << 20 or 128 << 20
local B, R = { 10, 100, 1000, 10000 }, { 0, 2, 4, 6 }
local PIXELS = { "u8", "i128", "u128" }

local function even(types, bins, scale, channels, active)
  return histogram {
    backend = BACKENDS, kind = "even", type = types, bins = bins, scale = scale, entropy_reduction = R,
    channels = channels, active_channels = active, bytes = BYTES, bounds = BOUNDS,
  }
end

local function levels(types, bins, channels, active)
  return histogram {
    backend = BACKENDS, kind = "range", type = types, bins = bins,
    channels = channels, active_channels = active, bytes = BYTES, bounds = BOUNDS,
  }
end

return {
  even("i64", B, 12345), even({ "i32", "f32", "f64" }, B, 1234), even({ "i16", "f16" }, B, 5),
  even(PIXELS, 16, 16), even(PIXELS, 256, 1),

  even("i32", B, 1234, 4, 4), even("i16", B, 5, 4, 3), even("f32", B, 1234, 3, 3),
  even(PIXELS, 16, 16, 4, 3), even(PIXELS, 256, 1, 4, 3),

  levels({ "i64", "i32", "i16", "f64", "f32", "f16" }, B), levels(PIXELS, { 16, 256 }),

  levels("i32", B, 4, 4), levels("i16", B, 4, 3), levels("f32", B, 3, 3), levels("f64", B, 2, 2),
  levels(PIXELS, { 16, 256 }, 4, 3),
}
