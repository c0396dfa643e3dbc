-- How histogram rows are charted and ranked. gen/report/views.lua explains the fields.

local RANDOM_INPUT = { entropy_reduction = "smallest" }

return {
  value_title = "Samples read (GB/s)",
  workload = {
    "kind", "type", "bins", "scale", "channels", "active_channels", "levels", "input", "entropy_reduction", "bytes",
    "bounds", "distribution", "hot_percent", "column",
  },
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
