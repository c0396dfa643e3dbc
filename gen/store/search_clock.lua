-- How long a search with a `search_seconds` has run, over all its runs. results/rows/FAMILY.searched has a line
-- `SECONDS POINTS SEARCH` for each such search.

local manifests = require("store.manifests")
local store = require("store.rows")

---@class SearchClock
---@field private family string
---@field private name string the search's, with its device's
---@field private limit number
---@field private before number the seconds that earlier runs took
---@field private points number how many they tried
---@field private began? number when this run began to measure; nil while it only follows the stored rows
---@field private spent? number in all, when it was last asked about a new round
local SearchClock = {}
SearchClock.__index = SearchClock

---@param search Search
---@param device string
---@return SearchClock
function SearchClock.new(search, device)
  local name = ("%s on %s"):format(search.name, device):gsub("%c", " ")
  local self = { family = search.block.family.name, name = name, limit = search.block.search_seconds }
  self.before, self.points = 0, 0
  for _, entry in ipairs(manifests.read(self.family, "searched") or {}) do
    local seconds, points, its_name = entry:match("^([%d.]+) (%d+) (.*)")
    if its_name == name then
      self.before, self.points = tonumber(seconds) or 0, tonumber(points) or 0
    end
  end
  return setmetatable(self, SearchClock)
end

function SearchClock:start()
  self.began = store.now()
end

---A search first takes again all the rounds that its time has allowed before.
---@param tried integer
---@return boolean
function SearchClock:is_up(tried)
  if tried < self.points or tried == self.points and self.before >= self.limit then
    return tried == self.points
  end
  self.spent = self.before + (self.began and store.now() - self.began or 0)
  return self.spent >= self.limit
end

---@param tried integer
function SearchClock:save(tried)
  if not self.spent then
    return
  end
  local entries = {}
  for _, entry in ipairs(manifests.read(self.family, "searched") or {}) do
    if entry:match("^%S+ %S+ (.*)") ~= self.name then
      entries[#entries + 1] = entry
    end
  end
  entries[#entries + 1] = ("%.3f %d %s"):format(self.spent, tried, self.name)
  manifests.write(self.family, "searched", entries)
end

return SearchClock
