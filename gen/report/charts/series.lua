-- Splits a chart's rows into lines, each of one backend in one variant and one build, and names them.

local datasets = require("report.analysis.datasets")
local labels = require("report.analysis.labels")
local lists = require("core.lists")
local slices = require("report.charts.slices")
local views = require("report.analysis.views")

---As many as there are dash patterns.
local MAX_VARIANTS = 4
local MAX_SERIES = 16
local MAX_NAME = 28
local BUILD_COLUMNS = { "compiler", "flags", "driver" }
---A cell that no axis can be named like. One backend has several labels where they depend on the platform.
local LABEL = "its label"

---@class Series
---@field backend string
---@field rows Row[]
---@field label string
---@field variant integer its place among its backend's series
---@field is_reference boolean
---@field is_level boolean it has one figure, which holds at every x
---@field peak number the merit of its best figure

local series = {}

---The reference rows that belong beside a slice. One with axes that make no difference to it is a
---single row, the nearest.
---@param slice Slice
---@return Row[]
local function references_of(slice)
  local kind, sample, found, nearest = slice.kind, slice.rows[1], {}, {}
  for _, row in ipairs((kind.measures or kind.value) and {} or slice.references) do
    local ignored, distance = views.of(slice.family).references[row.backend], 0
    for _, axis in ipairs(slice.fixed) do
      if row[axis] and row[axis] ~= sample[axis] then
        distance = distance + (lists.contains(ignored, axis) and 1 or math.huge)
      end
    end
    if distance < math.huge and slices.figure(slice.family, kind, row) then
      if row[kind.x] and not lists.contains(ignored, kind.x) then
        if distance == 0 then
          found[#found + 1] = row
        end
      elseif distance < (nearest[row.backend] or { distance = math.huge }).distance then
        nearest[row.backend] = { distance = distance, row = row }
      end
    end
  end
  for _, backend in ipairs(lists.sorted_keys(nearest)) do
    found[#found + 1] = nearest[backend].row
  end
  return found
end

---@param slice Slice
---@param variants string[]
---@return Series[]
local function split(slice, variants)
  local view, list = views.of(slice.family), {}
  local columns = lists.concat({ "backend", LABEL, "stale" }, variants, slice.device and BUILD_COLUMNS or {})
  local all = lists.concat(slice.rows, references_of(slice))
  for _, row in ipairs(all) do
    row[LABEL] = views.label(slice.family, row)
  end
  for _, group in ipairs(datasets.group(all, columns)) do
    for _, rows in ipairs(group[1].stale == "1" and datasets.group(group, { "template_key" }) or { group }) do
      local ignored, x, peak = view.references[rows[1].backend], slice.kind.x, 0
      for _, row in ipairs(rows) do
        local figure = slices.figure(slice.family, slice.kind, row)
        peak = math.max(peak, figure and slices.merit(slice, figure) or 0)
      end
      local is_reference = ignored ~= nil and #slice.references > 0
      local is_level = is_reference and (not rows[1][x] or lists.contains(ignored, x))
      list[#list + 1] =
        { backend = rows[1].backend, rows = rows, peak = peak, is_reference = is_reference, is_level = is_level }
    end
  end
  return list
end

---Keeps each backend's fastest variants, current ones first, and orders them as the legend will.
---@param list Series[]
---@param view View
---@return Series[]
local function fastest(list, view)
  local order, counts, kept = {}, {}, {}
  for i, line in ipairs(list) do
    order[line] = i
  end
  table.sort(list, function(a, b)
    if a.rows[1].stale ~= b.rows[1].stale then
      return (a.rows[1].stale or "") < (b.rows[1].stale or "")
    end
    return a.peak > b.peak or a.peak == b.peak and order[a] < order[b]
  end)
  -- Every backend gets its first line before any gets its second.
  for turn = 1, MAX_VARIANTS do
    for _, line in ipairs(list) do
      if not line.variant and (counts[line.backend] or 0) < turn and #kept < MAX_SERIES then
        line.variant, counts[line.backend], kept[#kept + 1] = turn, turn, line
      end
    end
  end
  ---@param line Series
  ---@return string
  local function place(line)
    local colour = line.is_reference and 0 or lists.index(view.colours, line.backend) or 99
    return ("%02d %s %d"):format(colour, line.backend, line.variant)
  end
  table.sort(kept, function(a, b)
    return place(a) < place(b)
  end)
  return kept
end

---@param axis string
---@param values string[]
---@param holders table<string, string[]> the backends that have each value
---@return string phrase such as "backoff 64 (SFQ, BQ), else 0"
local function by_backend(axis, values, holders)
  table.sort(values, function(a, b)
    return #holders[a] < #holders[b] or #holders[a] == #holders[b] and a < b
  end)
  local parts = {}
  for i, value in ipairs(values) do
    local is_the_rest = i == #values and #holders[value] > 2
    parts[i] = is_the_rest and (i > 1 and "else " or "") .. value
      or ("%s (%s)"):format(value, table.concat(holders[value], ", "))
  end
  return labels.setting(axis, "") .. table.concat(parts, ", ")
end

---Says where each variant axis is told: in the labels, or once in the subtitle.
---@param family Family
---@param list Series[]
---@param axis string
---@return table<Series, string> in_labels
---@return string in_subtitle
local function tell(family, list, axis)
  local value_of, holders, in_labels = {}, {}, {}
  local is_mixed, all_have_it = false, true
  for _, line in ipairs(list) do
    local value = views.cell(family, line.rows[1], axis)
    if value and not value_of[line.backend] then
      value_of[line.backend], holders[value] = value, holders[value] or {}
      table.insert(holders[value], labels.shorten(views.name(family, line.rows[1]), MAX_NAME))
    end
    is_mixed = is_mixed or value ~= nil and value ~= value_of[line.backend]
    all_have_it = all_have_it and (value ~= nil or line.is_reference)
    in_labels[line] = value and (tonumber(value) and labels.setting(axis, value) or value)
  end
  local values = lists.sorted_keys(holders)
  local is_backends_own = family.axis[axis].optional or family.axis[axis].default == nil
  if is_mixed or #values > 1 and not is_backends_own then
    return in_labels, ""
  elseif #values == 1 and all_have_it then
    return {}, labels.setting(axis, values[1])
  end
  return {}, values[1] and by_backend(axis, values, holders) or ""
end

---The optional axes that change from one of a backend's bars to the next, as a default that depends
---on the type does. Bars are not joined, so these need no series of their own.
---@param slice Slice
---@param variants string[]
---@return string[]
local function following_x(slice, variants)
  local optional, changing = {}, {}
  for _, axis in ipairs(slice.kind.style == "bars" and slice.kind.x and variants or {}) do
    if slice.family.axis[axis].optional then
      optional[#optional + 1] = axis
    end
  end
  local others = lists.concat({ "backend" }, lists.without(variants, optional))
  for _, rows in ipairs(datasets.group(slice.rows, others)) do
    if #datasets.group(rows, lists.concat({ slice.kind.x }, slice.kind.with or {})) < #rows then
      return {}
    end
    changing = lists.concat(changing, lists.without(datasets.varying(rows, optional), changing))
  end
  return changing
end

---The axes that change along a line only because their defaults follow x, as a ring's size follows its capacity.
---@param slice Slice
---@param variants string[]
---@return string[]
local function derived_from_x(slice, variants)
  local derived = {}
  for _, rows in ipairs(slice.kind.x and datasets.group(slice.rows, { "backend" }) or {}) do
    for _, axis in ipairs(lists.without(datasets.varying(rows, variants), derived)) do
      local follows = #datasets.group(slice.rows, { "backend", slice.kind.x, axis })
        == #datasets.group(slice.rows, { "backend", slice.kind.x })
      for _, row in ipairs(rows) do
        follows = follows and views.is_derived(slice.family, row, axis)
      end
      if follows then
        derived[#derived + 1] = axis
      end
    end
  end
  return derived
end

---@param slice Slice
---@return Series[]
---@return string[] phrases for the subtitle: the variants that no label tells, and what was left out
function series.of(slice)
  local family, view = slice.family, views.of(slice.family)
  local variants = lists.without(view.variants, lists.concat({ slice.kind.x }, slice.kind.with or {}))
  local changing = following_x(slice, variants)
  local derived = slice.kind.style == "lines" and derived_from_x(slice, variants) or {}
  variants = lists.without(variants, lists.concat(changing, derived))
  local all = split(slice, variants)
  local list, details, phrases, taken = fastest(all, view), {}, {}, {}
  for i, axis in ipairs(changing) do
    phrases[i] = labels.setting(axis, "differs between bars")
  end
  for _, axis in ipairs(derived) do
    phrases[#phrases + 1] = labels.setting(axis, "by default")
  end
  for _, axis in ipairs(variants) do
    local in_labels, in_subtitle = tell(family, list, axis)
    phrases[#phrases + 1] = in_subtitle
    for line, detail in pairs(in_labels) do
      details[line] = labels.list({ details[line] or "", detail })
    end
  end
  local all_stale = true
  for _, line in ipairs(list) do
    all_stale = all_stale and line.rows[1].stale == "1"
  end
  phrases[#phrases + 1] = all_stale and "stale" or ""
  for _, line in ipairs(list) do
    local row = line.rows[1]
    local name, stale = labels.shorten(views.name(family, row), MAX_NAME), row.stale == "1" and not all_stale
    local detail = labels.list({ views.caveat(family, row) or "", details[line] or "", stale and "stale" or "" })
    local twins = (taken[name .. detail] or 0) + 1
    taken[name .. detail] = twins
    detail = labels.list({ detail, twins > 1 and "build " .. twins or "" })
    line.label = detail ~= "" and ("%s (%s)"):format(name, detail) or name
  end
  phrases[#phrases + 1] = #list < #all and ("the fastest %d of %d lines"):format(#list, #all) or ""
  local baseline = slice.kind.baseline
  if baseline then
    local label = labels.shorten(views.name(family, baseline), MAX_NAME)
    local line = { backend = baseline.backend, rows = { baseline }, variant = 1, is_reference = true, is_level = true }
    line.label, line.peak = views.marked(family, baseline, label) .. " = 1", 1
    list[#list + 1] = line
  end
  return list, phrases
end

return series
