-- For wavemill.tune: the current rows of the kernel NAME and its winners, as one line of JSON. `make best` follows.

local columns = require("matrix.columns")
local datasets = require("report.analysis.datasets")
local json = require("report.output.json")
local kernel_family = require("kernel.family")
local section_of = require("report.output.best")
local settings = require("core.settings")
local sized = require("kernel.sized")
local targets = require("run.targets")
local views = require("report.analysis.views")
local winners = require("report.analysis.winners")

---@param name string
---@return Dataset? dataset of the device of this platform that was measured last
local function latest_of(name)
  local platform, found, latest = targets.bare().platform, nil, -1
  for _, dataset in ipairs(datasets.of_settings()) do
    for _, row in ipairs(dataset.family.name == name and dataset.rows or {}) do
      local time = row.platform == platform and row.stale ~= "1" and tonumber(row.started_at) or -1
      if time > latest then
        found, latest = dataset, time
      end
    end
  end
  return found
end

---@param dataset Dataset
---@return Row? row the one answer, if there is one problem
local function best_of(dataset)
  local sweeps, timed = sized.sweeps(dataset), {}
  if sweeps[1] then
    return not sweeps[2] and (sized.overall(sweeps[1]) or {}).worst or nil
  end
  for _, row in ipairs(dataset.rows) do
    timed[#timed + 1] = row.ms and row.stale ~= "1" and not row.baseline and row or nil
  end
  local problems = datasets.group(timed, views.of(dataset.family).workload)
  return #problems == 1 and winners.rank(dataset.family, timed)[1] or nil
end

return function()
  local name = kernel_family.name_for(assert(settings.get("NAME")))
  local dataset, rows, places, won = latest_of(name), json.list(), {}, json.list()
  for _, row in ipairs(dataset and dataset.rows or {}) do
    local cells = {}
    for i, column in ipairs(columns.of(assert(dataset).family)) do
      cells[i] = { column, row[column] or "" }
    end
    places[row], rows[#rows + 1] = #rows, row.stale ~= "1" and cells or nil
  end
  local section, found = nil, {}
  if dataset then
    section, found = section_of(dataset)
  end
  for i, winner in ipairs(found) do
    won[i] = places[winner.row]
  end
  local first = dataset and places[best_of(dataset)]
  print(json.encode({ { "family", name }, { "rows", rows }, { "winners", won }, { "best", first } }))
  io.write(section or "")
end
