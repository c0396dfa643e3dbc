-- Chooses the row that stands for each point and device, among all that the store holds.

local fail = require("core.fail")
local families = require("matrix.families")
local hardware = require("matrix.hardware")
local lists = require("core.lists")
local points = require("matrix.points")
local repeats = require("store.repeats")
local shown = require("store.shown")
local sources = require("codegen.sources")
local stamps = require("store.stamps")
local store = require("store.rows")
local text = require("core.text")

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

---Holds each row only as its line, which keeps a large store small in memory.
---@param family Family
---@param present Present
---@param encode fun(row: Row, key: string): string is given the row of every key
---@return string[] lines those of the chosen rows, in the CSV's order
function choice.lines(family, present, encode)
  local lines, records, ranks, before, newest = {}, {}, {}, shown.read(family), 0
  local reviewed, keys = {}, {}
  for _, standing in ipairs(store.standings(family)) do
    local row = row_of(family, standing)
    if row then
      local point = points.of_row(family, row)
      local place = place_of(family, row, point)
      local stale = not present.keys[standing.key]
        and (choice.is_stale(family, row, point) or inputs_have_changed(row, present))
      row.stale, row.imported = stale and "1" or "0", row.imported or "0"
      local line, rank = encode(row, standing.key), rank_of(row, standing, present, before)
      if rank >= (ranks[place] or 0) then
        lines[place], records[place], ranks[place] = line, shown.line(row), rank
        if family.review then
          reviewed[place], keys[place] = row, standing.key
        end
      end
      newest = row.imported == "1" and newest or standing.time
    end
  end
  if family.review then
    local rows, places = {}, lists.sorted_keys(reviewed)
    for i, place in ipairs(places) do
      rows[i] = reviewed[place]
    end
    family.review(rows)
    for i, place in ipairs(places) do
      lines[place] = encode(rows[i], keys[place])
    end
  end
  local ordered, recorded = {}, {}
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
  local recorded = shown.read(family).stamps
  for _, row in ipairs(rows) do
    local stamp = row.imported ~= "1" and recorded[row.key]
    if stamp and stamps.have_changed_here(stamp) or choice.is_stale(family, row) then
      row.stale = "1"
    end
  end
end

return choice
