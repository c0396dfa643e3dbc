-- What the histogram, reduce and memory families share: types, common axes and columns.

local lists = require("core.lists")

local streaming = {}

streaming.TYPES = { "i8", "u8", "i16", "i32", "u32", "i64", "u64", "i128", "u128", "f16", "f32", "f64" }

---@type Axis
streaming.BYTES = { name = "bytes", default = 128 << 20, max = 1 << 33 }
---@type Axis
streaming.TIME_LIMIT = { name = "time_limit_ms", default = 100, max = 3600000 }

---@param type_name string
---@return integer bytes
function streaming.size_of(type_name)
  return math.tointeger(tonumber(type_name:match("%d+")) // 8) --[[@as integer]]
end

---@param type_name string
---@return boolean
function streaming.is_float(type_name)
  return type_name:find("^b?f") ~= nil
end

---@param type_name string
---@return string
function streaming.c_type(type_name)
  local bits = 8 * streaming.size_of(type_name)
  return ({ f16 = "__half", f32 = "float", f64 = "double" })[type_name]
    or ("%s%sint%d_t"):format(bits == 128 and "__" or "", type_name:match("^u?"), bits)
end

---The constants of templates/types/constants.m4.
---@param type_name string
---@return table<string, Value>
function streaming.type_constants(type_name)
  local size, class = streaming.size_of(type_name), type_name:sub(1, 1)
  return {
    type_bytes = size,
    type_signed = class == "i" and 1 or 0,
    type_float = streaming.is_float(type_name) and 1 or 0,
    type_bfloat = class == "b" and 1 or nil,
    type_bits = size == 16 and "__uint128_t" or ("uint%d_t"):format(8 * size),
  }
end

---@param point Point
---@return string? reason
function streaming.too_few_bytes(point)
  if point.bytes and point.bytes < streaming.size_of(point.type) then
    return ("bytes=%d holds no %s"):format(point.bytes, point.type)
  end
end

---Completes a family's description.
---@param family table its axes and whatever else is its own
---@return table
function streaming.family(family)
  family.leading_columns = { "gpu_name", "backend" }
  family.columns = lists.concat({ "gbps", "launch_us", "stopped" }, family.columns or {})
  family.rates = { "gbps", "launch_us" }
  family.metric, family.unit = "gbps", "GB/s"
  family.runner_folders = { "runners/streaming" }

  ---@param point Point
  ---@param target Target
  ---@return number
  function family.seconds(point, target)
    local bytes = (point.bytes or streaming.BYTES.default) * (point.channels or 1)
    if target.platform == "cpu" then
      return point.time_limit_ms / 1000 + bytes / 4e6
    end
    return point.time_limit_ms / 4000 + bytes / 3e9
  end
  return family
end

return streaming
