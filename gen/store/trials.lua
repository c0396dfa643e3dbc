-- The order in which searches tried their points, in results/rows/FAMILY.trials: a line `wavemill-trials 1`,
-- then a line for each point with its key, its number, the device and the search's name, split by tabs.
-- It is kept apart from the rows, since a search also uses rows that were measured before it.

local fs = require("core.fs")
local store = require("store.rows")

local LINE = "\n((%x+)\t(%d+)\t([^\t\n]*)\t([^\n]*))"

local trials = {}

---@param family Family
---@return table<string, { search: string, trial: string }> by key
function trials.read(family)
  local found = {}
  for _, key, trial, _, search in (fs.read(store.folder(family) .. ".trials") or ""):gmatch(LINE) do
    found[key] = { search = search, trial = trial }
  end
  return found
end

---Replaces what was known of this search on this device, and of these points.
---@param family Family
---@param search string
---@param device string
---@param keys string[] in the order of trying
function trials.write(family, search, device, keys)
  local path, lines, is_new = store.folder(family) .. ".trials", { "wavemill-trials 1" }, {}
  device = device:gsub("%c", " ")
  for _, key in ipairs(keys) do
    is_new[key] = true
  end
  for line, key, _, its_device, its_search in (fs.read(path) or ""):gmatch(LINE) do
    if not is_new[key] and (its_device ~= device or its_search ~= search) then
      lines[#lines + 1] = line
    end
  end
  for trial, key in ipairs(keys) do
    lines[#lines + 1] = table.concat({ key, trial, device, search }, "\t")
  end
  fs.write(path, table.concat(lines, "\n") .. "\n")
end

return trials
