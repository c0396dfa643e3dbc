-- What the names and rates of rocPRIM's benchmarks share, for `make json`.

local streaming = require("matrix.streaming")

local SPELLINGS = { i32 = "int", f16 = "rocprim::half", i128 = "rocprim::int128_t", u128 = "rocprim::uint128_t" }

local rocprim = {}

---The size of their inputs, which their names leave out.
rocprim.BYTES = tostring(128 << 20)

---@param type_name string?
---@return string?
function rocprim.spelling(type_name)
  local is_plain = type_name and type_name:find("^[iuf]%d+$")
  return SPELLINGS[type_name] or is_plain and streaming.c_type(type_name --[[@as string]]) or type_name
end

---@param type_name string?
---@param bytes number
---@return number? items
function rocprim.items(type_name, bytes)
  return type_name and type_name:find("^%a+%d+$") and bytes / streaming.size_of(type_name) or nil
end

return rocprim
