-- 64-bit content keys. They guard against accidents, not adversaries. Stored rows carry them, so
-- the function must never change.

local BLOCK = "<" .. ("i8"):rep(4)

---@param state integer
---@param word integer
---@return integer
local function mix(state, word)
  state = (state ~ word) * 0x9E3779B97F4A7C15
  state = (state ~ (state >> 32)) * 0xD6E8FEB86659FD93
  return state ~ (state >> 29)
end

---@param ... string
---@return string key 16 hexadecimal digits
return function(...)
  local data = table.concat({ ... }, "\0")
  local state = mix(1, #data)
  data = data .. ("\0"):rep(-#data % 32)
  for at = 1, #data, 32 do
    local a, b, c, d = BLOCK:unpack(data, at)
    state = mix(mix(mix(mix(state, a), b), c), d)
  end
  return ("%016x"):format(state)
end
