-- Fits labels and ticks to a length in points, in the font of the charts that are a column wide.

local labels = require("report.analysis.labels")
local scales = require("report.charts.scales")

local FONT = 7

local text_metrics = {}

---@param label string
---@return number width of its longest line in DejaVu Sans, roughly
function text_metrics.width(label)
  local widest = 0
  for line in label:gmatch("[^\n]+") do
    local ems = 0
    for character in line:gmatch(utf8.charpattern) do
      local is_wide, is_slim = #character > 2 or character:find("[mwMW%%@]"), character:find("[iljtfrI .,:;()'/-]")
      ems = ems + (is_wide and 0.98 or is_slim and 0.36 or character:find("[%u#&+=<>^~]") and 0.73 or 0.63)
    end
    widest = math.max(widest, ems * FONT)
  end
  return widest
end

---@param label string
---@param width number
---@return string label shortened to fit
local function fitted(label, width)
  local length = utf8.len(label) or #label
  while length > 4 and text_metrics.width(labels.shorten(label, length)) > width do
    length = length - 1
  end
  return labels.shorten(label, length)
end

---@param label string
---@param width number
---@return string label broken at spaces
---@return integer lines
function text_metrics.wrapped(label, width)
  local lines = {}
  for word in label:gmatch("[^ ]+") do
    if lines[1] and text_metrics.width(lines[#lines] .. " " .. word) <= width then
      lines[#lines] = lines[#lines] .. " " .. word
    else
      lines[#lines + 1] = fitted(word, width)
    end
  end
  return table.concat(lines, "\n"), #lines
end

---@param ticks { label: string }[]
---@return number width
---@return integer lines
function text_metrics.extent(ticks)
  local width, lines = 0, 1
  for _, tick in ipairs(ticks) do
    width = math.max(width, text_metrics.width(tick.label))
    lines = math.max(lines, select(2, tick.label:gsub("\n", "")) + 1)
  end
  return width, lines
end

---@param scale Scale
---@param length number of its axis
---@param size number? of a label along it; default its width
---@return Scale scale with only as many ticks as have room
function text_metrics.ticks(scale, length, size)
  local thin, free_from = { min = scale.min, max = scale.max, is_log = scale.is_log, ticks = {} }, -math.huge
  for _, tick in ipairs(scale.ticks) do
    local at, half = length * scales.share(scale, tick.at), (size or text_metrics.width(tick.label)) / 2
    if at - half >= free_from then
      thin.ticks[#thin.ticks + 1], free_from = tick, at + half + (size and 0 or 3)
    end
  end
  return thin
end

return text_metrics
