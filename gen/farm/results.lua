-- Writes results/FAMILY.csv from the row store: the newest row of every point, on every device.

local csv = require("core.csv")
local families = require("farm.families")
local fs = require("core.fs")
local platforms = require("farm.platforms")
local points = require("farm.points")
local settings = require("core.settings")
local sources = require("farm.sources")
local store = require("farm.store")
local text = require("core.text")

local COMMON_COLUMNS = {
  "platform", "status", "reason", "spread_pct", "samples", "started_at", "stale",
  "key", "template_key", "source", "compiler", "flags", "driver", "arch", "wave_size", "device_id", "commit",
}

local results = {}

---@param family Family
---@return string[]
function results.columns(family)
  local axes, columns = {}, {}
  for i, axis in ipairs(family.axes) do
    axes[i] = axis.name
  end
  for _, column in ipairs(text.concat(family.leading_columns, axes, family.columns, COMMON_COLUMNS)) do
    if not text.contains(columns, column) then
      columns[#columns + 1] = column
    end
  end
  return columns
end

---A row is stale once its templates have changed or gone. One measured elsewhere has no key of ours.
---@param family Family
---@param row Row
---@param point Point
---@return boolean
local function is_stale(family, row, point)
  if not row.template_key or not platforms.all[row.platform] then
    return row.stale == "1"
  end
  local backend = families.backend(family, row.backend)
  local found, key = pcall(sources.template_key, family, backend, point, row.platform)
  return not found or key ~= row.template_key
end

---@class Candidate
---@field row Row
---@field point Point
---@field time number

---@param family Family
---@return fun(a: Candidate, b: Candidate): boolean
local function csv_order(family)
  return function(a, b)
    for _, column in ipairs({ "gpu_name", "platform" }) do
      if a.row[column] ~= b.row[column] then
        return (a.row[column] or "") < (b.row[column] or "")
      end
    end
    for _, axis in ipairs(family.axes) do
      local x, y = a.point[axis.name], b.point[axis.name]
      if x ~= y then
        if type(x) ~= type(y) then
          return type(x) < type(y)
        end
        return x < y
      end
    end
    return false
  end
end

---@param family Family
---@return Row[]
function results.current_rows(family)
  local chosen, candidates = {}, {}
  for _, file in ipairs(select(2, store.index(family))) do
    local row = store.read(family, file)
    if row then
      local point = points.of_row(family, row)
      local identity = table.concat({ row.gpu_name, row.platform or "", points.tuple(family, point) }, "\0")
      local time, rival = tonumber(row.started_at) or 0, chosen[identity]
      row.stale = is_stale(family, row, point) and "1" or "0"
      -- A current row beats a newer stale one, as after an edit that was taken back.
      if not rival or row.stale < rival.row.stale or row.stale == rival.row.stale and time > rival.time then
        chosen[identity] = { row = row, point = point, time = time }
      end
    else
      io.stderr:write(("wavemill: ignoring the damaged row %s/%s\n"):format(store.folder(family), file))
    end
  end
  for _, candidate in pairs(chosen) do
    candidates[#candidates + 1] = candidate
  end
  table.sort(candidates, csv_order(family))
  local rows = {}
  for i, candidate in ipairs(candidates) do
    rows[i] = candidate.row
  end
  return rows
end

---@return table<string, Row> rows of all families, by key
function results.write()
  local by_key = {}
  for _, name in ipairs(families.names()) do
    local family = families.get(name)
    local rows = results.current_rows(family)
    if #rows > 0 then
      fs.write(("%s/results/%s.csv"):format(settings.work, name), csv.encode(results.columns(family), rows))
    end
    for _, row in ipairs(rows) do
      by_key[row.key] = row
    end
  end
  return by_key
end

return results
