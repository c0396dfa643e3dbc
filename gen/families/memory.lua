-- The memory family: a block loads a tile, works on it and stores it. docs/primitives.md explains
-- the axes.

local lists = require("core.lists")
local streaming = require("matrix.streaming")

---One source holds a kernel for each of these, since a compiler takes longer to start than to
---compile one. Any other block size gets a source of its own.
local USUAL_BLOCKS = { 128, 256, 512, 1024 }

local OPERATIONS = {
  "none", "block_scan", "custom",
  "atomics_no_collision", "atomics_inter_warp_collision", "atomics_inter_block_collision",
}

---@param point Point
---@return boolean
local function has_kernel(point)
  return point.backend ~= "copy"
end

---@type Axis[]
local axes = {
  { name = "operation", default = "none", choices = OPERATIONS, compiled = true },
  { name = "type", default = "i32", choices = streaming.TYPES, compiled = true },
  {
    name = "block_size",
    default = 256,
    max = 1024,
    applies = has_kernel,
    compiled = function(point)
      return not lists.contains(USUAL_BLOCKS, point.block_size)
    end,
    tag = "b",
  },
  { name = "items_per_thread", default = 4, max = 64, applies = has_kernel, compiled = true, tag = "i" },
  streaming.BYTES,
  streaming.TIME_LIMIT,
}

return streaming.family({
  axes = axes,

  ---@param point Point
  ---@return table<string, Value>
  constants = function(point)
    local constants = streaming.type_constants(point.type)
    constants.block_sizes = point.block_size or table.concat(USUAL_BLOCKS, ",")
    constants.operation_name = "WK_" .. point.operation:upper()
    return constants
  end,

  ---@param point Point
  ---@return string?
  skip = function(point)
    if not has_kernel(point) and point.operation ~= "none" then
      return "the runtime's copy applies no operation"
    elseif point.operation:find("^atomics") and not lists.contains({ "i32", "u32", "i64", "u64" }, point.type) then
      return ("the atomics add 32-bit and 64-bit integers, not %s"):format(point.type)
    end
    return streaming.too_few_bytes(point)
  end,
})
