-- A Gaussian process over a grid of parameters. Two points are alike by the product, over the
-- parameters, of how alike their values are; each parameter's weight is fitted to the observations.

---@class Process
---@field private distances number[][][] by parameter and two of its values
---@field private weights number[]
---@field private likeness number[][][] as `distances`
---@field private places integer[][]
---@field private factor number[][] the rows of the covariance's Cholesky factor
---@field private whitened number[] the observations, solved against that factor
---@field private scale number their standard deviation under the model
local Process = {}
Process.__index = Process

local NOISE = 0.02
---A weight's logarithm has a normal prior, with this median and standard deviation.
local USUAL_WEIGHT, WEIGHT_SPREAD = 0.15, 1
local WEIGHT_STEP = 1.8
---How much of two values' distance comes from differing at all, from their order, and from only one
---of them being a power of two, which hardware tends to favour.
local BY_IDENTITY, BY_ORDER, BY_POWER = 0.3, 1, 0.5

---@param value number
---@return boolean
local function is_power_of_two(value)
  return value >= 1 and 2 ^ math.floor(math.log(value, 2) + 0.5) == value
end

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
    local power = is_power_of_two(values[a]) ~= is_power_of_two(values[b]) and BY_POWER or 0
    return BY_IDENTITY + BY_ORDER * math.abs(a - b) / (#values - 1) + power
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

---@param place integer[]
---@return Belief
function Process:belief(place)
  return self:update({ place = place, solved = {}, mean = 0, variance = 1 })
end

---@param belief Belief
---@return Belief
function Process:update(belief)
  local solved, mean, variance, rows = belief.solved, belief.mean, belief.variance, {}
  for d, value in ipairs(belief.place) do
    rows[d] = self.likeness[d][value]
  end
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
---@param observed number[] with a mean of 0
---@return number likelihood the logarithm of the weights' posterior, less a constant
function Process:fit(places, observed)
  local squares, likelihood = 1e-9, 0
  self.places, self.factor, self.whitened = {}, {}, {}
  for i, place in ipairs(places) do
    self:observe(self:belief(place), observed[i])
    squares, likelihood = squares + self.whitened[i] ^ 2, likelihood - math.log(self.factor[i][i])
  end
  self.scale = math.sqrt(squares / #places)
  for _, weight in ipairs(self.weights) do
    likelihood = likelihood - (math.log(weight / USUAL_WEIGHT) / WEIGHT_SPREAD) ^ 2 / 2
  end
  return likelihood - #places * math.log(self.scale)
end

---Moves each weight one step, if that explains the observations better. Process:fit must follow.
---@param places integer[][]
---@param observed number[]
function Process:learn(places, observed)
  local best = self:fit(places, observed)
  for parameter, weight in ipairs(self.weights) do
    local kept = weight
    for _, tried in ipairs({ weight * WEIGHT_STEP, weight / WEIGHT_STEP }) do
      self:weigh(parameter, tried)
      local likelihood = self:fit(places, observed)
      if likelihood > best then
        best, kept = likelihood, tried
        break
      end
    end
    self:weigh(parameter, kept)
  end
end

---@param belief Belief
---@param best number
---@return number gain the expected improvement over `best`
function Process:improvement(belief, best)
  local deviation = self.scale * math.sqrt(math.max(belief.variance, 1e-9))
  local z = (belief.mean - best) / deviation
  -- A softplus, which is close to z Φ(z) + φ(z).
  return deviation * math.log(1 + math.exp(math.min(1.75 * z, 500))) / 1.75
end

return Process
