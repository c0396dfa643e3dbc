-- Whether the difference between two rows is more than their measurements could give by chance.

local noise = {}

---Samples of one run are not independent, so more than this many count as this many.
local MAX_SAMPLES = 10
---The standard error assumed of a row that has no spread, in percent.
local UNKNOWN_ERROR = 0.5
local LEAST_NOISE = 1

---@param row Row
---@return number percent
local function standard_error(row)
  local spread, between_runs = tonumber(row.spread_pct or ""), tonumber(row.repeat_spread_pct or "") or 0
  if not spread then
    return UNKNOWN_ERROR
  end
  local samples = math.max(1, math.min(tonumber(row.samples or "") or MAX_SAMPLES, MAX_SAMPLES))
  return math.max(spread / math.sqrt(samples), between_runs / math.sqrt(tonumber(row.repeats or "") or 1))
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

return noise
