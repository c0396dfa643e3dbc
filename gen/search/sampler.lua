-- Finds points of a space that is never listed: at random, and near a given one.

---@class Sampler
---@field private space Space
---@field private random Random
---@field private walk fun(): integer[]?
---@field private pool Trial[] points that the walk has found
---@field private pooled table<string, boolean> their names
---@field private names table<string, string|false> by place
local Sampler = {}
Sampler.__index = Sampler

---The places that one call looks at: as a rule, while it has only a few points, and before it gives up on finding
---even one.
local USUAL_DRAWS, NEEDY_DRAWS, MAX_DRAWS, FEW = 20000, 200000, 1 << 22, 8
local MAX_NEIGHBOURS = 16

---@param space Space
---@param random Random
---@return Sampler
function Sampler.new(space, random)
  local self, sizes = { space = space, random = random, pool = {}, pooled = {}, names = {} }, {}
  for i, values in ipairs(space.parameters) do
    sizes[i] = #values
  end
  local walk = random:walk(space.places and { #space.places } or sizes)
  self.walk = not space.places and walk or function()
    local index = walk()
    return index and space.places[index[1]]
  end
  return setmetatable(self, Sampler)
end

---@param place integer[]
---@return string|false name false if it is no point
function Sampler:name_of(place)
  local key = table.concat(place, " ")
  if self.names[key] == nil then
    self.names[key] = self.space.name_of(place) or false
  end
  return self.names[key]
end

---@param count integer
---@param taken table<string, boolean> by name
---@return Trial[] strangers random points that are not taken; none once there is no more
function Sampler:strangers(count, taken)
  local pool, found, spare, draws = self.pool, {}, {}, 0
  local start = self.random:up_to(#pool + 1)
  for i = 1, #pool do
    local trial = pool[(start + i) % #pool + 1]
    if #spare < count and not taken[trial.name] then
      spare[#spare + 1] = trial
    end
  end
  while #found < count do
    local at_hand = #found + #spare
    local place = draws < (at_hand == 0 and MAX_DRAWS or at_hand < FEW and NEEDY_DRAWS or USUAL_DRAWS) and self.walk()
    if not place then
      break
    end
    local name = self.space.name_of(place)
    if name and not self.pooled[name] then
      pool[#pool + 1], self.pooled[name] = { place = place, name = name }, true
      if not taken[name] then
        found[#found + 1] = pool[#pool]
      end
    end
    draws = draws + 1
  end
  return table.move(spare, 1, math.min(#spare, count - #found), #found + 1, found)
end

---@param place integer[]
---@param parameter integer
---@param value integer
---@return integer[]
local function changed(place, parameter, value)
  local copy = table.move(place, 1, #place, 1, {})
  copy[parameter] = value
  return copy
end

---@param place integer[]
---@return integer[][] places that differ from it in a single parameter, and need not be points
function Sampler:neighbours(place)
  local places = {}
  for parameter, values in ipairs(self.space.parameters) do
    for i = 1, math.min(#values, MAX_NEIGHBOURS) do
      local value = i
      if #values > MAX_NEIGHBOURS then
        local reach = math.ceil((#values) ^ (i / MAX_NEIGHBOURS))
        value = place[parameter] + self.random:up_to(2 * reach + 1) - reach - 1
      end
      if values[value] and value ~= place[parameter] then
        places[#places + 1] = changed(place, parameter, value)
      end
    end
  end
  return places
end

---@param parents Trial[]
---@return integer[] place one of theirs with up to three parameters drawn anew, which need not be a point
function Sampler:mutant(parents)
  local random, parameters = self.random, self.space.parameters
  local place = parents[random:up_to(#parents)].place
  for _ = 1, parameters[1] and 1 + random:up_to(2) or 0 do
    local parameter = random:up_to(#parameters)
    place = changed(place, parameter, random:up_to(#parameters[parameter]))
  end
  return place
end

return Sampler
