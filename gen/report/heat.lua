-- Places a slice's rows on a heat map.

local scales = require("report.scales")
local slices = require("report.slices")
local spell = require("report.spell")
local text = require("core.text")

local MAX_LABELLED_CELLS = 10

---@param slice Slice
---@param axis string
---@return Scale
---@return table<string, integer> position by value
local function side(slice, axis)
  local position, labels = {}, {}
  for _, row in ipairs(slice.rows) do
    position[row[axis]] = 0
  end
  for i, cell in ipairs(scales.order(position, slice.family.axis[axis])) do
    position[cell], labels[i] = i, spell.tick(cell)
  end
  return scales.categories(labels), position
end

---@param slice Slice
---@return Layout
return function(slice)
  local kind, cells, failures = slice.kind, {}, {}
  local x, column_of = side(slice, kind.x)
  local y, line_of = side(slice, kind.y)
  local labelled, disturbed = x.max < MAX_LABELLED_CELLS + 1 and y.max < 2 * MAX_LABELLED_CELLS, false
  for _, row in ipairs(slice.rows) do
    local figure, column, line = slices.figure(slice.family, kind, row), column_of[row[kind.x]], line_of[row[kind.y]]
    if figure then
      local label = (labelled and text.figure(figure) or "") .. (row.disturbed and "*" or "")
      cells[#cells + 1] = { column, line, figure, label }
      disturbed = disturbed or row.disturbed ~= nil
    else
      failures[#failures + 1] = { column, line, labelled and "failed" or "×" }
    end
  end
  return {
    script = "heat",
    x = x,
    y = y,
    colours = scales.up({ slice.peak }, 0, 0, false),
    values = { peak = slice.peak, has_failed = #failures > 0 },
    data = { points = cells, failures = failures },
    phrases = { slice.rows[1].stale == "1" and "stale" or "", disturbed and "* marks a disturbed run" or "" },
    legend = {},
  }
end
