-- The row store: one small file for each measurement, never changed or deleted.
--
-- results/rows/FAMILY/KEY-STATUS-TIME[-RUN].row holds `wavemill-row FORMAT`, a `column=value` line
-- for each cell with `%` and control characters written as %XX, and `end CHECKSUM`. The name alone
-- says whether a point is done. RUN counts repeats, from 2.
--
-- The first 16 digits of KEY name the binaries, the device and the point; more follow under RUN_UNDER or
-- ENERGY. One wrong row stands for all keys with those digits, until a file KEY-TIME.cleared follows it.

local fail = require("core.fail")
local fs = require("core.fs")
local hash = require("core.hash")
local lists = require("core.lists")
local manifests = require("store.manifests")
local settings = require("core.settings")
local shell = require("core.shell")

---@class StoredRow
---@field file string
---@field key string
---@field status string
---@field time number
---@field run integer 1, or its place in a series of repeats
---@field latest? number the time of the newest row that shares its first digits; store.index sets it

---All that the store says of one key.
---@class Standing
---@field key string
---@field runs StoredRow[] its newest series of repeats
---@field time number of the last of them
---@field wrong? StoredRow a wrong row that has not been cleared
---@field passed integer how many runs were ok beside that one
---@field was_cleared boolean
---@field verdicts table<string, { file: string, time: number }> the newest of each topic (gen/store/verdicts.lua)

local KEY_DIGITS = 16
local NONE = {}

local store = {}

store.FORMAT = 1

---@param family Family
---@return string
function store.folder(family)
  return settings.work .. "/results/rows/" .. family.name
end

---@param character string
---@return string
local function escape(character)
  return ("%%%02X"):format(character:byte())
end

---@param digits string
---@return string
local function unescape(digits)
  return string.char(tonumber(digits, 16))
end

---@return number seconds
function store.now()
  return tonumber((shell.capture("date +%s.%6N"))) or os.time()
end

