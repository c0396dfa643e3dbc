-- How a family's rows are charted and ranked: gen/charts/FAMILY.lua, with defaults for all of it.

local columns = require("matrix.columns")
local fail = require("core.fail")
local families = require("matrix.families")
local lists = require("core.lists")
local overlay = require("core.overlay")
local points = require("matrix.points")
local spelling = require("core.spelling")

---@alias Reading fun(row: Row): number?

---@class Measure one of several figures of a row that stand side by side
---@field label string
---@field column string

---One kind of chart. It is drawn once for each combination of the axes that it does not show.
---@class ChartKind
---@field name string part of the file name
---@field title string
---@field style "lines"|"bars"|"heat"
---@field x? string the axis along the bottom
---@field x_title? string default that axis's title
---@field y? string for heat, the axis up the side
---@field with? string[] for bars, axes that may change along with x; each bar's label names them
---@field measures? Measure[] instead of x
---@field value? Reading default the family's metric
---@field value_title? string with its unit
---@field pick? table<string, "largest"|"smallest"|"fastest"> of charts that differ only in these axes, draw one
---@field always? boolean draw rows that no other chart shows, even at a single x
---@field needs? fun(row: Row): any draw only if some row has this
---@field baseline? Row only gen/report/charts/speedups.lua sets this: the row at 1 in a chart of ratios

---@class View
---@field title string default the family's name
---@field value_title string the metric, with its unit
---@field leads? boolean the family comes first in reports
---@field workload string[] the axes that describe the job; the others are ways to do it
---@field conditions string[] other axes in which rows must agree before a ratio is taken of them
---@field apart string[] those of the conditions for each of whose values `best` names a winner
---@field baseline? string the backend that speed-ups are over, unless BASELINE names another
---@field needs_placements? boolean its speed depends on where its data lies, so one placement gives no interval
---@field describe fun(row: Row): string, string[] a workload's name, and the axes that it covers
---@field variants string[] axes that tell lines apart instead of charts; optional axes always do
---@field references table<string, string[]> backends that are drawn as a line and never ranked, each with
---  the axes that make no difference to it
---@field names table<string, string|table<string, string>> what a reader calls a backend, by its label in lower
---  case, and then by platform if that matters
---@field caveat? fun(row: Row, backend: Backend?): string? how it promises less than the others; this follows
---  its name, and `best` also names the fastest backend that has none
---@field without_caveat string what the others promise
---@field colours string[] backends, in the order in which they take colours and markers
---@field axis_titles table<string, string>
---@field phrases table<string, string> by axis, how a sentence gives its value, as in "%s {item} per lane"
---@field across_devices? table<string, string> as ChartKind.pick, for the charts across devices
---@field benchmark? fun(row: Row): Benchmark for `make json`, where its defaults do not do
---@field charts ChartKind[]
---@field against_own_axis? fun(axis: string): ChartKind one more for each axis of numbers that a backend adds
---@field summaries? fun(dataset: Dataset): Slice[] internal: charts whose rows it makes itself
---@field conclusions? fun(dataset: Dataset): string[] internal: sentences on its workloads together
---@field is_baseline? fun(row: Row): boolean internal: leads and speed-ups are over such a row
---@field ratio_charts? ChartKind[] internal: more kinds for the speed-ups
---@field notes? fun(row: Row): string[] internal: what a reader should know of a winner
---@field recipe? fun(row: Row): string internal: how to get a winner, in place of `make export`
---@field fails_by_workload? boolean internal: a build that is wrong on one workload may still win another

local views = {}

---@type table<Family, View>
local loaded = {}

---@param view View
---@param axis string
---@return string
function views.axis_title(view, axis)
  return view.axis_titles[axis] or axis:gsub("_", " "):gsub("^%l", string.upper)
end

