-- Single histograms of 16 KiB to 16 MiB, each with new bounds, and with the host's time counted.

local BYTES = { 16 << 10, 64 << 10, 256 << 10, 1 << 20, 4 << 20, 16 << 20 }

local function sizes(type, bins, kind, scale, levels)
  return histogram {
    backend = { "tuned", "vendor" }, bounds = "fresh", type = type, bins = bins, kind = kind, scale = scale,
    levels = levels, bytes = platform == "cpu" and { 16 << 10, 256 << 10 } or BYTES,
  }
end

return {
  sizes({ "i32", "f32" }, { 100, 1000, 10000 }, "even", 1234),
  sizes({ "i32", "f32" }, { 100, 10000 }, "range", nil, "uneven"),
  sizes("u8", 256, "even", 1),
  sizes("u8", 16, "range", nil, "uneven"),
}
