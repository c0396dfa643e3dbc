-- make import

local all_columns = require("model.columns")
local fail = require("core.fail")
local hash = require("core.hash")
local points = require("model.points")
local result_file = require("store.result_file")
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
  -- Rows without a date count as measured now, in the file's order.
  local now, columns = store.now(), all_columns.of(family)
  for n, row in ipairs(file.rows) do
    local key = fingerprint(family, row)
    if not known[key] then
      -- Under a key of its own, it never stands in for a measurement on this machine.
      local time = math.min(tonumber(row.started_at or "") or math.huge, now + n * 1e-6)
      store.add(family, to_store(family, row, columns), key, time)
      known[key], added = true, added + 1
    end
  end
  results.write()
  print(("imported %s, %d already present"):format(text.count(added, family.name .. " row"), #file.rows - added))
  local strangers = {}
  for _, row in ipairs(file.rows) do
    strangers[row.backend] = not text.contains(family.axis.backend.choices, row.backend) or nil
  end
  if next(strangers) then
    print("backends that have no template here: " .. table.concat(text.sorted_keys(strangers), ", "))
  end
  if #file.unknown > 0 then
    print("unknown for these rows: " .. table.concat(file.unknown, ", "))
  end
end
