-- Places a slice's rows on a chart of lines or bars.

local datasets = require("report.analysis.datasets")
local labels = require("report.analysis.labels")
local lists = require("core.lists")
local noise = require("report.analysis.noise")
local scales = require("report.charts.scales")
local series = require("report.charts.series")
local slices = require("report.charts.slices")
local speedups = require("report.charts.speedups")
local styles_of = require("report.charts.styles")
local text = require("core.text")
local views = require("report.analysis.views")

local BAR_GROUP_WIDTH = 0.8
---Up to these counts of bars, their figures fit lying down, and standing up.
local MAX_LEVEL_LABELS, MAX_LABELLED_BARS = 12, 42
---The share of the height that each row of failure marks takes, above the data.
local FAILURE_ROW = 0.05
local MAX_FAILURE_ROWS = 8
local MAX_NAME = 50
local MAX_SPAN_FROM_ZERO = 14

---@class Mark
---@field place string its key along x
---@field figure? number nil if the point failed
---@field row Row

---@param slice Slice
---@param line Series
---@return Mark[]
local function marks_of(slice, line)
  local kind, marks = slice.kind, {}
  for _, row in ipairs(line.rows) do
    for i, measure in ipairs(kind.measures or {}) do
      local figure = tonumber(row[measure.column] or "")
      if figure or row.status ~= "ok" then
        marks[#marks + 1] = { place = tostring(i), figure = figure, row = row }
      end
    end
    if kind.x then
      local place = datasets.key(row, lists.concat({ kind.x }, kind.with or {}))
      marks[#marks + 1] = { place = place, figure = slices.figure(slice.family, kind, row), row = row }
    end
  end
  return marks
end

---@param slice Slice
---@param place string
---@param row Row
---@param width integer characters in a line
---@return string
local function category_label(slice, place, row, width)
  local kind = slice.kind
  if kind.measures then
    return kind.measures[tonumber(place)].label
  end
  local name = labels.tick(views.cell(slice.family, row, kind.x) or "")
  local lines = labels.wrap(labels.shorten(name, 2 * width), width, " ")
  for _, axis in ipairs(kind.with or {}) do
    lines[#lines + 1] = row[axis] and labels.setting(axis, row[axis])
  end
  return table.concat(lines, "\n")
end

---@param slice Slice
---@param list Series[]
---@param marks table<Series, Mark[]>
---@return Scale
---@return table<string, number> position by place
---@return table<string, string> names by place, each in one line
local function x_axis(slice, list, marks)
  local kind, rows, position, ticks, names = slice.kind, {}, {}, {}, {}
  local is_numeric = kind.style == "lines" and not kind.measures
  for _, line in ipairs(list) do
    for _, mark in ipairs(line.is_reference and {} or marks[line]) do
      rows[mark.place], is_numeric = mark.row, is_numeric and tonumber(mark.place) ~= nil
    end
  end
  -- On a line, a word such as "all" follows the numbers.
  local axis = slice.family.axis[kind.x]
  local places = scales.order(rows, not (kind.style == "lines" and axis and axis.numbers) and axis or nil)
  -- No logarithmic axis has 0, and a linear one would crowd the next value against it.
  is_numeric = is_numeric and #places > 1
    and not (places[1] == "0" and tonumber(places[2]) < tonumber(places[#places]) / MAX_SPAN_FROM_ZERO)
  for i, place in ipairs(places) do
    position[place] = is_numeric and tonumber(place) or i
    ticks[i] = category_label(slice, place, rows[place], math.max(8, 76 // #places))
    names[place] = category_label(slice, place, rows[place], MAX_NAME):gsub("\n", kind.measures and " " or ", ")
  end
  return is_numeric and scales.along(places) or scales.categories(ticks), position, names
end

---@param view View
---@param kind ChartKind
---@param mark Mark with a figure
---@return number? low the ends of its whisker, if it has one
---@return number? high
local function whisker_of(view, kind, mark)
  if kind.baseline then
    return speedups.interval(mark.row)
  end
  local factor, is_sampled = noise.interval(mark.row, nil, view.needs_placements)
  if is_sampled and not kind.measures and not kind.value then
    return mark.figure / factor, mark.figure * factor
  end
end

---One figure of a chart, or one failure, apart from where it is drawn.
---@class Entry
---@field series integer
---@field at? number its place along x; nil if it holds at all
---@field name? string of that place
---@field figure? number
---@field low? number
---@field high? number
---@field disturbed boolean

---@class Layout the part of a Chart that depends on its style
---@field script string its name in plots/
---@field x Scale
---@field y Scale
---@field colours? Scale of a heat map
---@field values table<string, any> more variables for the script
---@field data table<string, (number|string)[][]> data blocks
---@field phrases string[] for the subtitle
---@field legend string[]
---@field entries? Entry[] not of a heat map

---@param slice Slice
---@return Layout
return function(slice)
  local kind, view = slice.kind, views.of(slice.family)
  local list, phrases = series.of(slice)
  local marks, backends, bar_count = {}, {}, 0
  for i, line in ipairs(list) do
    backends[i] = line.backend
    marks[line], bar_count = marks_of(slice, line), bar_count + (line.is_reference and 0 or 1)
  end
  local x, position, names = x_axis(slice, list, marks)
  local is_bars = kind.style == "bars" or #x.ticks == 1
  local bar_width = math.min(BAR_GROUP_WIDTH / bar_count, (x.max - x.min) / 8)
  local entries, without_whisker, styles = {}, 0, styles_of(view, backends)

  local values = { labels = {}, colours = {}, markers = {}, variants = {}, is_reference = {} }
  local points, failures, figures, bars, failing, has_spread, disturbed = {}, {}, {}, 0, 0, false, false
  for i, line in ipairs(list) do
    local style, has_failed = styles[line.backend], false
    values.labels[i], values.variants[i], values.is_reference[i] = line.label, line.variant, line.is_reference
    values.colours[i], values.markers[i] = style.colour, style.marker
    bars = bars + (line.is_reference and 0 or 1)
    local shift = is_bars and not line.is_reference and (bars - (bar_count + 1) / 2) * bar_width or 0
    table.sort(marks[line], function(a, b)
      return (position[a.place] or 0) < (position[b.place] or 0)
    end)
    for _, mark in ipairs(marks[line]) do
      local at, figure = position[mark.place], mark.figure
      local entry = { series = i, figure = figure, disturbed = mark.row.disturbed ~= nil }
      if not line.is_level then
        entry.at, entry.name = at, names[mark.place]
      end
      if at or line.is_level then
        entries[#entries + 1] = entry
      end
      if line.is_level or line.is_reference and at and is_bars then
        points[#points + 1] = { i, line.is_level and x.min or at - 0.5, figure, 0, 0, "", 0 }
        points[#points + 1] = { i, line.is_level and x.max or at + 0.5, figure, 0, 0, "", 0 }
        figures[#figures + 1] = figure
      elseif at and figure then
        local is_labelled = not line.is_reference and #x.ticks * bar_count <= MAX_LABELLED_BARS
        local label = is_labelled and text.figure(figure) or ""
        entry.low, entry.high = whisker_of(view, kind, mark)
        local low, high = entry.low or figure, entry.high or figure
        points[#points + 1] = { i, at + shift, figure, high - figure, entry.disturbed and 1 or 0, label, figure - low }
        table.move({ kind.baseline and low or figure, high }, 1, 2, #figures + 1, figures)
        has_spread, disturbed = has_spread or high > low, disturbed or entry.disturbed
        without_whisker = without_whisker + (entry.low and 0 or 1)
      elseif at then
        failing, has_failed = failing + (has_failed and 0 or 1), true
        points[#points + 1] = { i, at + shift, "NaN", 0, 0, "", 0 } -- breaks the line
        local failure_row = is_bars and 1 or math.min(failing, MAX_FAILURE_ROWS)
        failures[#failures + 1] = { i, at + shift, 1 - FAILURE_ROW * (failure_row - 0.5) }
      end
    end
  end
  values.bar_width, values.has_failed, values.has_disturbed = bar_width, failing > 0, disturbed
  values.upright = is_bars and #x.ticks * bar_count > MAX_LEVEL_LABELS
  phrases[#phrases + 1] = has_spread and "whiskers show 95% confidence intervals" or ""
  if kind.baseline and without_whisker > 0 then
    phrases[#phrases + 1] = "too few independent samples for a confidence interval"
      .. (has_spread and " at " .. text.count(without_whisker, "point") or "")
  end
  values.failure_band = FAILURE_ROW * math.min(failing, is_bars and 1 or MAX_FAILURE_ROWS)
  local label_room = values.upright and 0.13 or is_bars and 0.08 or 0.05
  return {
    script = is_bars and "bars" or "lines",
    x = x,
    y = scales.up(figures, label_room, values.failure_band, not is_bars),
    values = values,
    data = { points = points, failures = failures },
    phrases = phrases,
    entries = entries,
    legend = lists.concat(values.labels, { (failing > 0 or disturbed) and "failed: no result" or nil }),
  }
end
