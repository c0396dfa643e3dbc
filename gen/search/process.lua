-- A Gaussian process over a grid of parameters. Two points are alike by the product, over the
-- parameters, of how alike their values are; each parameter's weight is fitted to the observations.

local grid = require("search.grid")

---@class Process
---@field private distances number[][][] by parameter and two of its values
---@field private weights number[]
---@field private likeness number[][][] as `distances`
---@field private places integer[][]
---@field private factor number[][] the rows of the covariance's Cholesky factor
---@field private whitened number[] the observations, solved against that factor
---@field private scale number their standard deviation under the model, or 1 if there are none
local Process = {}
Process.__index = Process

local NOISE = 0.02
---A weight's logarithm has a normal prior, with this median and standard deviation.
local USUAL_WEIGHT, WEIGHT_SPREAD = 0.3, 1
local LEARNING_STEPS, FIRST_STEP = 4, 0.5
---How much of two values' distance comes from differing at all, from their order and its square, and from only
---one of them being a power of two.
local BY_IDENTITY, BY_ORDER, BY_SQUARE, BY_POWER = 0.13, 0.6, 1.5, 0.5

---A table of tables that are filled as they are read, since a parameter may have very many values.
---@param compute fun(a: integer, b: integer): number
---@return number[][]
local function by_pair(compute)
  return setmetatable({}, {
    __index = function(rows, a)
      rows[a] = setmetatable({}, {
        __index = function(row, b)
          row[b] = compute(a, b)
          return row[b]
        end,
      })
      return rows[a]
    end,
  })
end

---@param values any[] with the numbers in ascending order
---@return number[][]
local function distances_of(values)
  return by_pair(function(a, b)
    if a == b then
      return 0
    elseif #values == 2 or type(values[a]) ~= "number" or type(values[b]) ~= "number" then
      return 1
    end
    local power = grid.is_power_of_two(values[a]) ~= grid.is_power_of_two(values[b]) and BY_POWER or 0
    local apart = math.abs(a - b) / (#values - 1)
    return BY_IDENTITY + BY_ORDER * apart + BY_SQUARE * apart ^ 2 + power
  end)
end

---@param parameters any[][] the values of each
---@return Process
function Process.new(parameters)
  local self = setmetatable({ distances = {}, weights = {}, likeness = {} }, Process)
  for i, values in ipairs(parameters) do
    self.distances[i] = distances_of(values)
    self:weigh(i, USUAL_WEIGHT)
  end
  return self
end

---@private
---@param parameter integer
---@param weight number
function Process:weigh(parameter, weight)
  local distances = self.distances[parameter]
  self.weights[parameter] = weight
  self.likeness[parameter] = by_pair(function(a, b)
    return math.exp(-weight * distances[a][b])
  end)
end

---What the model knows of one place. Process:update keeps it current as observations are added.
---@class Belief
---@field place integer[]
---@field solved number[] its covariances with the observed places, solved against the factor
---@field mean number
---@field variance number as a share of the prior's
---@field rows number[][] how alike each of its values is to the parameter's others

---@param place integer[]
---@param expected number its mean before any observation
---@return Belief
function Process:belief(place, expected)
  local rows = {}
  for d = 1, #place do
    rows[d] = self.likeness[d][place[d]]
  end
  return self:update({ place = place, solved = {}, mean = expected, variance = 1, rows = rows })
end

---@param belief Belief
---@return Belief
function Process:update(belief)
  local solved, mean, variance, rows = belief.solved, belief.mean, belief.variance, belief.rows
  for i = #solved + 1, #self.places do
    local other, factor, sum = self.places[i], self.factor[i], 1.0
    for d = 1, #rows do
      sum = sum * rows[d][other[d]]
    end
    for j = 1, i - 1 do
      sum = sum - factor[j] * solved[j]
    end
    sum = sum / factor[i]
    solved[i], mean, variance = sum, mean + sum * self.whitened[i], variance - sum * sum
  end
  belief.mean, belief.variance = mean, variance
  return belief
end

---@param belief Belief
---@return number
function Process:deviation(belief)
  return self.scale * math.sqrt(math.max(belief.variance, 1e-9))
end

---@param belief Belief current; it is used up
---@param observed number
function Process:observe(belief, observed)
  local count, deviation = #self.places + 1, math.sqrt(belief.variance + NOISE)
  belief.solved[count] = deviation
  self.places[count], self.factor[count] = belief.place, belief.solved
  self.whitened[count] = (observed - belief.mean) / deviation
end

---Forgets all other observations.
---@param places integer[][]
---@param surprises number[] each observation less what was expected of it
function Process:fit(places, surprises)
  local squares = 1e-9
  self.places, self.factor, self.whitened = {}, {}, {}
  for i, place in ipairs(places) do
    self:observe(self:belief(place, 0), surprises[i])
    squares = squares + self.whitened[i] ^ 2
  end
  self.scale = places[1] and math.sqrt(squares / #places) or 1
end

---@private
---@return number[][] columns of the factor's inverse, each from the diagonal down
---@return number[] coefficients the observations, solved against the covariance and divided by the scale
function Process:inverse()
  local columns, coefficients, count = {}, {}, #self.places
  for c = 1, count do
    local column, coefficient = {}, 0
    for i = 1, c - 1 do
      column[i] = 0
    end
    for i = c, count do
      local factor, sum = self.factor[i], i == c and 1 or 0
      for k = c, i - 1 do
        sum = sum - factor[k] * column[k]
      end
      column[i] = sum / factor[i]
      coefficient = coefficient + column[i] * self.whitened[i]
    end
    columns[c], coefficients[c] = column, coefficient / self.scale
  end
  return columns, coefficients
end

---@private
---@return number[] slopes of the weights' log posterior, by the logarithm of each
function Process:slopes()
  local columns, coefficients = self:inverse()
  local slopes, places, weights = {}, self.places, self.weights
  for d, weight in ipairs(weights) do
    slopes[d] = -math.log(weight / USUAL_WEIGHT) / WEIGHT_SPREAD ^ 2
  end
  for i, place in ipairs(places) do
    for j = 1, i - 1 do
      local first, second, other, pull = columns[i], columns[j], places[j], -coefficients[i] * coefficients[j]
      for k = i, #places do
        pull = pull + first[k] * second[k]
      end
      for d = 1, #weights do
        pull = pull * self.likeness[d][place[d]][other[d]]
      end
      for d = 1, #weights do
        slopes[d] = slopes[d] + pull * weights[d] * self.distances[d][place[d]][other[d]]
      end
    end
  end
  return slopes
end

---Finds the weights afresh: each climbs its slope, and halves its step when that turns. Process:fit must follow.
---@param places integer[][]
---@param surprises number[]
function Process:learn(places, surprises)
  local steps = {}
  for d = 1, #self.weights do
    self:weigh(d, USUAL_WEIGHT)
  end
  for _ = 1, places[2] and LEARNING_STEPS or 0 do
    self:fit(places, surprises)
    for d, slope in ipairs(self:slopes()) do
      local step = steps[d] or slope > 0 and FIRST_STEP or -FIRST_STEP
      steps[d] = step * slope < 0 and -step / 2 or step
      self:weigh(d, self.weights[d] * math.exp(steps[d]))
    end
  end
end

return Process
