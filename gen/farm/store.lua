-- The row store: one small file for each measurement, never changed or deleted.
--
-- results/rows/FAMILY/KEY-STATUS-TIME.row holds `wavemill-row FORMAT`, a `column=value` line for
-- each cell with `%` and control characters written as %XX, and `end CHECKSUM`. The name alone says
-- whether a point is done, so a run with nothing to do opens no row.

local fail = require("core.fail")
local fs = require("core.fs")
local hash = require("core.hash")
local settings = require("core.settings")
local text = require("core.text")

---@class StoredRow
---@field file string
---@field status string
---@field time number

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

---@param family Family
---@param row Row with key, status and started_at
---@return StoredRow
function store.add(family, row)
  local lines = { "wavemill-row " .. store.FORMAT }
  for _, column in ipairs(text.sorted_keys(row)) do
    lines[#lines + 1] = column .. "=" .. row[column]:gsub("[%c%%]", escape)
  end
  local body = table.concat(lines, "\n") .. "\n"
  local file = ("%s-%s-%s.row"):format(row.key, row.status, row.started_at)
  fs.write(store.folder(family) .. "/" .. file, body .. "end " .. hash(body) .. "\n")
  return { file = file, status = row.status, time = tonumber(row.started_at) or 0 }
end

---@param family Family
---@param file string
---@return Row? row nil if the file is damaged
function store.read(family, file)
  local path = store.folder(family) .. "/" .. file
  local content = fs.read(path) or ""
  local format = tonumber(content:match("^wavemill%-row (%d+)\n"))
  if format and format > store.FORMAT then
    fail.with("%s has format %d, but this wavemill reads up to %d; upgrade it", path, format, store.FORMAT)
  end
  local body = content:sub(1, -22)
  if content:sub(-21) ~= "end " .. hash(body) .. "\n" then
    return nil
  end
  local row = {}
  for column, cell in body:gmatch("\n([^=\n]+)=([^\n]*)") do
    row[column] = cell:find("%", 1, true) and cell:gsub("%%(%x%x)", unescape) or cell
  end
  return row
end

---@param family Family
---@return table<string, StoredRow> newest by key
---@return string[] files all of them, sorted
function store.index(family)
  local newest, files = {}, {}
  for _, file in ipairs(fs.list(store.folder(family))) do
    local key, status, time = file:match("^(%x+)%-([%a_]+)%-([%d.]+)%.row$")
    time = tonumber(time)
    if time then
      files[#files + 1] = file
      if not newest[key] or time > newest[key].time then
        newest[key] = { file = file, status = status, time = time }
      end
    end
  end
  return newest, files
end

return store
