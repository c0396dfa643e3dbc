-- Which rows a family's CSV shows, in results/rows/FAMILY.shown: a line `wavemill-shown TIME`, with the
-- time of the store's newest row, and then a line `KEY STAMP FINGERPRINT` for each row that was measured here.
-- It lets a later run keep the same choice, and lets `best` and `plots` notice an edit without opening
-- the rows.

local fs = require("core.fs")
local store = require("store.rows")

local shown = {}

---@class Shown
---@field time number rows after this were not there to choose from
---@field stamps table<string, string> of the files that each row was built from, by key; empty if not known
---@field fingerprints table<string, string> likewise

---@param family Family
---@return Shown
function shown.read(family)
  local content, stamps, fingerprints = fs.read(store.folder(family) .. ".shown") or "", {}, {}
  for key, stamp, fingerprint in content:gmatch("\n(%x+) ([%x-]*) ?(%x*)") do
    stamps[key], fingerprints[key] = stamp, fingerprint
  end
  local time = tonumber(content:match("^wavemill%-shown (%S+)") or "") or -1
  return { time = time, stamps = stamps, fingerprints = fingerprints }
end

---@param row Row
---@return string
function shown.line(row)
  local is_local = row.imported ~= "1" and row.key
  return is_local and ("%s %s %s\n"):format(row.key, row.inputs or "", row.fingerprint or "") or ""
end

---@param family Family
---@param time number
---@param lines string[]
function shown.write(family, time, lines)
  fs.write(store.folder(family) .. ".shown", ("wavemill-shown %.6f\n%s"):format(time, table.concat(lines)))
end

return shown
