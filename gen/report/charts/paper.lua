-- Lays a chart out again, one column of a paper wide, with its title and conditions in a caption. Lengths
-- are in points. Nothing depends on colour: lines have markers of their own, and bars lie down beside their names.

local latex = require("report.output.latex")
local lists = require("core.lists")
local scales = require("report.charts.scales")
local text = require("core.text")
local text_metrics = require("report.charts.text_metrics")

---Within a column of both ACM's and IEEE's layouts.
local WIDTH = 240
local LINE = 9
local PLOT_HEIGHT = 118
local LEGEND_SAMPLE = 22
---More lines of bars than this do not fit a page.
local MAX_BAR_LINES = 44
---gnuplot's point types. Small diamonds and pentagons look like discs in grey, so open shapes replace them.
local MARKER_FOR = { [13] = 12, [11] = 10, [15] = 3, [12] = 13, [10] = 11 }
local SPARE_MARKERS = { 6, 4, 8, 13, 11, 14, 7, 5, 9, 12, 10, 3, 15 }
local CROSS, RING, INK = 2, 6, 0x222222

---Sets the margins and the titles of a chart with upright axes.
---@param narrow Chart
---@param plot_height number
---@param top number
---@param right number
---@return number plot_width
local function frame(narrow, plot_height, top, right)
  local values, y_title, y_lines = narrow.values, text_metrics.wrapped(narrow.y_title, plot_height + 10)
  narrow.y, narrow.y_title = text_metrics.ticks(narrow.y, plot_height, LINE), y_title
  values.left, values.right, values.top = LINE * y_lines + text_metrics.extent(narrow.y.ticks) + 10, right, top
  local plot_width = WIDTH - values.left - right
  local x_title, x_lines = text_metrics.wrapped(narrow.x_title, plot_width)
  narrow.x, narrow.x_title = text_metrics.ticks(narrow.x, plot_width), x_title
  values.bottom = LINE * (x_lines + select(2, text_metrics.extent(narrow.x.ticks))) + 8
  values.height, values.x_title_lines = top + plot_height + values.bottom, x_lines
  return plot_width
end

---@param values table<string, any> of a chart of lines
---@return integer[] markers one for each colour
local function distinct_markers(values)
  local markers, of_colour, owner = {}, {}, {}
  for i, marker in ipairs(values.markers) do
    local style = values.colours[i] .. " " .. marker
    for _, candidate in ipairs(lists.concat({ MARKER_FOR[marker] or marker }, SPARE_MARKERS)) do
      if (not of_colour[style] or values.variants[i] == 1 and not markers[i]) and not owner[candidate] then
        of_colour[style], owner[candidate], markers[i] = candidate, true, candidate
      end
    end
    markers[i] = markers[i] or of_colour[style] or marker
  end
  return markers
end

