-- Histograms beyond the standard grid: uneven levels, more bins than shared memory holds, skewed
-- samples, and plain global atomics to compare with.

local BYTES = platform == "cpu" and 1 << 20 or 128 << 20
local B, PIXELS = { 10, 100, 1000, 10000 }, { "u8", "i128", "u128" }

local function uneven(types, bins, channels, active)
  return histogram {
    backend = { "tuned", "vendor" }, kind = "range", levels = "uneven", type = types, bins = bins,
    channels = channels, active_channels = active, bytes = BYTES, bounds = { "fresh", "reused" },
  }
end

return {
  -- The standard grid's 52 range points, with levels of random widths.
  uneven({ "i64", "i32", "i16", "f64", "f32", "f16" }, B), uneven(PIXELS, { 16, 256 }),
  uneven("i32", B, 4, 4), uneven("i16", B, 4, 3), uneven("f32", B, 3, 3), uneven("f64", B, 2, 2),
  uneven(PIXELS, { 16, 256 }, 4, 3),
  uneven("i32", { 100000, 1000000 }),

  histogram {
    backend = { "tuned", "vendor", "global" }, type = "i32", bins = { 100000, 1000000 }, scale = 1234,
    entropy_reduction = { 0, 2, 4, 6 }, bytes = BYTES,
  },
  histogram {
    backend = { "tuned", "vendor" }, type = "i32", bins = { 100000, 1000000 }, scale = 1234, bytes = BYTES,
    distribution = { "hot", "moving_hot", "power_law", "sorted" }, hot_percent = { 10, 50, 90 },
  },
  histogram { backend = "global", type = "i32", bins = B, scale = 1234, bytes = BYTES },
}