---The metric against every axis; the first also shows rows that vary in none.
---@param family Family
---@param view View
---@return ChartKind[]
local function default_charts(family, view)
  local charts = {}
  for i = 2, #family.axes do
    local axis = family.axes[i]
    charts[i - 1] = {
      name = axis.name,
      title = "against " .. views.axis_title(view, axis.name):lower(),
      style = (axis.choices or axis.text) and "bars" or "lines",
      x = axis.name,
    }
  end
  local all = { label = family.metric, column = family.metric }
  charts[#charts + 1] = { name = "backends", title = "by backend", style = "bars", measures = { all }, always = true }
  return charts
end

---Whether the row has the value that its backend computes from the other axes.
---@param family Family
---@param row Row
---@param axis string
---@return boolean
function views.is_derived(family, row, axis)
  local backend = families.backend(family, row.backend)
  local default = backend and backend.defaults[axis]
  if type(default) ~= "function" then
    return false
  end
  -- An imported row may lack an axis that the default reads.
  local has_one, value = pcall(default, points.of_row(family, row), { platform = row.platform, arch = row.arch })
  return has_one and tostring(value) == row[axis]
end

---@param family Family
---@param against fun(axis: string): ChartKind
---@return ChartKind[]
local function own_axis_charts(family, against)
  local charts = {}
  for _, axis in ipairs(family.axes) do
    if axis.is_added and not (axis.choices or axis.text) then
      charts[#charts + 1] = against(axis.name)
      charts[#charts].needs = function(row)
        return not views.is_derived(family, row, axis.name)
      end
    end
  end
  return charts
end

---@param family Family
---@return string[]
local function run_time_axes(family)
  local names = {}
  for _, axis in ipairs(family.axes) do
    if not axis.compiled then
      names[#names + 1] = axis.name
    end
  end
  return names
end

---@param family Family
---@param view View
---@param file string
local function check(family, view, file)
  for _, kind in ipairs(view.charts) do
    if not (kind.name and kind.title and (kind.x or kind.measures)) then
      fail.at(file, 1, "each chart needs a name, a title, and x or measures")
    elseif not lists.contains({ "lines", "bars", "heat" }, kind.style) then
      fail.at(file, 1, 'the style of the chart "%s" must be lines, bars or heat', kind.name)
    end
    for _, axis in ipairs(lists.concat({ kind.x, kind.y }, kind.with or {}, lists.sorted_keys(kind.pick or {}))) do
      if not family.axis[axis] then
        local hint = spelling.suggest(axis, lists.sorted_keys(family.axis))
        fail.at(file, 1, '%s has no axis "%s"; %s', family.name, axis, hint)
      end
    end
  end
end

---@param family Family
---@return View
function views.of(family)
  if loaded[family] then
    return loaded[family]
  end
  local file = "gen/charts/" .. family.name .. ".lua"
  local view = family.view and family.view() or {}
  for field, value in pairs(overlay.find(file) and overlay.evaluate(file) or {}) do
    view[field] = value
  end
  local defaults = {
    title = family.name:gsub("^%l", string.upper),
    value_title = family.unit,
    workload = run_time_axes(family),
    describe = function()
      return "", {}
    end,
    conditions = {},
    apart = {},
    names = {},
    without_caveat = "no caveat",
    variants = {},
    references = {},
    colours = {},
    axis_titles = {},
    phrases = {},
  }
  for field, default in pairs(defaults) do
    view[field] = view[field] or default
  end
  for _, axis in ipairs(family.axes) do
    if axis.optional and not lists.contains(lists.concat(view.variants, family.view and view.workload), axis.name) then
      table.insert(view.variants, axis.name)
    end
  end
  view.charts = view.charts or default_charts(family, view)
  if view.against_own_axis then
    view.charts = lists.concat(view.charts, own_axis_charts(family, view.against_own_axis))
  end
  check(family, view, file)
  loaded[family] = view
  return view
end

---@param family Family
---@param row Row
---@return string? caveat such as "relaxed order"
function views.caveat(family, row)
  return columns.caveat(family, row, families.backend(family, row.backend))
end

---@param family Family
---@param row Row
---@return string name of its backend, for a reader
function views.name(family, row)
  local column = columns.label(family)
  local backend = families.backend(family, row.backend)
  local label = column and row[column] or backend and backend.label or row.backend
  local name = views.of(family).names[label:lower()]
  return type(name) == "table" and name[row.platform] or type(name) == "string" and name or label
end

---@param family Family
---@param row Row
---@param words string that stand for the row
---@return string words and its caveat
function views.marked(family, row, words)
  local caveat = views.caveat(family, row)
  return caveat and ("%s (%s)"):format(words, caveat) or words
end

---@param family Family
---@param row Row
---@return string label its backend's name and caveat
function views.label(family, row)
  return views.marked(family, row, views.name(family, row))
end

---@param family Family
---@param row Row
---@param axis string
---@return string? cell for a reader: where it is another family's backend, that one's label
function views.cell(family, row, axis)
  local owner = row[axis] and axis ~= "backend" and (family.axis[axis] or {}).backends_of
  return owner and views.label(families.get(owner), { backend = row[axis], platform = row.platform }) or row[axis]
end

---@param family Family
---@param row Row
---@param axis string
---@return boolean is_assumed whether it has the value that rows from before the axis count as having
function views.is_assumed(family, row, axis)
  local assumed = family.axis[axis].assumed
  return assumed ~= nil and tostring(assumed(row)) == row[axis]
end

---@param family Family
---@return string[] axes in which two rows agree if they are comparable
function views.like(family)
  local view = views.of(family)
  return lists.concat(view.workload, view.conditions)
end

return views
