-- make import

local all_columns = require("matrix.columns")
local datasets = require("report.analysis.datasets")
local fail = require("core.fail")
local hash = require("core.hash")
local lists = require("core.lists")
local points = require("matrix.points")
local repeats = require("store.repeats")
local result_file = require("import.result_file")
local results = require("store.results")
local settings = require("core.settings")
local store = require("store.rows")
local text = require("core.text")

---Names a measurement by what survives a trip through a spreadsheet.
---@param family Family
---@param row Row
---@return string
local function fingerprint(family, row)
  local second = math.floor(tonumber(row.started_at or "") or 0)
  local figure = ("%.6g"):format(tonumber(row[family.metric] or "") or -1)
  local point = points.tuple(family, points.of_row(family, row))
  return hash(row.gpu_name, row.platform or "", point, row.status, tostring(second), figure)
end

---@param family Family
---@param row Row
---@param columns string[]
---@return Row
local function to_store(family, row, columns)
  local kept = {}
  for _, column in ipairs(columns) do
    kept[column] = row[column] or family.axis[column] and family.axis[column].absent
  end
  kept.imported = "1"
  return kept
end

---Stores the repeats of one point as its runs, unless the store has them all.
---@param family Family
---@param runs Row[] oldest first
---@param known table<string, boolean> the fingerprints of the stored rows
---@param now number for rows that have no date, or one in the future
---@return integer added
local function add_series(family, runs, known, now)
  local prints, added = {}, 0
  for i, row in ipairs(runs) do
    prints[i] = fingerprint(family, row)
    added = added + (known[prints[i]] and 0 or 1)
  end
  -- Under a key of its own, it never stands in for a measurement on this machine.
  local key, time, columns = runs[2] and hash(table.concat(prints)) or prints[1], -1.0, all_columns.of(family)
  for run, row in ipairs(added > 0 and runs or {}) do
    time = math.max(math.min(tonumber(row.started_at or "") or now, now), time + 2e-6)
    store.add(family, to_store(family, row, columns), key, time, run)
  end
  return added
end

return function()
  local given = settings.get("FILE") or fail.with("name the file: make import FILE=queue.csv")
  local file = result_file.read(settings.find(given), given)
  local family, known, added = file.family, {}, 0
  if #file.rows == 0 then
    fail.with("%s has a header but no rows", given)
  end
  results.check_place(family)
  for _, stored in ipairs(store.list(family)) do
    local row = store.read(family, stored.file)
    known[row and fingerprint(family, row) or ""] = true
  end
  local now, repeated = store.now(), 0
  for _, twins in ipairs(datasets.group(file.rows, lists.concat({ "gpu_name", "platform" }, datasets.axes(family)))) do
    for i, runs in ipairs(repeats.series(twins, family)) do
      added, repeated = added + add_series(family, runs, known, now + i * 1e-4), repeated + (runs[2] and 1 or 0)
    end
  end
  results.write()
  print(("imported %s, %d already present"):format(text.count(added, family.name .. " row"), #file.rows - added))
  if repeated > 0 then
    print(("repeated rows are shown as their median: %s"):format(text.count(repeated, "point")))
  end
  local strangers, backend = {}, family.axis.backend
  for _, row in ipairs(file.rows) do
    strangers[row.backend] = not backend.text and not lists.contains(backend.choices, row.backend) or nil
  end
  if next(strangers) then
    print("backends that have no template here: " .. table.concat(lists.sorted_keys(strangers), ", "))
  end
  if #file.unknown > 0 then
    print("unknown for these rows: " .. table.concat(file.unknown, ", "))
  end
end
