-- Gives each slice its file name, title, subtitle and layout.

local heat = require("report.charts.heat")
local labels = require("report.analysis.labels")
local layout = require("report.charts.layout")
local lists = require("core.lists")
local views = require("report.analysis.views")

local ACROSS_DEVICES = "all-devices"
local TITLE_WIDTH, SUBTITLE_WIDTH = 88, 134

---@class Chart: Layout
---@field slice Slice
---@field folder string
---@field name string without an extension
---@field title string
---@field subtitle string[] lines
---@field full_title string however long
---@field conditions string[] the subtitle's phrases, likewise
---@field renderer? string its script in plots/; default render
---@field caption? string LaTeX, where the picture has no title
---@field x_title string
---@field y_title string
---@field value_title string

local charts = {}

---@param slice Slice
---@return string name such as queue-threads-split-50-c4096
local function file_name(slice)
  local family, row = slice.family, slice.rows[1]
  local covered = slice.about and {} or select(2, views.of(family).describe(row))
  local words = { family.name, slice.kind.name }
  for _, axis in ipairs(slice.fixed) do
    local tells_apart = lists.contains(slice.named_by, axis) and not views.is_assumed(family, row, axis)
    if row[axis] and (lists.contains(covered, axis) or tells_apart) then
      words[#words + 1] = (family.axis[axis].tag or "") .. row[axis]
    end
  end
  return table.concat(words, "-")
end

---@param slice Slice
---@param phrases string[]
---@return string title
---@return string[] conditions
---@return string[] subtitle the same, in lines
local function headings(slice, phrases)
  local family, view, row = slice.family, views.of(slice.family), {}
  for _, axis in ipairs(slice.fixed) do
    row[axis] = slice.rows[1][axis]
  end
  local workload, covered = "", {}
  if not slice.about then
    workload, covered = view.describe(row)
  end
  workload = labels.list({ row.backend and views.label(family, slice.rows[1]) or "", workload })
  local title = view.title .. " " .. slice.kind.title .. (workload ~= "" and ": " .. workload or "")
  local parts = lists.concat({ slice.device or "" }, slice.about or {})
  for _, axis in ipairs(lists.without(slice.fixed, lists.concat(covered, { "backend" }))) do
    parts[#parts + 1] = row[axis] and labels.setting(axis, views.cell(family, row, axis) or "") or ""
  end
  parts = lists.without(lists.concat(parts, slice.remarks or {}, phrases), { "" })
  local conditions = lists.concat(parts)
  for i, part in ipairs(parts) do
    parts[i] = labels.shorten(part, SUBTITLE_WIDTH)
  end
  return title, conditions, labels.wrap(table.concat(parts, " · "), SUBTITLE_WIDTH, " · ")
end

---@param chosen Slice[]
---@return Chart[]
function charts.of(chosen)
  local list, folders, names = {}, { [ACROSS_DEVICES] = "" }, {}
  for i, slice in ipairs(chosen) do
    local kind, view = slice.kind, views.of(slice.family)
    local chart = (kind.style == "heat" and heat or layout)(slice) --[[@as Chart]]
    chart.slice, chart.folder = slice, labels.unique_slug(folders, slice.device or ACROSS_DEVICES, slice.device or "")
    names[chart.folder] = names[chart.folder] or {}
    chart.name = labels.unique_slug(names[chart.folder], file_name(slice), tostring(i))
    chart.full_title, chart.conditions, chart.subtitle = headings(slice, chart.phrases)
    chart.title = labels.shorten(chart.full_title, TITLE_WIDTH)
    chart.value_title = kind.value_title or view.value_title
    chart.x_title = kind.x_title or kind.x and views.axis_title(view, kind.x) or ""
    if slice.family.better == "lower" and not kind.value_title then
      chart.value_title = chart.value_title .. ", lower is better"
    end
    local scale = chart.y.is_log and ", log scale" or ""
    chart.y_title = kind.y and views.axis_title(view, kind.y) or chart.value_title .. scale
    list[i] = chart
  end
  return list
end

return charts
