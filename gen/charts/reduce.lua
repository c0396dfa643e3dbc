-- How reduce rows are charted and ranked. docs/families.md explains the fields.

return {
  title = "Wave reduction",
  value_title = "Values reduced (GB/s)",
  workload = { "op", "type", "mask", "bytes" },
  names = { vendor = { nvidia = "CUB", amd = "rocPRIM" } },
  baseline = "vendor",
  colours = { "sync", "vendor", "atomic" },
  axis_titles = { mask = "Lane mask", bytes = "Input (bytes)" },

  ---@param row Row
  ---@return string
  ---@return string[]
  describe = function(row)
    return (row.op or "?") .. (row.type and ", " .. row.type or ""), { "op", "type" }
  end,

  charts = {
    { name = "masks", title = "by mask", style = "bars", x = "mask", always = true },
    { name = "types", title = "by type", style = "bars", x = "type", pick = { mask = "fastest" } },
    { name = "bytes", title = "against size", style = "lines", x = "bytes", pick = { mask = "fastest" } },
  },
}
