-- Writes results/FAMILY.csv from the row store: the newest row of every point, on every device.

local columns = require("model.columns")
local csv = require("core.csv")
local fail = require("core.fail")
local families = require("model.families")
local fs = require("core.fs")
local hardware = require("model.hardware")
local owned = require("core.owned")
local points = require("model.points")
local repeats = require("store.repeats")
local settings = require("core.settings")
local shell = require("core.shell")
local sources = require("model.sources")
local store = require("store.rows")
local text = require("core.text")

local results = {}

---@param status string
---@return boolean
function results.is_failure(status)
  return status ~= "ok" and status ~= "skipped"
end

---A row is stale once its templates have changed or gone. An imported row of a backend that is not
---here, or with no key of ours, stays as it came.
---@param family Family
---@param row Row
---@param point? Point the row's, if it is at hand
---@return boolean
function results.is_stale(family, row, point)
  local backend = families.backend(family, row.backend)
  if not row.template_key or not hardware.HEADERS[row.platform] or not backend and row.imported == "1" then
    return row.stale == "1"
  end
  local needs_point = backend and (type(backend.parts) == "function" or backend.uses or family.uses)
  local case = { family = family, backend = backend, point = point or needs_point and points.of_row(family, row) or {} }
  local found, key = pcall(sources.template_key, case, { platform = row.platform, arch = row.arch })
  if not found and tostring(key):find("interrupted!$") then
    fail.interrupted()
  end
  return not found or key ~= row.template_key
end

---Each axis value as text; a number has its length in front, so that it sorts by size.
---@type table<Value, string>
local sortable = text.memo(function(value)
  return type(value) == "number" and string.char(47 + #tostring(value)) .. value or value
end)

---Names a row's point and device, in a text that sorts as the CSV does.
---@param family Family
---@param row Row
---@param point Point
---@return string
local function place_of(family, row, point)
  local words = { row.gpu_name, row.platform or "" }
  for i, axis in ipairs(family.axes) do
    local value = point[axis.name] or ""
    words[i + 2] = sortable[value]
  end
  return table.concat(words, "\1")
end

---@param family Family
---@return StoredRow[][] series the newest runs of each key, the most recently measured last
local function newest_series(family)
  local all, by_key, ordered = store.list(family), {}, {}
  for _, stored in ipairs(all) do
    by_key[stored.key] = stored.run > 1 and by_key[stored.key] or {}
    table.insert(by_key[stored.key], stored)
  end
  for _, stored in ipairs(all) do
    local series = by_key[stored.key]
    ordered[#ordered + 1] = series[#series] == stored and series or nil
  end
  return ordered
end

---Holds each row only as its line, which keeps a large store small in memory.
---@param family Family
---@param outcomes table<string, Row> gains what a summary needs of each row, by key
---@param is_outdated? fun(row: Row): boolean
---@return string[]? lines nil if there are no rows
local function csv_of(family, outcomes, is_outdated)
  local lines, is_current, encode = {}, {}, csv.encoder(columns.of(family))
  for _, series in ipairs(newest_series(family)) do
    local runs = {}
    for _, stored in ipairs(series) do
      runs[#runs + 1] = store.read(family, stored.file)
    end
    if #runs > 0 then
      local row = repeats.combine(runs, family)
      local point = points.of_row(family, row)
      local place = place_of(family, row, point)
      local stale = results.is_stale(family, row, point) or is_outdated ~= nil and is_outdated(row)
      row.stale, row.imported = stale and "1" or "0", row.imported or "0"
      -- A current row beats a newer stale one, as after an edit that was taken back.
      if not stale or not is_current[place] then
        lines[place], is_current[place] = encode(row), not stale
      end
      outcomes[series[1].key] =
        { status = row.status, reason = row.reason, disturbed = row.disturbed, [family.metric] = row[family.metric] }
    end
  end
  local ordered = { csv.header(columns.of(family)) }
  for i, place in ipairs(text.sorted_keys(lines)) do
    ordered[i + 1] = lines[place]
  end
  return ordered[2] and ordered
end

---@param path string
---@return string? checksum nil if there is no such file
local function checksum_of(path)
  return fs.exists(path) and (shell.capture("cksum <" .. shell.quote(path))) or nil
end

---@param family Family
---@return string path of its CSV
---@return string sums_path of the file that holds the CSV's checksum as wavemill left it
local function paths_of(family)
  return ("%s/results/%s.csv"):format(settings.work, family.name), store.folder(family) .. ".csv-sum"
end

---Fails if the family's CSV would take the place of a file that never was wavemill's.
---@param family Family
function results.check_place(family)
  local path, sums_path = paths_of(family)
  local is_ours = fs.kind(path) == "file" and (fs.exists(sums_path) or (fs.read(path, 4096) or ""):find("template_key"))
  if not is_ours and fs.kind(path) then
    owned.refuse(path, "WORK")
  end
end

---Replaces a CSV, first moving it aside unless it is as wavemill left it.
---@param family Family
---@param lines string[]
local function replace_csv(family, lines)
  local path, sums_path = paths_of(family)
  results.check_place(family)
  local partial = fs.write_partial(path, lines)
  local old, new = checksum_of(path), checksum_of(partial)
  if old and old ~= new and not (fs.read(sums_path) or ""):find(old .. "\n", 1, true) then
    local kept = fs.set_aside(path, ".edited-" .. old:match("%d*"))
    local message = "wavemill: %s is not as wavemill wrote it, and is written anew; yours is kept as %s\n"
    io.stderr:write(message:format(path, kept))
    old = nil
  end
  if old == new then
    os.remove(partial)
  else
    -- Both sums stand while the CSV is replaced, so a kill in between does not look like an edit.
    fs.write(sums_path, ("%s\n%s\n"):format(new, old or ""))
    fs.rename(partial, path)
  end
  fs.write(sums_path, new .. "\n")
end

---@param is_outdated? fun(row: Row): boolean what else makes a row stale
---@return table<string, Row> outcomes the status, reason and metric of every family's rows, by key
function results.write(is_outdated)
  local outcomes = {}
  for _, name in ipairs(families.names()) do
    local family = families.get(name)
    local lines = csv_of(family, outcomes, is_outdated)
    if lines then
      replace_csv(family, lines)
    end
  end
  return outcomes
end

return results
