-- Seeded random choices that are the same in every version of Lua.

local hash = require("core.hash")

---@class Random
---@field private state integer
local Random = {}
Random.__index = Random

---Beyond this many points, independent draws do not repeat.
local MAX_PERMUTED = 2 ^ 40

---@param seed string
---@return Random
function Random.new(seed)
  return setmetatable({ state = tonumber(hash(seed), 16) }, Random)
end

---SplitMix64.
---@param count integer
---@return integer choice from 1 to `count`
function Random:up_to(count)
  self.state = self.state + 0x9E3779B97F4A7C15
  local bits = (self.state ~ self.state >> 30) * 0xBF58476D1CE4E5B9
  bits = (bits ~ bits >> 27) * 0x94D049BB133111EB
  return ((bits ~ bits >> 31) >> 1) % count + 1
end

---Walks a grid in a random order, without listing it.
---@param sizes integer[]
---@return fun(): integer[]? next gives each place once, then nil
function Random:walk(sizes)
  local total, width = 1.0, 1
  for _, size in ipairs(sizes) do
    total = total * size
  end
  while 2 ^ width < math.min(total, MAX_PERMUTED) do
    width = width + 1
  end
  local mask, half, counter = (1 << width) - 1, (width + 1) // 2, 0
  local keys = { self:up_to(mask + 1), self:up_to(mask + 1), self:up_to(mask + 1) }
  return function()
    local number
    repeat
      if counter > mask then
        return nil
      end
      -- Each step is one to one on numbers of this width.
      number, counter = counter, counter + 1
      for i = 1, #keys do
        number = (number + keys[i]) * 0x9E3779B97F4A7C15 & mask
        number = number ~ number >> half
      end
    until number < total
    local place = {}
    for i = 1, #sizes do
      place[i] = total > MAX_PERMUTED and self:up_to(sizes[i]) or number % sizes[i] + 1
      number = number // sizes[i]
    end
    return place
  end
end

return Random
