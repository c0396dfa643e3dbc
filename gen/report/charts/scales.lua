-- The ranges and ticks of a chart's axes.

local labels = require("report.analysis.labels")
local lists = require("core.lists")
local text = require("core.text")

local MAX_TICKS = 13
---Figures that span more than this factor go on a logarithmic axis.
local LOG_SPAN = 40

---@class Scale
---@field min number
---@field max number
---@field is_log boolean
---@field ticks { label: string, at: number }[]

local scales = {}

---@param cells table<string, any>
---@param axis Axis?
---@return string[] keys in the order of the axis's choices, then numbers, then names
function scales.order(cells, axis)
  local keys, choices = lists.sorted_keys(cells), axis and axis.choices or {}
  ---@param key string
  ---@return string
  local function place(key)
    local first = key:match("^[^\0]*")
    return ("%03d %030.3f %s"):format(lists.index(choices, first) or 999, tonumber(first) or 1e20, key)
  end
  table.sort(keys, function(a, b)
    return place(a) < place(b)
  end)
  return keys
end

---@param scale Scale
---@param value number
---@return number share 0 at the axis's start and 1 at its end
function scales.share(scale, value)
  if scale.is_log then
    return math.log(value / scale.min) / math.log(scale.max / scale.min)
  end
  return (value - scale.min) / (scale.max - scale.min)
end

---An axis with ticks at the measured values.
---@param cells string[] two or more numbers, ascending
---@return Scale
function scales.along(cells)
  local low, high = assert(tonumber(cells[1])), assert(tonumber(cells[#cells]))
  local scale = { is_log = low > 0 and high >= 4 * low and tonumber(cells[2]) - low < (high - low) / (#cells - 1) }
  if scale.is_log then
    scale.min, scale.max = low / (high / low) ^ 0.05, high * (high / low) ^ 0.05
  else
    scale.min, scale.max = low - (high - low) * 0.05, high + (high - low) * 0.05
  end
  local last = -1
  scale.ticks = {}
  for _, cell in ipairs(cells) do
    local at = assert(tonumber(cell))
    if scales.share(scale, at) - last >= 0.9 / MAX_TICKS then
      scale.ticks[#scale.ticks + 1], last = { label = labels.tick(cell), at = at }, scales.share(scale, at)
    end
  end
  return scale
end

---An axis with one place for each label.
---@param names string[]
---@return Scale
function scales.categories(names)
  local ticks = {}
  for i = 1, #names, math.ceil(#names / (2 * MAX_TICKS)) do
    ticks[#ticks + 1] = { label = names[i], at = i }
  end
  return { min = 0.5, max = #names + 0.5, is_log = false, ticks = ticks }
end

---@param value number
---@return string
local function tick_label(value)
  return value >= 1000 and text.figure(value) or ("%g"):format(value)
end

---@param low number
---@param high number
---@param headroom number
---@return Scale
local function logarithmic(low, high, headroom)
  local scale = { is_log = true, min = low / (high / low) ^ 0.05, ticks = {} }
  scale.max = scale.min * (high / scale.min) ^ (1 / (1 - headroom))
  for power = math.floor(math.log(low, 10)) - 1, math.ceil(math.log(high, 10)) do
    for _, digit in ipairs(high / low < 1000 and { 1, 2, 5 } or { 1 }) do
      local at = digit * 10 ^ power
      if at >= scale.min and at <= scale.max then
        scale.ticks[#scale.ticks + 1] = { label = tick_label(at), at = at }
      end
    end
  end
  return scale
end

---A linear axis with round ticks.
---@param low number
---@param high number
---@return Scale
function scales.between(low, high)
  local scale = { is_log = false, min = low, max = high > low and high or low + 1, ticks = {} }
  local span = scale.max - low
  local step = 10 ^ math.floor(math.log(span / 7, 10))
  for _, factor in ipairs({ 2, 2.5, 2 }) do
    step = span / step > 7 and step * factor or step
  end
  for i = math.ceil(low / step), math.floor(scale.max / step) do
    scale.ticks[#scale.ticks + 1] = { label = tick_label(i * step), at = i * step }
  end
  return scale
end

---An axis for figures: from zero, or logarithmic where they span a wide range.
---@param figures number[]
---@param headroom number the share of the axis to leave free above them
---@param band number the share above that, which has no ticks
---@param may_be_log boolean
---@return Scale
function scales.up(figures, headroom, band, may_be_log)
  local low, high = math.huge, 0
  for _, figure in ipairs(figures) do
    low, high = math.min(low, figure), math.max(high, figure)
  end
  local is_log = may_be_log and low > 0 and high > LOG_SPAN * low
  local free = headroom + band
  local scale = is_log and logarithmic(low, high, free) or scales.between(0, high / (1 - free))
  while scale.ticks[1] and (#figures == 0 or scales.share(scale, scale.ticks[#scale.ticks].at) > 1 - band) do
    table.remove(scale.ticks)
  end
  return scale
end

return scales
