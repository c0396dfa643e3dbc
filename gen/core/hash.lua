-- 64-bit content keys. They guard against accidents, not adversaries. Stored rows carry them, so
-- the function must never change.

local unpack = string.unpack

local FIRST, SECOND = 0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93

---@param state integer
---@param data string
---@param last integer where its last block of 32 bytes starts
---@return integer
local function absorb(state, data, last)
  -- The four rounds are written out, since a call would cost more than a round.
  for at = 1, last, 32 do
    local a, b, c, d = unpack("<i8i8i8i8", data, at)
    state = (state ~ a) * FIRST
    state = (state ~ state >> 32) * SECOND
    state = (state ~ state >> 29 ~ b) * FIRST
    state = (state ~ state >> 32) * SECOND
    state = (state ~ state >> 29 ~ c) * FIRST
    state = (state ~ state >> 32) * SECOND
    state = (state ~ state >> 29 ~ d) * FIRST
    state = (state ~ state >> 32) * SECOND
    state = state ~ state >> 29
  end
  return state
end

---@param first string
---@param ... string
---@return string key 16 hexadecimal digits
return function(first, ...)
  local data = ... and table.concat({ first, ... }, "\0") or first
  local state = (1 ~ #data) * FIRST
  state = (state ~ state >> 32) * SECOND
  state = absorb(state ~ state >> 29, data, #data - 31)
  local rest = #data % 32
  if rest > 0 then
    state = absorb(state, data:sub(-rest) .. ("\0"):rep(32 - rest), 1)
  end
  return ("%016x"):format(state)
end
