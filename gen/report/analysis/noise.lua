-- How far a row's result could be off by chance. Errors are taken on the logarithm, so that they are factors, and
-- one model gives the whiskers, the leads of `best` and the verdicts of `compare`.

local noise = {}

---Samples at one placement in memory are not independent, so more than this many count as this many.
local MAX_SAMPLES = 10
---The standard errors that are assumed of a row that has no spread, and of one that had time for only one of its
---placements.
local UNKNOWN_ERROR, ONE_PLACEMENT_ERROR = 0.005, 0.05
---What still differs between two runs, whatever one of them samples.
local RESIDUAL_ERROR = 0.004
---Outliers do not move a median, but they show a busy host. They count for at most this spread.
local MOST_FROM_OUTLIERS = 0.15
---Student's t for a two-sided 95% interval, by degrees of freedom.
local T_95 = { 12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228 }
local Z_95 = 1.96
---The standard error of a median, in those of a mean.
local MEDIAN_FACTOR = math.sqrt(math.pi / 2)

---A change that noise could hide is too large to pass over from this factor on.
noise.MOST_HIDDEN = 1.5

---@param cell string? a standard deviation, in percent of the mean
---@return number? deviation of the logarithm, as in a log-normal distribution
local function deviation_of(cell)
  local percent = tonumber(cell or "")
  return percent and math.sqrt(math.log(1 + (percent / 100) ^ 2))
end

---@param deviation number?
---@param count number?
---@return number? margin half the 95% interval of a mean of so many
local function margin_of_mean(deviation, count)
  if deviation and count and count >= 2 then
    local freedom = math.floor(count) - 1
    return (T_95[freedom] or Z_95 + 2.4 / freedom + 3 / freedom ^ 2) * deviation / math.sqrt(count)
  end
end

---@param row Row
---@param needs_placements? boolean samples at one placement say nothing of the next run
---@return number margin half the 95% interval of its result's logarithm
---@return boolean is_sampled whether that rests on its samples, and is not assumed
local function margin_of(row, needs_placements)
  local spread, placements = deviation_of(row.spread_pct), tonumber(row.placements or "")
  local runs = (tonumber(row.repeats or "") or 1) - (tonumber(row.outliers or "") or 0)
  local between_runs = margin_of_mean(deviation_of(row.repeat_spread_pct), runs)
  local robust = deviation_of(row.mad_pct) or runs >= 3 and 0
  spread = spread and robust and math.min(spread, math.max(robust, MOST_FROM_OUTLIERS)) or spread
  local within_run = margin_of_mean(spread, placements)
  if not placements then
    local samples = math.min(tonumber(row.samples or "") or 0, MAX_SAMPLES)
    within_run = margin_of_mean(spread and spread * MEDIAN_FACTOR, samples)
  end
  local assumed = Z_95 * (placements and ONE_PLACEMENT_ERROR or math.max(UNKNOWN_ERROR, spread or 0))
  local sampled = math.max(within_run or between_runs and 0 or assumed, (between_runs or 0) * MEDIAN_FACTOR)
  local is_sampled = between_runs ~= nil or within_run ~= nil and (placements ~= nil or not needs_placements)
  return math.sqrt(sampled ^ 2 + (Z_95 * RESIDUAL_ERROR) ^ 2), is_sampled
end

---The 95% interval of a row's result, or of its ratio to another's. Two margins add in quadrature, each with its
---own t, which errs on the wide side.
---@param row Row
---@param other Row?
---@param needs_placements? boolean
---@return number factor the interval is from the value over this to the value times this
---@return boolean is_sampled
function noise.interval(row, other, needs_placements)
  local margin, is_sampled = margin_of(row, needs_placements)
  if other then
    local second, is_too = margin_of(other, needs_placements)
    margin, is_sampled = math.sqrt(margin ^ 2 + second ^ 2), is_sampled and is_too
  end
  return math.exp(margin), is_sampled
end

---@class Change
---@field percent number from the base to the other row
---@field noise number in percent: the factor of its interval, less 1
---@field within_noise boolean its interval holds no change at all

---@param base Row
---@param other Row
---@param metric string
---@return Change
function noise.change(base, other, metric)
  local from, to = tonumber(base[metric]), tonumber(other[metric])
  local ratio, factor = from == to and 1 or to / from, noise.interval(base, other)
  local within_noise = ratio <= factor and ratio >= 1 / factor
  return { percent = 100 * (ratio - 1), noise = 100 * (factor - 1), within_noise = within_noise }
end

---How much faster the other row is than the base, whichever way the family's metric is better.
---@param base Row
---@param other Row
---@param family Family
---@return Change
function noise.gain(base, other, family)
  if family.better == "lower" then
    base, other = other, base
  end
  return noise.change(base, other, family.metric)
end

---@param gain Change as noise.gain gives it
---@return number factor by which the other row may be slower than the base, at the far end of the interval
function noise.worst_slowdown(gain)
  return (1 + gain.noise / 100) / (1 + gain.percent / 100)
end

return noise
