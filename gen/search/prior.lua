-- What is expected of a point before any is measured. Hardware favours powers of two, and a shape such as a
-- block's or a tile's is seldom best at its smallest or its largest. Results soon outweigh both guesses.

local grid = require("search.grid")

---In standard deviations of the scores. A power of two gains more where few of its parameter's values are such.
local FOR_POWER, FOR_RARE_POWER, AGAINST_EXTREME_SHAPE = 0.2, 1.2, 0.6

---@param values any[]
---@return number[] bonuses by value
local function power_bonuses(values)
  local bonuses, others = {}, 0
  for _, value in ipairs(values) do
    others = others + (grid.is_power_of_two(value) and 0 or 1)
  end
  local bonus = #values > 2 and grid.are_sizes(values) and FOR_POWER + FOR_RARE_POWER * (others / #values) ^ 2 or 0
  for i, value in ipairs(values) do
    bonuses[i] = grid.is_power_of_two(value) and bonus or 0
  end
  return bonuses
end

---@param space Space
---@return integer[][] shapes the parameters whose names differ only in a last x, y or z
local function shapes_of(space)
  local by_stem, shapes = {}, {}
  for i, name in ipairs(space.names) do
    local stem = grid.are_sizes(space.parameters[i]) and name:match("^(.*)[xyzXYZ]$")
    if stem then
      by_stem[stem] = by_stem[stem] or {}
      table.insert(by_stem[stem], i)
      if #by_stem[stem] == 2 then
        shapes[#shapes + 1] = by_stem[stem]
      end
    end
  end
  return shapes
end

---@param space Space
---@param shape integer[]
---@param sample Trial[]
---@return fun(place: integer[]): number extremity 0 halfway between the sample's least and greatest volume, 1 at those
local function extremity_of(space, shape, sample)
  ---@param place integer[]
  ---@return number
  local function log_volume(place)
    local volume = 1.0
    for _, parameter in ipairs(shape) do
      volume = volume * space.parameters[parameter][place[parameter]]
    end
    return math.log(volume)
  end
  local least, most = math.huge, -math.huge
  for _, trial in ipairs(sample) do
    least, most = math.min(least, log_volume(trial.place)), math.max(most, log_volume(trial.place))
  end
  return function(place)
    return most > least and ((2 * log_volume(place) - least - most) / (most - least)) ^ 2 or 0
  end
end

---@param space Space
---@param sample Trial[] random points of it
---@return fun(place: integer[]): number expectation
return function(space, sample)
  local bonuses, extremities = {}, {}
  for i, values in ipairs(space.parameters) do
    bonuses[i] = power_bonuses(values)
  end
  for i, shape in ipairs(shapes_of(space)) do
    extremities[i] = extremity_of(space, shape, sample)
  end
  return function(place)
    local sum = 0
    for i = 1, #bonuses do
      sum = sum + bonuses[i][place[i]]
    end
    for _, extremity in ipairs(extremities) do
      sum = sum - AGAINST_EXTREME_SHAPE * extremity(place)
    end
    return sum
  end
end
