-- Decides which charts to draw, and which rows each one shows.

local datasets = require("report.analysis.datasets")
local families = require("matrix.families")
local lists = require("core.lists")
local views = require("report.analysis.views")

---The rows of one chart. They agree in every axis but its x, its y, the backend and the variants.
---@class Slice
---@field family Family
---@field kind ChartKind
---@field device? string nil for a chart across devices
---@field rows Row[]
---@field fixed string[] the axes that are held fixed
---@field named_by string[] those of them that tell it from other charts of its kind
---@field about? string[] its subtitle, where its rows are summaries
---@field remarks? string[] more for its subtitle
---@field references Row[] all the device's reference rows
---@field cells integer how many places it fills along x and y
---@field peak number
---@field total number of its figures' merits

local slices = {}

---@param family Family
---@param kind ChartKind
---@param row Row
---@return number? figure for a kind with measures, the first of them
function slices.figure(family, kind, row)
  if kind.measures then
    return tonumber(row[kind.measures[1].column] or "")
  elseif kind.value then
    return row[family.metric] and kind.value(row)
  end
  return tonumber(row[family.metric] or "")
end

---@param slice Slice
---@param figure number
---@return number merit higher for a better figure
function slices.merit(slice, figure)
  return (slice.kind.measures or slice.kind.value) and figure or families.merit(slice.family, figure)
end

---@param family Family
---@param kind ChartKind
---@return string[]
local function fixed_axes(family, kind)
  if kind.style == "heat" then
    return datasets.axes(family, { kind.x, kind.y })
  end
  return datasets.axes(family, { "backend", kind.x }, kind.with or {}, views.of(family).variants)
end

---@param slice Slice
---@return boolean wanted whether it has something to show
---@return boolean spreads whether some backend has more than one place along each of its axes
local function measure(slice)
  local kind, first_rows, cells = slice.kind, {}, {}
  local wanted, has_figure, along_x, along_y = false, false, false, not kind.y
  for _, row in ipairs(slice.rows) do
    local cell = kind.y and row[kind.x] .. "\0" .. row[kind.y] or row[kind.x] or ""
    local figure = slices.figure(slice.family, kind, row)
    local first = first_rows[row.backend] or row
    along_x, along_y = along_x or row[kind.x] ~= first[kind.x], along_y or row[kind.y] ~= first[kind.y]
    slice.cells = slice.cells + (cells[cell] and 0 or 1)
    first_rows[row.backend], cells[cell] = first, true
    if figure then
      slice.total = slice.total + slices.merit(slice, figure)
      slice.peak, has_figure = figure > slice.peak and figure or slice.peak, true
    end
    wanted = wanted or not kind.needs or figure ~= nil and kind.needs(row)
  end
  local spreads = along_x and along_y or not kind.x and not kind.always
  return wanted and (has_figure or kind.always == true), spreads
end

