-- Whether the difference between two rows is more than their measurements could give by chance.

local noise = {}

---Samples at one placement in memory are not independent, so more than this many count as this many.
local MAX_SAMPLES = 10
---The standard error assumed of a row that has no spread, in percent.
local UNKNOWN_ERROR = 0.5
---The same, of a row that should have had several placements, and had time for one.
local ONE_PLACEMENT_ERROR = 5
---What still differs between two runs once placements are sampled, in percent.
local RESIDUAL_ERROR = 0.4
local LEAST_NOISE = 1

---The standard error over independent placements, widened as Student's t is at three standard errors
---(to within 5% from four samples on).
---@param spread number
---@param count number
---@return number percent
local function error_over_placements(spread, count)
  local sampling = spread / math.sqrt(count) * (1 + 3 / math.max(count - 2.5, 0.5))
  return count < 2 and ONE_PLACEMENT_ERROR or math.sqrt(sampling ^ 2 + RESIDUAL_ERROR ^ 2)
end

---@param row Row
---@return number percent
local function standard_error(row)
  local spread, between_runs = tonumber(row.spread_pct or ""), tonumber(row.repeat_spread_pct or "") or 0
  local samples = math.max(1, math.min(tonumber(row.samples or "") or MAX_SAMPLES, MAX_SAMPLES))
  local placements = tonumber(row.placements or "")
  local within_run = UNKNOWN_ERROR
  if spread then
    within_run = placements and error_over_placements(spread, placements) or spread / math.sqrt(samples)
  end
  return math.max(within_run, between_runs / math.sqrt(tonumber(row.repeats or "") or 1))
end

---@class Change
---@field percent number from the base to the other row
---@field noise number in percent of the base: three standard errors of the difference
---@field within_noise boolean

---@param base Row
---@param other Row
---@param metric string
---@return Change
function noise.change(base, other, metric)
  local from, to = tonumber(base[metric]), tonumber(other[metric])
  if from == 0 then
    return { percent = to == 0 and 0 or math.huge, noise = LEAST_NOISE, within_noise = to == 0 }
  end
  local ratio = to / from
  local limit = math.max(LEAST_NOISE, 3 * math.sqrt(standard_error(base) ^ 2 + (ratio * standard_error(other)) ^ 2))
  local percent = 100 * (ratio - 1)
  return { percent = percent, noise = limit, within_noise = math.abs(percent) <= limit }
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

---Student's t for a two-sided 95% interval, by degrees of freedom.
local T_95 = { 12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228 }
local Z_95 = 1.96
---The standard error of a median, in those of a mean.
local MEDIAN_FACTOR = math.sqrt(math.pi / 2)

---@param spread number? percent
---@param count number?
---@return number? percent half the 95% interval of a mean of so many
local function margin_of_mean(spread, count)
  if spread and count and count >= 2 then
    local freedom = math.floor(count) - 1
    return (T_95[freedom] or Z_95 + 2.4 / freedom + 3 / freedom ^ 2) * spread / math.sqrt(count)
  end
end

---@param row Row
---@param needs_placements boolean
---@return number? percent half its figure's 95% interval, if it was sampled enough to tell
local function margin_of(row, needs_placements)
  local spread, samples = tonumber(row.spread_pct or ""), tonumber(row.samples or "")
  local runs = (tonumber(row.repeats or "") or 1) - (tonumber(row.outliers or "") or 0)
  local between_runs = margin_of_mean(tonumber(row.repeat_spread_pct or ""), runs)
  local within_run
  if needs_placements or row.placements then
    within_run = margin_of_mean(spread, tonumber(row.placements or ""))
  else
    within_run = margin_of_mean(spread and spread * MEDIAN_FACTOR, samples and math.min(samples, MAX_SAMPLES))
  end
  local sampled = math.max(within_run or 0, (between_runs or 0) * MEDIAN_FACTOR)
  return (within_run or between_runs) and math.sqrt(sampled ^ 2 + (Z_95 * RESIDUAL_ERROR) ^ 2)
end

---The 95% interval of the ratio of two rows' figures. Their margins add in quadrature on the logarithm,
---each with its own t, which errs on the wide side.
---@param a Row
---@param b Row
---@param needs_placements boolean samples at one placement say nothing of the next run
---@return number? factor the interval is from the ratio over this to the ratio times this
function noise.ratio_interval(a, b, needs_placements)
  local first, second = margin_of(a, needs_placements), margin_of(b, needs_placements)
  return first and second and math.exp(math.sqrt(first ^ 2 + second ^ 2) / 100)
end

return noise
