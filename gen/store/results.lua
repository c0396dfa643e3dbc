-- Writes results/FAMILY.csv from the row store: one row for every point, on every device.

local choice = require("store.choice")
local columns = require("matrix.columns")
local csv = require("store.csv")
local families = require("matrix.families")
local fs = require("core.fs")
local lists = require("core.lists")
local owned = require("core.owned")
local points = require("matrix.points")
local settings = require("core.settings")
local shell = require("core.shell")
local store = require("store.rows")
local trials = require("store.trials")
local verdicts = require("store.verdicts")

local results = {}

---@param status string
---@return boolean
function results.is_failure(status)
  return status ~= "ok" and status ~= "skipped"
end

results.is_stale = choice.is_stale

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

---Lets each family judge its rows against each other, and stores the verdicts.
---@param present Present
---@return table<string, string> complaints by key
function results.judge(present)
  local complaints = {}
  for _, family in ipairs(families.all()) do
    if family.judge then
      local rows, standings = choice.current(family, present)
      local cells, said = family.judge(rows)
      for _, row in ipairs(rows) do
        verdicts.pass(family, standings[row], "compared", cells[row] or {})
        complaints[standings[row].key] = said[row]
      end
    end
  end
  return complaints
end

---@param present? Present its rows come first; without it, the last run's do
---@return table<string, Row> outcomes the status, reason and metric of every family's rows, by key
function results.write(present)
  local outcomes = {}
  for _, family in ipairs(families.all()) do
    local encode, metric = csv.encoder(columns.of(family)), family.metric
    local tried = trials.read(family)
    local lines = choice.lines(family, present or { keys = {}, setups = {} }, function(row, key)
      outcomes[key] = { status = row.status, reason = row.reason, disturbed = row.disturbed, [metric] = row[metric] }
      if family.objection then
        outcomes[key].objection, outcomes[key].may_stand_alone = family.objection(row)
        if family.awaits(row) then
          outcomes[key].objection, outcomes[key].may_stand_alone = family.awaits(row), false
        end
        outcomes[key].problem = points.tuple(family, row, function(axis)
          return lists.contains(family.grouped_by, axis.name)
        end)
      end
      for column, cell in pairs(tried[key] or {}) do
        row[column] = row[column] or cell
      end
      return encode(row)
    end)
    if lines[1] then
      table.insert(lines, 1, csv.header(columns.of(family)))
      replace_csv(family, lines)
    end
  end
  return outcomes
end

return results
