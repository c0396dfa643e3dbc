-- The lists that are kept beside a family's rows, where no file describes that family:
-- results/rows/FAMILY.KIND holds `wavemill-KIND 1`, and then one entry a line.

local fs = require("core.fs")
local lists = require("core.lists")
local settings = require("core.settings")

local manifests = {}

---@param name string a family's
---@param kind string
---@return string path
---@return string header
local function place_of(name, kind)
  return ("%s/results/rows/%s.%s"):format(settings.work, name, kind), ("wavemill-%s 1\n"):format(kind)
end

---@param name string
---@param kind string
---@return string[]? entries nil if there is no such list
function manifests.read(name, kind)
  local path, header = place_of(name, kind)
  local content, entries = fs.read(path) or "", {}
  for entry in content:sub(#header + 1):gmatch("[^\r\n]+") do
    entries[#entries + 1] = entry
  end
  return content:sub(1, #header) == header and entries or nil
end

---@param name string
---@param kind string
---@param entries string[]
function manifests.write(name, kind, entries)
  local path, header = place_of(name, kind)
  fs.write(path, header .. table.concat(entries, "\n") .. "\n")
end

---@param kind string
---@return string[] names of the families that have such a list
function manifests.owners(kind)
  local names = {}
  for _, file in ipairs(fs.list(settings.work .. "/results/rows")) do
    local name = file:match("^([%w_-]+)%." .. kind .. "$")
    if name and manifests.read(name, kind) then
      names[#names + 1] = name
    end
  end
  return names
end

---@type table<Family, boolean>
local is_saved = {}

---Adds a family's entries to those that are there.
---@param family Family
function manifests.save(family)
  for kind, entries in pairs(not is_saved[family] and family.manifests or {}) do
    local stored = manifests.read(family.name, kind) or {}
    manifests.write(family.name, kind, lists.concat(stored, lists.without(entries, stored)))
  end
  is_saved[family] = true
end

return manifests
