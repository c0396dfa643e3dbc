-- The reduce family: each wave reduces one value a lane. docs/primitives.md explains the axes.

local streaming = require("matrix.streaming")

local BITWISE = { ["and"] = true, ["or"] = true, xor = true }

---@type Axis[]
local axes = {
  { name = "op", default = "add", choices = { "add", "min", "max", "and", "or", "xor" }, compiled = true },
  { name = "type", default = "i32", choices = { "i32", "u32", "i64", "u64", "f16", "f32", "f64" }, compiled = true },
  {
    name = "mask",
    default = "full",
    choices = { "full", "high32", "high16", "high8", "high4", "all_but_one" },
    numbers = true,
    -- Lua reads a hexadecimal mask with lane 63 in it as a negative number.
    min = math.mininteger,
    max = math.maxinteger,
    check = function(mask)
      return mask == 0 and "mask must hold at least one lane, not 0" or nil
    end,
  },
  streaming.BYTES,
  streaming.TIME_LIMIT,
}

return streaming.family({
  axes = axes,

  ---@param point Point
  ---@return table<string, Value>
  constants = function(point)
    local constants = streaming.type_constants(point.type)
    constants.op_name = "WM_" .. point.op:upper()
    constants.real_sum = point.op == "add" and streaming.is_float(point.type) and 1 or 0
    return constants
  end,

  ---@param point Point
  ---@return string?
  skip = function(point)
    if BITWISE[point.op] and streaming.is_float(point.type) then
      return ("%s is bitwise, and %s is not an integer type"):format(point.op, point.type)
    end
    return streaming.too_few_bytes(point)
  end,

  ---@param point Point
  ---@return table<string, Value>
  arguments = function(point)
    return { lanes = math.type(point.mask) and ("0x%x"):format(point.mask) or nil }
  end,
})
