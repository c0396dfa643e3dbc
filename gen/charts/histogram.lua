-- How histogram rows are charted and ranked. docs/families.md explains the fields.

local rocprim = require("charts.parts.rocprim")

local RANDOM_INPUT = { entropy_reduction = "smallest" }
---The entropy in percent by which rocPRIM's benchmarks name each reduction, and their scale for each type.
local ENTROPY = { ["0"] = "100", ["1"] = "81", ["2"] = "54", ["3"] = "33", ["4"] = "20", ["6"] = "0" }
local SCALES = { i64 = "12345", i32 = "1234", f32 = "1234", f64 = "1234", i16 = "5", f16 = "5" }
local SPELLINGS = { i64 = "long long", i16 = "short", u16 = "unsigned short", u8 = "unsigned char" }

---`vendor` gets the names of rocPRIM's benchmark_device_histogram; the others differ from those in `cfg` alone.
---@param row Row
---@return Benchmark
local function benchmark(row)
  local is_multi, is_even = (row.channels or "1") ~= "1", row.kind == "even"
  local config = { { "backend", row.backend }, { "bs", row.block_size }, { "ipt", row.items_per_thread } }
  local name = {
    { "lvl", "device" },
    { "algo", (is_multi and "multi_" or "") .. "histogram_" .. (row.kind or "") },
    { "value_type", SPELLINGS[row.type] or rocprim.spelling(row.type) },
    { "channels", is_multi and row.channels or nil },
    { "active_channels", is_multi and row.active_channels or nil },
    { "entropy", is_even and ENTROPY[row.entropy_reduction] or nil },
    { "bins", row.bins },
    { "cfg", row.backend == "vendor" and "default_config" or config },
  }
  -- Its other types cover the range from 0 to 256.
  local is_usual_scale = row.scale == SCALES[row.type]
    or not SCALES[row.type] and (tonumber(row.scale or "") or 0) * (tonumber(row.bins or "") or 0) == 256
  local covered = {
    backend = true, kind = true, type = true, bins = true, channels = true, block_size = true, items_per_thread = true,
    active_channels = is_multi or row.active_channels == "1",
    entropy_reduction = is_even and ENTROPY[row.entropy_reduction] ~= nil or row.entropy_reduction == "0",
    scale = is_usual_scale,
    levels = row.levels == "uniform",
    bytes = row.bytes == rocprim.BYTES,
    time_limit_ms = row.time_limit_ms == "100",
  }
  local bytes = 1e9 * (tonumber(row.gbps or "") or 0)
  return { name = name, covered = covered, bytes_per_second = bytes, items_per_second = rocprim.items(row.type, bytes) }
end

return {
  value_title = "Samples read (GB/s)",
  workload = {
    "kind", "type", "bins", "scale", "channels", "active_channels", "levels", "input", "entropy_reduction", "bytes",
    "bounds", "distribution", "hot_percent", "column",
  },
  phrases = { bins = "%s {bin}" },
  names = { vendor = { nvidia = "CUB", amd = "rocPRIM" } },
  baseline = "vendor",
  colours = { "tuned", "vendor", "global" },
  across_devices = { entropy_reduction = "smallest", bins = "largest" },
  axis_titles = {
    type = "Sample type",
    entropy_reduction = "Entropy reduction (0 is random; from 5, constant)",
    bytes = "Input (bytes a channel)",
    block_size = "Block size (threads)",
  },

  ---@param row Row
  ---@return string
  ---@return string[]
  describe = function(row)
    local words = { row.levels and row.levels .. " levels" or "even bins", row.type }
    if (row.channels or "1") ~= "1" then
      words[#words + 1] = ("%s of %s channels"):format(row.active_channels, row.channels)
    end
    local covered = { "kind", "type", "channels", "active_channels", "levels" }
    if row.bounds == "fresh" then
      words[#words + 1], covered[#covered + 1] = "fresh bounds", "bounds"
    end
    return table.concat(words, ", "), covered
  end,

  benchmark = benchmark,

  charts = {
    { name = "bins", title = "speed", style = "lines", x = "bins", pick = RANDOM_INPUT, always = true },
    {
      name = "entropy",
      title = "speed against entropy",
      style = "lines",
      x = "entropy_reduction",
      pick = { bins = "largest", scale = "smallest" },
    },
    { name = "types", title = "speed by type", style = "bars", x = "type", with = { "scale" }, pick = RANDOM_INPUT },
    { name = "bytes", title = "speed against size", style = "lines", x = "bytes", pick = RANDOM_INPUT },
    { name = "heat", title = "speed", style = "heat", x = "items_per_thread", y = "block_size", pick = RANDOM_INPUT },
  },
}