---@param rows Row[]
---@param x string
---@return Row[] rows of the backends that were measured at more than one x
local function without_lone_points(rows, x)
  local kept = {}
  for _, own in ipairs(datasets.group(rows, { "backend" })) do
    table.move(own, 1, datasets.varying(own, { x })[1] and #own or 0, #kept + 1, kept)
  end
  return kept
end

---@param a Slice
---@param b Slice
---@return boolean
local function is_preferred(a, b)
  if a.cells ~= b.cells then
    return a.cells > b.cells
  end
  for _, axis in ipairs(lists.sorted_keys(a.kind.pick)) do
    local rule, x, y = a.kind.pick[axis], tonumber(a.rows[1][axis] or "") or 0, tonumber(b.rows[1][axis] or "") or 0
    if rule ~= "fastest" and x ~= y then
      return (x > y) == (rule == "largest")
    end
  end
  return a.total > b.total
end

---@param list Slice[] of one kind
---@return Slice[]
local function picked(list)
  if not list[1] or not list[1].kind.pick then
    return list
  end
  local axes, chosen, place = lists.without(list[1].fixed, lists.sorted_keys(list[1].kind.pick)), {}, {}
  for _, slice in ipairs(list) do
    local key = datasets.key(slice.rows[1], axes)
    place[key] = place[key] or #chosen + 1
    if not chosen[place[key]] or is_preferred(slice, chosen[place[key]]) then
      chosen[place[key]] = slice
    end
  end
  return chosen
end

---@class Pool the rows that charts are cut from
---@field family Family
---@field device? string
---@field rows Row[]
---@field references Row[]
---@field varying string[]

---@param pool Pool
---@param kind ChartKind
---@return Slice[] spread
---@return Slice[] single those with one place along x
local function cut(pool, kind)
  local family, rows, spread, single = pool.family, {}, {}, {}
  for _, axis in ipairs(kind.always and {} or { kind.x, kind.y }) do
    if not lists.contains(pool.varying, axis) then
      return {}, {}
    end
  end
  local x, y, column = kind.x, kind.y, kind.measures and kind.measures[1].column or family.metric
  for _, row in ipairs(pool.rows) do
    if (not x or row[x]) and (not y or row[y]) and (row[column] or row.status ~= "ok") then
      rows[#rows + 1] = row
    end
  end
  local fixed = fixed_axes(family, kind)
  local keys = lists.without(fixed, lists.without(fixed, pool.varying))
  -- A heat map has no lines to keep stale rows apart by.
  for _, group in ipairs(datasets.group(rows, lists.concat(keys, { kind.y and "stale" }))) do
    local slice = { family = family, kind = kind, device = pool.device, fixed = fixed }
    slice.rows = x and kind.style == "lines" and not kind.always and without_lone_points(group, x) or group
    slice.references, slice.cells, slice.peak, slice.total = pool.references, 0, 0, 0
    local wanted, spreads = measure(slice)
    if wanted then
      table.insert(spreads and spread or single, slice)
    end
  end
  return spread, kind.always and single or {}
end

---@param list Slice[] of one kind
---@return Slice[] list the fullest first
local function ranked_by_fullness(list)
  local firsts, order = {}, {}
  for i, slice in ipairs(list) do
    firsts[i], order[slice] = slice.rows[1], i
  end
  local named_by = datasets.varying(firsts, list[1] and list[1].fixed or {})
  for _, slice in ipairs(list) do
    slice.named_by = named_by
  end
  table.sort(list, function(a, b)
    return #a.rows > #b.rows or #a.rows == #b.rows and order[a] < order[b]
  end)
  return list
end

---@param pool Pool
---@param kinds ChartKind[]
---@return Slice[][] by_kind one for each kind
local function slices_of(pool, kinds)
  local spread, single, shown, by_kind = {}, {}, {}, {}
  for i, kind in ipairs(kinds) do
    spread[i], single[i] = cut(pool, kind)
    for _, slice in ipairs(kind.x and (kind.baseline or not kind.value) and spread[i] or {}) do
      for _, row in ipairs(slice.rows) do
        shown[row] = true
      end
    end
  end
  for i in ipairs(kinds) do
    for _, slice in ipairs(single[i]) do
      local has_more = false
      for _, row in ipairs(slice.rows) do
        has_more, shown[row] = has_more or not shown[row], true
      end
      if has_more then
        spread[i][#spread[i] + 1] = slice
      end
    end
    by_kind[i] = ranked_by_fullness(picked(spread[i]))
  end
  return by_kind
end

---@param family Family
---@param device string?
---@param all Row[]
---@return Pool
local function pool_of(family, device, all)
  local rows, references, is_reference = {}, {}, views.of(family).references
  for _, row in ipairs(all) do
    if row.status ~= "skipped" then
      table.insert(is_reference[row.backend] and references or rows, row)
    end
  end
  if #rows == 0 then
    rows, references = references, rows
  end
  local varying = datasets.varying(rows, lists.concat(datasets.axes(family), { "device" }))
  return { family = family, device = device, rows = rows, references = references, varying = varying }
end

---@param dataset Dataset
---@param kinds ChartKind[]
---@return Slice[][] by_kind one for each kind, the fullest first
function slices.of_dataset(dataset, kinds)
  return slices_of(pool_of(dataset.family, dataset.device, dataset.rows), kinds)
end

---@param dataset Dataset
---@param kind ChartKind
---@param rows Row[]
---@param about string[]
---@return Slice
function slices.of_summaries(dataset, kind, rows, about)
  local slice = { family = dataset.family, kind = kind, device = dataset.device, rows = rows, about = about }
  slice.fixed, slice.named_by, slice.references, slice.peak = {}, {}, {}, 0
  for _, row in ipairs(kind.value and rows or {}) do
    slice.peak = math.max(slice.peak, row[dataset.family.metric] and kind.value(row) or 0)
  end
  return slice
end

---The same points on several devices. No chart mixes cpu rows with a GPU's.
---@param all Dataset[]
---@return Slice[][]
function slices.across_devices(all)
  local rows, groups, by_kind = {}, {}, {}
  for _, dataset in ipairs(all) do
    local key = dataset.family.name .. tostring(dataset.is_cpu)
    if not rows[key] then
      rows[key], groups[#groups + 1] = {}, { key = key, family = dataset.family }
    end
    table.move(dataset.rows, 1, #dataset.rows, #rows[key] + 1, rows[key])
  end
  for _, group in ipairs(groups) do
    local pool = pool_of(group.family, nil, rows[group.key])
    local kind = { name = "devices", title = "across devices", style = "bars", x = "device" }
    kind.pick, pool.references = views.of(group.family).across_devices, {}
    by_kind = lists.concat(by_kind, slices_of(pool, { kind }))
  end
  return by_kind
end

---The lists take turns to add their next chart, until the limit.
---@param by_kind Slice[][]
---@param limit integer
---@return Slice[] chosen in the order of the by_kind
---@return integer left_out
function slices.choose(by_kind, limit)
  local total, taken, count = 0, {}, 0
  for _, list in ipairs(by_kind) do
    total = total + #list
  end
  for turn = 1, math.min(limit, total) do
    for _, list in ipairs(by_kind) do
      if list[turn] and count < limit then
        taken[list], count = turn, count + 1
      end
    end
  end
  local chosen = {}
  for _, list in ipairs(by_kind) do
    table.move(list, 1, taken[list] or 0, #chosen + 1, chosen)
  end
  return chosen, total - count
end

return slices
