-- Places a slice's rows on a heat map.

local labels = require("report.analysis.labels")
local scales = require("report.charts.scales")
local slices = require("report.charts.slices")
local text = require("core.text")
local views = require("report.analysis.views")

local MAX_LABELLED_CELLS = 10
---The colours span at least this share of the fastest figure, so that noise does not look like a pattern.
local LEAST_COLOUR_SPAN = 0.2

---@param slice Slice
---@param axis string
---@return Scale
---@return table<string, integer> position by value
local function side(slice, axis)
  local position, shown, ticks = {}, {}, {}
  for _, row in ipairs(slice.rows) do
    position[row[axis]], shown[row[axis]] = 0, views.cell(slice.family, row, axis)
  end
  for i, cell in ipairs(scales.order(position, slice.family.axis[axis])) do
    position[cell], ticks[i] = i, labels.tick(shown[cell])
  end
  return scales.categories(ticks), position
end

---@param slice Slice
---@return Layout
return function(slice)
  local kind, cells, failures = slice.kind, {}, {}
  local x, column_of = side(slice, kind.x)
  local y, line_of = side(slice, kind.y)
  local low = slice.peak * (1 - LEAST_COLOUR_SPAN)
  local labelled, disturbed = x.max < MAX_LABELLED_CELLS + 1 and y.max < 2 * MAX_LABELLED_CELLS, false
  for _, row in ipairs(slice.rows) do
    local figure, column, line = slices.figure(slice.family, kind, row), column_of[row[kind.x]], line_of[row[kind.y]]
    if figure then
      local label = (labelled and text.figure(figure) or "") .. (row.disturbed and "*" or "")
      cells[#cells + 1] = { column, line, figure, label }
      low, disturbed = math.min(low, figure), disturbed or row.disturbed ~= nil
    else
      failures[#failures + 1] = { column, line, labelled and "failed" or "×" }
    end
  end
  return {
    script = "heat",
    x = x,
    y = y,
    colours = scales.between(low, slice.peak),
    values = { dark_from = low + 0.55 * (slice.peak - low), has_failed = #failures > 0 },
    data = { points = cells, failures = failures },
    phrases = { slice.rows[1].stale == "1" and "stale" or "", disturbed and "* marks a disturbed run" or "" },
    legend = {},
  }
end
