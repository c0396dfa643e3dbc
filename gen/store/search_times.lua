-- How long the searches with a `search_seconds` have run. results/rows/FAMILY.searched has a line
-- `SECONDS POINTS SEARCH` for each.

local manifests = require("store.manifests")

local search_times = {}

---@param family Family
---@param search string its name, with its device's
---@return number seconds
---@return number points that it tried in them
function search_times.read(family, search)
  for _, entry in ipairs(manifests.read(family.name, "searched") or {}) do
    local seconds, points, name = entry:match("^([%d.]+) (%d+) (.*)")
    if name == search then
      return tonumber(seconds) or 0, tonumber(points) or 0
    end
  end
  return 0, 0
end

---@param family Family
---@param search string
---@param seconds number
---@param points integer
function search_times.write(family, search, seconds, points)
  local entries = {}
  for _, entry in ipairs(manifests.read(family.name, "searched") or {}) do
    entries[#entries + 1] = entry:match("^%S+ %S+ (.*)") ~= search and entry or nil
  end
  entries[#entries + 1] = ("%.3f %d %s"):format(seconds, points, search)
  manifests.write(family.name, "searched", entries)
end

return search_times
