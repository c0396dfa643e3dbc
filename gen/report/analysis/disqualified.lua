-- What a wrong row says about the other rows of its backend, even those that passed their own checks.

local datasets = require("report.analysis.datasets")
local families = require("matrix.families")
local lists = require("core.lists")
local text = require("core.text")
local views = require("report.analysis.views")

local disqualified = {}

---A backend that promises less is judged by less, so the caveat counts.
---@param family Family
---@param row Row
---@return string key that is equal for rows of the same kernels
local function build_of(family, row)
  local columns = { "template_key", "compiler", "flags" }
  for _, axis in ipairs(family.axes) do
    if axis.compiled == true then
      columns[#columns + 1] = axis.name
    end
  end
  return views.marked(family, row, datasets.key(row, columns))
end

---@param dataset Dataset
---@return table<Row, boolean> rows that have a figure, from a build that was wrong at another point
function disqualified.rows(dataset)
  local family, builds, rows = dataset.family, {}, {}
  for _, row in ipairs(views.of(family).fails_by_workload and {} or dataset.wrong) do
    builds[build_of(family, row)] = true
  end
  for _, row in ipairs(next(builds) and dataset.rows or {}) do
    rows[row] = row.stale ~= "1" and row[family.metric] and builds[build_of(family, row)]
  end
  return rows
end

---@param dataset Dataset
---@return table<Row, string> rows that would win but for a check that they await, and which check that is
function disqualified.waiting(dataset)
  local family, timed, waiting = dataset.family, {}, {}
  for _, row in ipairs(family.awaits and dataset.rows or {}) do
    timed[#timed + 1] = row.stale ~= "1" and row[family.metric] and row or nil
  end
  for _, rivals in ipairs(datasets.group(timed, views.of(family).workload)) do
    local best = -math.huge
    for _, row in ipairs(rivals) do
      best = family.awaits(row) and best or math.max(best, families.merit(family, tonumber(row[family.metric]) or 0))
    end
    for _, row in ipairs(rivals) do
      waiting[row] = families.merit(family, tonumber(row[family.metric]) or 0) >= best and family.awaits(row) or nil
    end
  end
  return waiting
end

---@param family Family
---@param row Row
---@return string key that is equal for rows of one version of a backend
local function code_of(family, row)
  return views.marked(family, row, datasets.key(row, { "backend", "template_key" }))
end

---@type table<Dataset, table<string, integer>>
local wrong_points = lists.memo(function(dataset)
  local counts, columns = {}, datasets.axes(dataset.family)
  for _, twins in ipairs(datasets.group(dataset.wrong, lists.concat(columns, { "template_key" }))) do
    local code = code_of(dataset.family, twins[1])
    counts[code] = (counts[code] or 0) + 1
  end
  return counts
end)

---@param dataset Dataset
---@param row Row
---@return string? note if the row's code was wrong at some point
function disqualified.note(dataset, row)
  local count = wrong_points[dataset][code_of(dataset.family, row)]
  return count and "it was wrong at " .. text.count(count, "point")
end

---@param all Dataset[]
---@return string[] remarks on the rows that ran, but cannot win
function disqualified.remarks(all)
  local count, backends, remarks = 0, {}, {}
  for _, dataset in ipairs(all) do
    for row in pairs(disqualified.rows(dataset)) do
      count, backends[row.backend] = count + 1, true
    end
    local waiting, check = 0, nil
    for _, awaited in pairs(disqualified.waiting(dataset)) do
      waiting, check = waiting + 1, awaited
    end
    if check then
      local remark = "%s of %s cannot win: %s; `make matrix RETRY=1`, with the same MATRIX and ONLY, does that"
      remarks[#remarks + 1] = remark:format(text.count(waiting, "point"), dataset.family.name, check)
    end
    for _, rows in ipairs(datasets.group(dataset.rows, { "status", "reason" })) do
      if rows[1].status == datasets.UNCHECKED then
        local points = text.count(#rows, "point")
        remarks[#remarks + 1] = ("%s of %s cannot win: %s"):format(points, dataset.family.name, rows[1].reason)
      end
    end
  end
  if count > 0 then
    local remark = "%s of %s cannot win, since the same build was wrong at another point"
    remarks[#remarks + 1] = remark:format(text.count(count, "row"), table.concat(lists.sorted_keys(backends), ", "))
  end
  return remarks
end

return disqualified
