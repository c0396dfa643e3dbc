-- The chart of a search, in any family: the best result so far against the points tried.

local datasets = require("report.analysis.datasets")
local families = require("matrix.families")
local slices = require("report.charts.slices")
local views = require("report.analysis.views")

---@param dataset Dataset
---@param rows Row[] of one search
---@param suffix string
---@return Slice?
local function of_search(dataset, rows, suffix)
  local family, marks, best, most = dataset.family, {}, nil, 0
  table.sort(rows, function(a, b)
    return tonumber(a.trial) < tonumber(b.trial)
  end)
  for _, row in ipairs(rows) do
    local figure = tonumber(row[family.metric] or "")
    if figure and families.merit(family, figure) > most then
      best, most = row, families.merit(family, figure)
    end
    marks[#marks + 1] = best
      and { backend = "best so far", trial = row.trial, status = "ok", [family.metric] = best[family.metric] }
  end
  local kind = { name = "search" .. suffix, title = "search", style = "lines", x = "trial", x_title = "Points tried" }
  local place = best and datasets.words(best, datasets.varying(rows, datasets.axes(family)))
  local found = best and views.marked(family, best, "best at " .. place)
  return best and slices.of_summaries(dataset, kind, marks, { rows[1].search, found })
end

---@param dataset Dataset
---@return Slice[]
return function(dataset)
  local tried, list = {}, {}
  for _, row in ipairs(dataset.family.axis.search and {} or dataset.rows) do
    if row.search and tonumber(row.trial or "") and row.stale ~= "1" then
      tried[#tried + 1] = row
    end
  end
  for i, rows in ipairs(datasets.group(tried, { "search" })) do
    list[#list + 1] = of_search(dataset, rows, i > 1 and "-" .. i or "")
  end
  return list
end
