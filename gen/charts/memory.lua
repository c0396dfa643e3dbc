-- How memory rows are charted and ranked. gen/report/views.lua explains the fields.

local FASTEST_TILE = { block_size = "fastest", items_per_thread = "fastest" }

return {
  value_title = "Read plus written (GB/s)",
  workload = { "operation", "type", "bytes" },
  references = { copy = { "operation", "type" } },
  colours = { "vectorized", "direct", "striped", "transpose" },
  across_devices = FASTEST_TILE,
  axis_titles = { block_size = "Block size (threads)", bytes = "Input (bytes)" },

  ---@param row Row
  ---@return string
  ---@return string[]
  describe = function(row)
    local operation = row.operation == "none" and "load and store" or row.operation:gsub("_", " ")
    return operation .. (row.type and ", " .. row.type or ""), { "operation", "type" }
  end,

  charts = {
    {
      name = "items",
      title = "bandwidth",
      style = "lines",
      x = "items_per_thread",
      pick = { block_size = "fastest" },
      always = true,
    },
    {
      name = "blocks",
      title = "bandwidth",
      style = "lines",
      x = "block_size",
      pick = { items_per_thread = "fastest" },
    },
    { name = "methods", title = "bandwidth by method", style = "bars", x = "type", pick = FASTEST_TILE },
    { name = "bytes", title = "bandwidth against size", style = "lines", x = "bytes", pick = FASTEST_TILE },
    {
      name = "heat",
      title = "bandwidth",
      style = "heat",
      x = "items_per_thread",
      y = "block_size",
      pick = { backend = "fastest" },
    },
  },
}
