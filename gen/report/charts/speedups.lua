-- Charts of each backend's speed over one backend's, wherever the two have rows that are like each other.

local datasets = require("report.analysis.datasets")
local fail = require("core.fail")
local families = require("matrix.families")
local lists = require("core.lists")
local noise = require("report.analysis.noise")
local settings = require("core.settings")
local slices = require("report.charts.slices")
local spelling = require("core.spelling")
local views = require("report.analysis.views")

---The cells of a row of ratios that no axis can be named like.
local RATIO, FACTOR = "its ratio", "its interval"

local speedups = {}

---@param row Row of ratios
---@return number? low the ends of its confidence interval, if it has one
---@return number? high
function speedups.interval(row)
  local ratio, factor = tonumber(row[RATIO] or ""), tonumber(row[FACTOR] or "")
  if ratio and factor then
    return ratio / factor, ratio * factor
  end
end

---@param family Family
---@param row Row?
---@return number merit -1 with no figure
local function merit_of(family, row)
  local figure = row and tonumber(row[family.metric] or "")
  return figure and families.merit(family, figure) or -1
end

---@param dataset Dataset
---@return Row[] current the rows that were run
---@return Row[] fastest of those, each backend's under each set of conditions
local function contenders(dataset)
  local family, current, fastest = dataset.family, {}, {}
  for _, row in ipairs(dataset.rows) do
    if row.stale ~= "1" and row.status ~= "skipped" then
      current[#current + 1] = row
    end
  end
  local axes = datasets.varying(current, lists.concat(views.like(family), { "backend" }))
  for i, rows in ipairs(datasets.group(current, axes)) do
    for _, row in ipairs(rows) do
      fastest[i] = fastest[i] and merit_of(family, fastest[i]) >= merit_of(family, row) and fastest[i] or row
    end
  end
  return current, fastest
end

---@param family Family
---@param fastest Row[]
---@param backend string
---@return Row[][] pairs another backend's row, and the like row of this one
local function pairs_with(family, fastest, backend)
  local references, bases, found = views.of(family).references, {}, {}
  local axes = datasets.varying(fastest, lists.without(views.like(family), references[backend] or {}))
  for _, row in ipairs(fastest) do
    local merit = row.backend == backend and merit_of(family, row) or 0
    if merit > 0 and merit < math.huge and merit > merit_of(family, bases[datasets.key(row, axes)]) then
      bases[datasets.key(row, axes)] = row
    end
  end
  for _, row in ipairs(next(bases) and fastest or {}) do
    local base = row.backend ~= backend and not references[row.backend] and bases[datasets.key(row, axes)]
    if base and merit_of(family, row) < math.huge then
      found[#found + 1] = { row, base }
    end
  end
  return found
end

---The pairs with the backend that is wanted, or else with the family's usual one, or else with the one that
---has the most.
---@param family Family
---@param fastest Row[]
---@param wanted string[] backends, or their names for a reader
---@param used table<string, boolean> gains those that the rows can be held against
---@return Row[][]
local function pairs_of(family, fastest, wanted, used)
  local view, chosen, best_rank = views.of(family), {}, 0
  for _, rows in ipairs(datasets.group(fastest, { "backend" })) do
    local backend = rows[1].backend
    local found = pairs_with(family, fastest, backend)
    local is_usual = backend == view.baseline or view.is_baseline and view.is_baseline(rows[1])
    local rank = is_usual and #fastest + 1 or view.references[backend] and 0 or #found
    for i, name in ipairs(found[1] and wanted or {}) do
      if name == backend or name:lower() == views.name(family, rows[1]):lower() then
        used[name], rank = true, #fastest + 2 + #wanted - i
      end
    end
    if found[1] and rank > best_rank then
      chosen, best_rank = found, rank
    end
  end
  return chosen
end

---@param family Family
---@param current Row[]
---@return string[] axes that are ways to do the job, and over which the fastest row is picked
local function tuned_axes(family, current)
  local ways, tuned = datasets.axes(family, views.like(family), { "backend" }), {}
  local by_backend = datasets.group(current, { "backend" })
  for _, axis in ipairs(datasets.varying(current, ways)) do
    local varies = not lists.contains(views.of(family).variants, axis)
    for _, rows in ipairs(by_backend) do
      varies = varies or datasets.varying(rows, { axis })[1] ~= nil
    end
    if varies then
      tuned[#tuned + 1] = axis
    end
  end
  return tuned
end

---@param family Family
---@param pair Row[]
---@param columns string[] to take over
---@return Row
local function ratio_row(family, pair, columns)
  local row, base, copy = pair[1], pair[2], {}
  for _, column in ipairs(columns) do
    copy[column] = row[column]
  end
  if row[family.metric] then
    local factor, is_sampled = noise.interval(row, base, views.of(family).needs_placements)
    copy[RATIO] = tostring(merit_of(family, row) / merit_of(family, base))
    copy[FACTOR] = is_sampled and tostring(factor) or nil
  end
  copy.disturbed = row.disturbed or base.disturbed
  return setmetatable(copy, { __index = function(_, column)
    return not family.axis[column] and row[column] or nil
  end })
end

---The family's charts along what like rows share, and one for the rows that none of those shows.
---@param family Family
---@param base Row
---@return ChartKind[]
local function kinds_of(family, base)
  local kinds, title = {}, "speed-up over " .. views.label(family, base)
  for _, kind in ipairs(lists.concat(views.of(family).charts, views.of(family).ratio_charts)) do
    if lists.contains(views.like(family), kind.x) and kind.style ~= "heat" and not kind.value then
      local name = "speedup-" .. kind.name
      kinds[#kinds + 1] = { name = name, style = kind.style, x = kind.x, with = kind.with, pick = kind.pick }
    end
  end
  kinds[#kinds + 1] = { name = "speedup", style = "bars", measures = { { label = "", column = RATIO } }, always = true }
  local unit = setmetatable({ [RATIO] = "1" }, { __index = base })
  for _, kind in ipairs(kinds) do
    kind.title, kind.value_title, kind.baseline = title, "Speed-up over " .. views.name(family, base), unit
    function kind.value(row)
      return tonumber(row[RATIO] or "")
    end
  end
  return kinds
end

---@param dataset Dataset
---@param wanted string[]
---@param used table<string, boolean>
---@return Slice[] list in which the kinds take turns
local function of_dataset(dataset, wanted, used)
  local family, rows = dataset.family, {}
  local current, fastest = contenders(dataset)
  local found = pairs_of(family, fastest, wanted, used)
  if not found[1] then
    return {}
  end
  local tuned = tuned_axes(family, current)
  local kept = datasets.axes(family, tuned)
  for i, pair in ipairs(found) do
    rows[i] = ratio_row(family, pair, kept)
  end
  local ratios = { family = family, device = dataset.device, is_cpu = dataset.is_cpu, rows = rows, wrong = {} }
  local charted, list = slices.of_dataset(ratios, kinds_of(family, found[1][2])), {}
  local remark = tuned[1] and "each backend at its fastest " .. table.concat(tuned, ", "):gsub("_", " ")
  for turn = 1, #rows do
    for _, own in ipairs(charted) do
      if own[turn] then
        list[#list + 1], own[turn].remarks = own[turn], { remark }
      end
    end
  end
  return list
end

---@param all Dataset[]
---@return table<Dataset, Slice[]>
function speedups.slices(all)
  local wanted, used, charted, known = {}, {}, {}, {}
  for name in (settings.get("BASELINE") or ""):gmatch("[^,]+") do
    wanted[#wanted + 1] = name:match("^%s*(.-)%s*$")
  end
  for _, dataset in ipairs(all) do
    charted[dataset] = of_dataset(dataset, wanted, used)
    for _, row in ipairs(wanted[1] and dataset.rows or {}) do
      known[row.backend], known[views.name(dataset.family, row)] = true, true
    end
  end
  for _, name in ipairs(wanted) do
    if not used[name] and known[name] then
      fail.with("BASELINE=%s has no current result under the same conditions as another backend", name)
    elseif not used[name] then
      local hint = spelling.suggest(name, lists.sorted_keys(known))
      fail.with('BASELINE names no backend "%s" of these rows; %s', name, hint)
    end
  end
  return charted
end

return speedups
