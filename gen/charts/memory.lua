-- How memory rows are charted and ranked. docs/families.md explains the fields.

local rocprim = require("charts.parts.rocprim")

local FASTEST_TILE = { block_size = "fastest", items_per_thread = "fastest" }
---What rocPRIM's benchmark_device_memory calls them.
local METHODS = { transpose = "block_primitives_transpose", direct = "block_primitive_direct" }
local OPERATIONS = { none = "no_operation", custom = "custom_operation" }

---That benchmark's names. It counts each byte once, where `gbps` counts it as read and as written.
---@param row Row
---@return Benchmark
local function benchmark(row)
  local is_plain_copy = row.backend == "copy" and row.operation == "none"
  local name = {
    { "lvl", "device" },
    { "algo", "memory" },
    { "subalgo", METHODS[row.backend] or row.backend },
    { "operation", not is_plain_copy and (OPERATIONS[row.operation] or row.operation) or nil },
    { "key_type", rocprim.spelling(row.type) },
    { "cfg", row.block_size and { { "bs", row.block_size }, { "ipt", row.items_per_thread } } or "default_config" },
  }
  local covered = {
    backend = true, operation = true, type = true, block_size = true, items_per_thread = true,
    bytes = row.bytes == rocprim.BYTES,
    time_limit_ms = row.time_limit_ms == "100",
  }
  local bytes = 1e9 * (tonumber(row.gbps or "") or 0) / 2
  return { name = name, covered = covered, bytes_per_second = bytes, items_per_second = rocprim.items(row.type, bytes) }
end

return {
  value_title = "Read plus written (GB/s)",
  workload = { "operation", "type", "bytes" },
  references = { copy = { "operation", "type" } },
  baseline = "direct",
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

  benchmark = benchmark,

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
