-- Matches the rows of two runs by their axes, and judges each change.

local datasets = require("report.analysis.datasets")
local families = require("matrix.families")
local lists = require("core.lists")
local noise = require("report.analysis.noise")
local results = require("store.results")

---@class Match
---@field base? Row
---@field new? Row
---@field change? Change if both have a figure
---@field may_hide? number within noise, the factor by which it may be slower all the same
---@field verdict string

local changes = {}

---Pairs datasets of one family: by device where the two sides share any, and otherwise all with all.
---@param base Dataset[]
---@param new Dataset[]
---@return { base: Dataset?, new: Dataset? }[]
function changes.pair_up(base, new)
  local same, different, shares, joined = {}, {}, {}, {}
  for _, dataset in ipairs(lists.concat(base, new)) do
    local family, other = dataset.family, joined[dataset.family.name]
    joined[family.name] = other and other ~= family and families.maker.joined(other, family) or family
  end
  for _, dataset in ipairs(lists.concat(base, new)) do
    dataset.family = joined[dataset.family.name]
  end
  for _, from in ipairs(base) do
    for _, to in ipairs(new) do
      if from.family == to.family then
        shares[from.family] = shares[from.family] or from.device == to.device
        table.insert(from.device == to.device and same or different, { base = from, new = to })
      end
    end
  end
  local all, paired = same, {}
  for _, pair in ipairs(different) do
    if not shares[pair.base.family] then
      all[#all + 1] = pair
    end
  end
  for _, pair in ipairs(all) do
    paired[pair.base], paired[pair.new] = true, true
  end
  for _, dataset in ipairs(lists.concat(base, new)) do
    if not paired[dataset] then
      all[#all + 1] = { [lists.contains(base, dataset) and "base" or "new"] = dataset }
    end
  end
  return all
end

---@param base Row
---@param new Row
---@param family Family
---@return Match
local function judge(base, new, family)
  local match, metric = { base = base, new = new }, family.metric
  if base[metric] and new[metric] then
    match.change = noise.change(base, new, metric)
    local is_better = (match.change.percent > 0) ~= (family.better == "lower")
    match.verdict = match.change.within_noise and "within noise" or is_better and "faster" or "slower"
    match.may_hide = match.change.within_noise and noise.worst_slowdown(noise.gain(base, new, family)) or nil
  elseif results.is_failure(new.status) then
    match.verdict = results.is_failure(base.status) and "still fails" or "now fails"
  else
    match.verdict = new[metric] and "now runs" or base[metric] and "now skipped" or "no result"
  end
  return match
end

---Rows that have a value for the same axes.
---@class Shape
---@field axes string[]
---@field rows Row[]

---@param rows Row[]
---@param axes string[]
---@return Shape[]
local function shapes_of(rows, axes)
  local shapes, by_name = {}, {}
  for _, row in ipairs(rows) do
    local known = {}
    for _, axis in ipairs(axes) do
      known[#known + 1] = row[axis] and axis
    end
    local name = table.concat(known, " ")
    if not by_name[name] then
      by_name[name] = { axes = known, rows = {} }
      shapes[#shapes + 1] = by_name[name]
    end
    table.insert(by_name[name].rows, row)
  end
  return shapes
end

---wavemill's rows from before an axis was added were measured at what is now its default.
---@param row Row
---@param twins Row[] that agree with it on all other axes
---@param family Family
---@return Row[]
local function at_defaults(row, twins, family)
  local backend = families.backend(family, row.backend)
  for _, axis in ipairs(row.platform and twins[2] and family.axes or {}) do
    local default, usual = tostring(backend and backend.defaults[axis.name] or axis.default), {}
    for _, twin in ipairs(row[axis.name] and {} or twins) do
      if twin[axis.name] == default then
        usual[#usual + 1] = twin
      end
    end
    twins = usual[1] and usual or twins
  end
  return twins
end

---@param rows Row[]
---@param others Row[]
---@param family Family
---@return table<Row, Row[]> twins for each row, the others that agree with it wherever both have a value
local function loose_twins(rows, others, family)
  local axes, found = datasets.axes(family), {}
  local other_shapes = shapes_of(others, axes)
  for _, shape in ipairs(shapes_of(rows, axes)) do
    for _, other in ipairs(other_shapes) do
      local shared, by_key = lists.without(shape.axes, lists.without(shape.axes, other.axes)), {}
      for _, twins in ipairs(datasets.group(other.rows, shared)) do
        by_key[datasets.key(twins[1], shared)] = twins
      end
      for _, row in ipairs(shape.rows) do
        found[row] = lists.concat(found[row] or {}, by_key[datasets.key(row, shared)] or {})
      end
    end
  end
  for row, twins in pairs(found) do
    found[row] = at_defaults(row, twins, family)
  end
  return found
end

---Rows match on all axes. Those left over match on the axes that both record.
---@param base Row[]
---@param new Row[]
---@param family Family
---@return table<Row, Row[]> twins among the new rows, for each base row
local function twins_of(base, new, family)
  local axes, by_key, twins, base_left, new_left = datasets.axes(family), {}, {}, {}, {}
  for _, row in ipairs(new) do
    by_key[datasets.key(row, axes)] = row
  end
  local taken = {}
  for _, row in ipairs(base) do
    local twin = by_key[datasets.key(row, axes)]
    twins[row], taken[twin or row] = { twin }, true
    if not twin then
      base_left[#base_left + 1] = row
    end
  end
  for _, row in ipairs(new) do
    if not taken[row] then
      new_left[#new_left + 1] = row
    end
  end
  local backwards = loose_twins(new_left, base_left, family)
  for row, candidates in pairs(loose_twins(base_left, new_left, family)) do
    for _, twin in ipairs(candidates) do
      if lists.contains(backwards[twin], row) then
        twins[row][#twins[row] + 1] = twin
      end
    end
  end
  return twins
end

---@param base Dataset?
---@param new Dataset?
---@return Match[]
---@return string[] unknown the axes that only one row of some match records
function changes.match(base, new)
  local family = assert(base or new).family
  local base_rows, new_rows = base and base.rows or {}, new and new.rows or {}
  local twins, matches, met, is_unknown, unknown = twins_of(base_rows, new_rows, family), {}, {}, {}, {}
  for _, row in ipairs(base_rows) do
    for _, twin in ipairs(twins[row]) do
      matches[#matches + 1], met[twin] = judge(row, twin, family), true
      for _, axis in ipairs(family.axes) do
        is_unknown[axis] = is_unknown[axis] or row[axis.name] ~= twin[axis.name]
      end
    end
    if not twins[row][1] then
      matches[#matches + 1] = { base = row, verdict = "missing" }
    end
  end
  for _, row in ipairs(new_rows) do
    if not met[row] then
      matches[#matches + 1] = { new = row, verdict = "added" }
    end
  end
  for _, axis in ipairs(family.axes) do
    if is_unknown[axis] then
      unknown[#unknown + 1] = axis.name
    end
  end
  return matches, unknown
end

return changes