---@param narrow Chart
local function lay_out_lines(narrow)
  local values, keys, widest, tallest = narrow.values, {}, 0, 1
  values.markers = distinct_markers(values)
  for i, label in ipairs(values.labels) do
    keys[i] = { label = label, series = i, marker = values.is_reference[i] and 0 or values.markers[i] }
  end
  if values.has_failed then
    keys[#keys + 1] = { label = "failed: no result", marker = CROSS }
  end
  if values.has_disturbed then
    keys[#keys + 1] = { label = "disturbed run", marker = RING }
  end
  for _, key in ipairs(keys) do
    local label, lines = text_metrics.wrapped(key.label, WIDTH - LEGEND_SAMPLE - 6)
    key.label, tallest = label, math.max(tallest, lines)
    widest = math.max(widest, LEGEND_SAMPLE + text_metrics.width(key.label) + 4)
  end
  local across = math.max(1, math.min(#keys, (WIDTH - 2) // widest))
  local left = (WIDTH - across * widest) / 2
  for _, field in ipairs({ "label", "series", "marker", "colour", "x", "y" }) do
    values["key_" .. field] = {}
  end
  for i, key in ipairs(keys) do
    values.key_label[i], values.key_series[i], values.key_marker[i] = key.label, key.series or 0, key.marker
    values.key_colour[i] = values.colours[key.series] or INK
    values.key_x[i], values.key_y[i] = left + (i - 1) % across * widest, LINE * ((i - 1) // across * tallest + 0.6)
  end
  local top = LINE * math.ceil(#keys / across) * tallest + 7
  frame(narrow, PLOT_HEIGHT, top, math.max(6, text_metrics.extent(narrow.x.ticks) / 2 - 6))
end

---@param narrow Chart
local function lay_out_heat(narrow)
  local plot_height = math.min(math.max(14 * (narrow.y.max - 0.5), 70), 200)
  local title, lines = text_metrics.wrapped(narrow.value_title, plot_height + 10)
  narrow.value_title, narrow.colours = title, text_metrics.ticks(assert(narrow.colours), plot_height, LINE)
  narrow.values.value_title_lines = lines
  local right = 20 + text_metrics.extent(narrow.colours.ticks) + LINE * lines
  local cell = frame(narrow, plot_height, 10, right) / (narrow.x.max - 0.5)
  local fits, data = plot_height / (narrow.y.max - 0.5) >= LINE, { points = {}, failures = {} }
  for _, point in ipairs(narrow.data.points) do
    fits = fits and text_metrics.width(point[4] --[[@as string]]) <= cell
  end
  for i, point in ipairs(narrow.data.points) do
    data.points[i] = { point[1], point[2], point[3], fits and point[4] or tostring(point[4]):match("%*?$") }
  end
  for i, failure in ipairs(narrow.data.failures) do
    data.failures[i] = { failure[1], failure[2], "×" }
  end
  narrow.data = data
  narrow.conditions = lists.concat(narrow.conditions, { data.failures[1] and "× marks a failed point" })
end

---@param chart Chart
---@return Entry[][] groups by place along x; references that hold at all of them come last
local function groups_of(chart)
  local by_place, places, groups = {}, {}, {}
  for _, entry in ipairs(chart.entries) do
    local at = entry.at or math.huge
    if entry.at or not chart.slice.kind.baseline then
      places[#places + 1], by_place[at] = not by_place[at] and at or nil, by_place[at] or {}
      table.insert(by_place[at], entry)
    end
  end
  table.sort(places)
  for i, at in ipairs(places) do
    groups[i] = by_place[at]
  end
  return groups
end

---@param narrow Chart
local function lay_out_bars(narrow)
  local old, groups, bars, headings, ticks, figures = narrow.values, groups_of(narrow), {}, {}, {}, {}
  local measured = #old.is_reference - #lists.without(old.is_reference, { false })
  local kind, down, shown, room, disturbed, names_series = narrow.slice.kind, 0, 0, 0, false, true
  for _, group in ipairs(groups) do
    if down > 0 and down + #group + 1 > MAX_BAR_LINES then
      break
    end
    local name = group[1].name or ""
    local is_named_by_place = name ~= "" and measured == 1 and #group == 1
    if name ~= "" and not is_named_by_place then
      local axis = kind.x and kind.x ~= "device" and narrow.x_title:gsub(" %(.*", "") .. ": " or ""
      local heading, lines = text_metrics.wrapped(axis .. name, WIDTH * 0.85)
      headings[#headings + 1], down = { heading, down + 0.75 }, down + lines + 0.25
    end
    if is_named_by_place and down == 0 and kind.x and kind.x ~= "device" then
      local heading, lines = text_metrics.wrapped(narrow.x_title, WIDTH * 0.85)
      headings[1], down = { heading, 0.75 }, lines + 0.25
    end
    names_series = names_series and not is_named_by_place
    for _, entry in ipairs(group) do
      local label, lines = text_metrics.wrapped(is_named_by_place and name or old.labels[entry.series], WIDTH * 0.42)
      local at, figure = down + lines / 2, entry.figure
      local said = (figure and text.figure(figure) or "failed") .. (entry.disturbed and "*" or "")
      ticks[#ticks + 1], down = { label, at - (lines - 1) / 2 }, down + lines
      bars[#bars + 1] = { entry.series, at, figure or 0, entry.low or figure or 0, entry.high or figure or 0, said }
      figures[#figures + 1], room = entry.high or figure, math.max(room, text_metrics.width(said) + 6)
      disturbed = disturbed or entry.disturbed
    end
    shown, down = shown + 1, down + (is_named_by_place and 0.15 or 0.2)
  end
  local values = { colours = old.colours, is_reference = old.is_reference, top = 2, right = 4, left = 0 }
  values.texts, values.text_at, values.is_heading, values.has_baseline = {}, {}, {}, kind.baseline ~= nil
  for i, line in ipairs(lists.concat(ticks, headings)) do
    values.texts[i], values.text_at[i], values.is_heading[i] = line[1], line[2], i > #ticks
    values.left = math.max(values.left, i <= #ticks and text_metrics.width(line[1]) + 8 or 0)
  end
  local plot_width = WIDTH - values.left - values.right
  figures[#figures + 1] = kind.baseline and 1
  narrow.x = text_metrics.ticks(scales.up(figures, room / plot_width, 0, false), plot_width)
  local last = narrow.x.ticks[#narrow.x.ticks]
  local room_after = last and plot_width * (1 - scales.share(narrow.x, last.at)) + values.right
  if last and room_after < text_metrics.width(last.label) / 2 then
    table.remove(narrow.x.ticks)
  end
  narrow.y = { min = down, max = 0, is_log = false, ticks = {} }
  narrow.conditions = lists.concat(
    { not names_series and old.labels[lists.index(old.is_reference, false)] or nil },
    narrow.conditions,
    { disturbed and "* marks a disturbed run" or nil },
    { shown < #groups and ("the first %d of %d groups of bars"):format(shown, #groups) or nil }
  )
  narrow.x_title, values.x_title_lines = text_metrics.wrapped(narrow.value_title, plot_width)
  values.bottom = LINE * (values.x_title_lines + 1) + 8
  values.height = values.top + LINE * down + values.bottom
  narrow.y_title, narrow.values, narrow.data = "", values, { bars = bars }
end

local LAYOUTS = { lines = lay_out_lines, bars = lay_out_bars, heat = lay_out_heat }

---@param chart Chart
---@return Chart
return function(chart)
  local narrow = { values = {}, renderer = "column", script = "column_" .. chart.script }
  setmetatable(narrow, { __index = chart })
  for name, value in pairs(chart.values) do
    narrow.values[name] = value
  end
  LAYOUTS[chart.script](narrow)
  narrow.values.width = WIDTH
  local conditions = table.concat(narrow.conditions, "; ") .. "."
  narrow.caption = latex.caption(chart.full_title, conditions, chart.folder .. ":" .. chart.name:gsub("_", "-"))
  return narrow
end