---@param family Family
---@param file string
---@param kind "row"|"verdict"
---@param cells Row
function store.write(family, file, kind, cells)
  local lines = { ("wavemill-%s %d"):format(kind, store.FORMAT) }
  for _, column in ipairs(lists.sorted_keys(cells)) do
    lines[#lines + 1] = column .. "=" .. cells[column]:gsub("[%c%%]", escape)
  end
  local body = table.concat(lines, "\n") .. "\n"
  manifests.save(family)
  fs.write(store.folder(family) .. "/" .. file, body .. "end " .. hash(body) .. "\n")
end

---@param family Family
---@param row Row with a status
---@param key? string default the row's
---@param time? number default the row's started_at
---@param run? integer default 1
---@return StoredRow
function store.add(family, row, key, time, run)
  key, time, run = key or row.key, time or tonumber(row.started_at) or 0, run or 1
  local file = ("%s-%s-%.6f%s.row"):format(key, row.status, time, run > 1 and "-" .. run or "")
  store.write(family, file, "row", row)
  return { file = file, key = key, status = row.status, time = time, run = run }
end

---@param family Family
---@param file string
---@return string? body nil if the checksum does not hold
local function read_body(family, file)
  local path = store.folder(family) .. "/" .. file
  local content, problem = fs.read(path)
  if not content then
    return fail.with("cannot read %s", problem)
  end
  local format = tonumber(content:match("^wavemill%-%a+ (%d+)\n"))
  if format and format > store.FORMAT then
    fail.with("%s has format %d, but this wavemill reads up to %d; upgrade it", path, format, store.FORMAT)
  end
  local body = content:sub(1, -22)
  return content:sub(-21) == "end " .. hash(body) .. "\n" and body or nil
end

---@param family Family
---@param file string
---@return Row? row nil if the file is damaged
function store.read(family, file)
  local body, row = read_body(family, file), {}
  if not body then
    return nil
  end
  local escaped = body:find("%", 1, true)
  for column, cell in body:gmatch("\n([^=\n]+)=([^\n]*)") do
    row[column] = escaped and cell:gsub("%%(%x%x)", unescape) or cell
  end
  return row
end

---@param family Family
---@return StoredRow[] oldest first
---@return table<string, number> cleared up to when wrong rows are cleared, by their keys' first digits
---@return table<string, table> verdicts as Standing has them, by key
function store.list(family)
  local all, cleared, verdicts = {}, {}, {}
  for _, file in ipairs(fs.list(store.folder(family))) do
    local key, status, time, run = file:match("^(%x+)%-([%a_]+)%-(%d+%.?%d*)%-?(%d*)%.row$")
    if key then
      all[#all + 1] = { file = file, key = key, status = status, time = tonumber(time), run = tonumber(run) or 1 }
    elseif file:find("%.verdict$") then
      local of, topic, at = file:match("^(%x+)%-(%l+)%-(%d+%.%d+)%.verdict$")
      if of and tonumber(at) > ((verdicts[of] or NONE)[topic] or { time = -1 }).time then
        verdicts[of] = verdicts[of] or {}
        verdicts[of][topic] = { file = file, time = tonumber(at) }
      end
    else
      key, time = file:match("^(%x+)%-(%d+%.%d+)%.cleared$")
      if key then
        cleared[key] = math.max(cleared[key] or 0, tonumber(time))
      end
    end
  end
  table.sort(all, function(a, b)
    return a.time < b.time or a.time == b.time and a.file < b.file
  end)
  return all, cleared, verdicts
end

---@param family Family
---@return Standing[] standings the most recently measured last
function store.standings(family)
  local all, cleared, verdicts = store.list(family)
  local runs, wrong, passed, standings = {}, {}, {}, {}
  for _, stored in ipairs(all) do
    local digits = stored.key:sub(1, KEY_DIGITS)
    runs[stored.key] = stored.run > 1 and runs[stored.key] or {}
    table.insert(runs[stored.key], stored)
    if stored.time > (cleared[digits] or -1) then
      wrong[digits] = stored.status == "wrong" and stored or wrong[digits]
      passed[digits] = (passed[digits] or 0) + (stored.status == "ok" and 1 or 0)
    end
  end
  for _, stored in ipairs(all) do
    local series, digits = runs[stored.key], stored.key:sub(1, KEY_DIGITS)
    if series[#series] == stored then
      standings[#standings + 1] = {
        key = stored.key,
        runs = series,
        time = stored.time,
        wrong = wrong[digits],
        passed = wrong[digits] and passed[digits] or 0,
        was_cleared = cleared[digits] ~= nil,
        verdicts = verdicts[stored.key] or NONE,
      }
    end
  end
  return standings
end

---@param family Family
---@return table<string, StoredRow> by key, the row that counts: a wrong one, or else the newest
function store.index(family)
  local index = {}
  for _, standing in ipairs(store.standings(family)) do
    local stored = standing.wrong or standing.runs[#standing.runs]
    index[standing.key], stored.latest = stored, standing.time
  end
  return index
end

---Lets the rows after this wrong one, and after all its successors so far, count again.
---@param family Family
---@param wrong StoredRow from store.index
function store.clear(family, wrong)
  local name = ("%s/%s-%.6f.cleared"):format(store.folder(family), wrong.key:sub(1, KEY_DIGITS), wrong.latest)
  fs.write(name, "wavemill-cleared\n")
end

---Fails now, rather than after the build and the first measurement.
---@param family Family
function store.check_writable(family)
  for _, folder in ipairs({ settings.work .. "/results", store.folder(family) }) do
    os.remove(fs.write_partial(folder .. "/" .. family.name, { "\n" }))
  end
end

---Renames the rows whose checksum does not hold, so that their points are measured again.
---@param family Family
function store.set_aside_damaged(family)
  for _, stored in ipairs(store.list(family)) do
    if not read_body(family, stored.file) then
      local path = store.folder(family) .. "/" .. stored.file
      fs.set_aside(path, ".damaged")
      io.stderr:write(("wavemill: %s is damaged or edited; it is kept as *.damaged, and not used\n"):format(path))
    end
  end
end

return store
