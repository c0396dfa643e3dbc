-- Chooses the row that stands for each point and device, among all that the store holds.

local fail = require("core.fail")
local families = require("matrix.families")
local hardware = require("matrix.hardware")
local hash = require("core.hash")
local lists = require("core.lists")
local points = require("matrix.points")
local repeats = require("store.repeats")
local shown = require("store.shown")
local sources = require("codegen.sources")
local stamps = require("store.stamps")
local store = require("store.rows")
local text = require("core.text")
local verdicts = require("store.verdicts")

---The configuration of the run that is writing the CSVs.
---@class Present
---@field keys table<string, boolean> of its points
---@field setups table<string, boolean> keys of its compiler, flags, driver and RUN_UNDER
---@field compiler? string only that compiler's rows can be held against this host's system headers

local choice = {}

---A row is stale once its templates have changed or gone. An imported row of a backend that is not
---here, or with no key of ours, stays as it came.
---@param family Family
---@param row Row
---@param point? Point the row's, if it is at hand
---@return boolean
function choice.is_stale(family, row, point)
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

---@param row Row
---@param present Present
---@return boolean changed whether a file that its kernel or its runner was built from has changed
local function inputs_have_changed(row, present)
  return row.inputs ~= nil and stamps.have_changed_here(row.inputs)
    or row.reads ~= nil and row.compiler == present.compiler and stamps.have_changed(row.reads)
end

---@param family Family
---@param row Row
---@param fingerprint string? as it was when the row was measured here
---@return boolean changed whether its block or its input file has changed
local function is_outdated(family, row, fingerprint)
  if (fingerprint or "") == "" then
    return false
  elseif family.is_outdated then
    return family.is_outdated(row, fingerprint --[[@as string]])
  end
  local backend = family.fingerprint and families.backend(family, row.backend)
  local known, present = pcall(family.fingerprint, backend and points.of_row(family, row), backend)
  return known and present ~= nil and hash(present) ~= fingerprint
end

---Each axis value as text; a number has its length in front, so that it sorts by size.
---@type table<Value, string>
local sortable = lists.memo(function(value)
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
---@param standing Standing
---@return Row? row nil if its files are damaged
local function row_of(family, standing)
  local runs = {}
  for _, stored in ipairs(standing.wrong and { standing.wrong } or standing.runs) do
    runs[#runs + 1] = store.read(family, stored.file)
  end
  local row = runs[1] and repeats.combine(runs, family)
  if row and standing.passed > 0 then
    row.reason = ("%s (intermittent: %s passed)"):format(row.reason, text.count(standing.passed, "other run"))
  elseif row and standing.was_cleared and row.status == "ok" then
    row.reason = "an earlier run was wrong, which CLEAR_WRONG=1 has cleared"
  end
  return row
end

---The higher rank is shown, and of equal ranks the newer row. Each reason outweighs all that follow it.
---@param row Row
---@param standing Standing
---@param present Present
---@param before Shown
---@return integer
local function rank_of(row, standing, present, before)
  local is_local = row.imported ~= "1"
  return (present.keys[standing.key] and 16 or 0)
    + (row.stale == "0" and 8 or 0)
    + (is_local and 4 or 0)
    + (present.setups[row.setup] and 2 or 0)
    + (is_local and (before.stamps[row.key] or standing.time > before.time) and 1 or 0)
end

---Calls `take` with the row of every key, and says whether it is the best of its place so far.
---@param family Family
---@param present Present
---@param take fun(row: Row, standing: Standing, place: string, is_best: boolean)
---@return number newest the time of the newest row that was measured here
local function choose(family, present, take)
  local ranks, before, newest = {}, shown.read(family), 0
  for _, standing in ipairs(store.standings(family)) do
    local row = row_of(family, standing)
    if row then
      local point = points.of_row(family, row)
      local place = place_of(family, row, point)
      local stale = not present.keys[standing.key] and (choice.is_stale(family, row, point)
        or inputs_have_changed(row, present) or is_outdated(family, row, row.fingerprint))
      row.stale, row.imported = stale and "1" or "0", row.imported or "0"
      local rank = rank_of(row, standing, present, before)
      local is_best = rank >= (ranks[place] or 0)
      ranks[place], newest = is_best and rank or ranks[place], row.imported == "1" and newest or standing.time
      take(row, standing, place, is_best)
    end
  end
  return newest
end

---The chosen rows that were measured here and are not stale, with no verdict on them.
---@param family Family
---@param present Present
---@return Row[] rows in the CSV's order
---@return table<Row, Standing>
function choice.current(family, present)
  local by_place, standings, rows = {}, {}, {}
  choose(family, present, function(row, standing, place, is_best)
    by_place[place], standings[row] = is_best and row or by_place[place], standing
  end)
  for _, place in ipairs(lists.sorted_keys(by_place)) do
    if by_place[place].stale == "0" and by_place[place].imported == "0" then
      rows[#rows + 1] = by_place[place]
    end
  end
  return rows, standings
end

---Holds each row only as its line, which keeps a large store small in memory.
---@param family Family
---@param present Present
---@param encode fun(row: Row, key: string): string is given the row of every key
---@return string[] lines those of the chosen rows, in the CSV's order
function choice.lines(family, present, encode)
  local lines, records, ordered, recorded = {}, {}, {}, {}
  local newest = choose(family, present, function(row, standing, place, is_best)
    verdicts.apply(family, standing, row)
    local line = encode(row, standing.key)
    if is_best then
      lines[place], records[place] = line, shown.line(row)
    end
  end)
  for i, place in ipairs(lists.sorted_keys(lines)) do
    ordered[i], recorded[i] = lines[place], records[place]
  end
  if ordered[1] then
    shown.write(family, newest, recorded)
  end
  return ordered
end

---Marks the rows of WORK's own CSV whose files have changed since it was written.
---@param family Family
---@param rows Row[]
function choice.mark_stale(family, rows)
  local recorded = shown.read(family)
  for _, row in ipairs(rows) do
    local stamp = row.imported ~= "1" and recorded.stamps[row.key]
    local is_changed = stamp
      and (stamps.have_changed_here(stamp) or is_outdated(family, row, recorded.fingerprints[row.key]))
    if is_changed or choice.is_stale(family, row) then
      row.stale = "1"
    end
  end
end

return choice
