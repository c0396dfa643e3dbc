-- Where a search starts: at the leaders of its family's other problems and cards. They are chosen once and stored,
-- since the rows that come later must not change its path.

local hash = require("core.hash")
local hints = require("search.hints")
local lists = require("core.lists")
local Merits = require("run.merits")
local points = require("matrix.points")
local search_hints = require("store.search_hints")
local store = require("store.rows")

---@class SearchStart
---@field key string of the search's space and device
---@field hints integer[][] the places to try first

---The points that passed in one problem on one device.
---@class Precedent
---@field name string
---@field device string
---@field points Point[] the best first
---@field distance? number from the search's own problem

---Problems are as far apart as the logarithms of their numbers. Another card counts as a size 7 times as large.
local OTHER_WORD, OTHER_DEVICE = 1, 2

local starts = {}

---The matrix's line and the seed are left out, so that moving a block keeps its search's path.
---@param search Search
---@param device string
---@return string
local function key_of(search, device)
  local space, written, words = search.space, search.block.written or {}, {}
  for name, value in pairs(space.fixed) do
    words[#words + 1] = name .. "=" .. (written[value] or value)
  end
  table.sort(words)
  for i, name in ipairs(space.names) do
    words[#words + 1] = name
    for _, value in ipairs(space.parameters[i]) do
      words[#words + 1] = written[value] or value
    end
  end
  return hash(device, table.concat(words, "\0"))
end

---Times on `cpu` say nothing of a GPU's, nor one backend's of another's.
---@param search Search
---@param target Target
---@param row Row
---@return boolean
local function is_telling(search, target, row)
  local backend = search.space.fixed.backend
  return (row.platform == "cpu") == (target.platform == "cpu") and (not backend or row.backend == backend)
end

---@param search Search
---@param target Target
---@return Precedent[]
local function precedents_of(search, target)
  local family, by_name, precedents, merits, order = search.block.family, {}, {}, {}, {}
  ---@param axis Axis
  ---@return boolean
  local function is_workload(axis)
    return not lists.contains(search.space.names, axis.name)
  end
  for i, standing in ipairs(store.standings(family)) do
    local row = not standing.wrong and store.read(family, standing.runs[1].file) or nil
    local merit = Merits.of_row(family, row)
    if row and merit and is_telling(search, target, row) then
      local point = points.of_row(family, row)
      local name = ("%s\0%s"):format(row.gpu_name, points.tuple(family, point, is_workload))
      if not by_name[name] then
        by_name[name] = { name = name, device = row.gpu_name, points = {} }
        precedents[#precedents + 1] = by_name[name]
      end
      table.insert(by_name[name].points, point)
      merits[point], order[point] = merit, i
    end
  end
  for _, precedent in ipairs(precedents) do
    table.sort(precedent.points, function(a, b)
      return merits[a] > merits[b] or merits[a] == merits[b] and order[a] < order[b]
    end)
  end
  return precedents
end

---@param family Family
---@param a Point
---@param b Point
---@return number
local function distance_between(family, a, b)
  local distance = 0
  for _, axis in ipairs(family.axes) do
    local first, second = a[axis.name], b[axis.name]
    if type(first) == "number" and type(second) == "number" and first > 0 and second > 0 then
      distance = distance + math.abs(math.log(first / second))
    elseif tostring(first) ~= tostring(second) then
      distance = distance + OTHER_WORD
    end
  end
  return distance
end

---@param search Search
---@param target Target with a device
---@return Point[][] sources the nearest first, without the search's own problem
local function sources_of(search, target)
  local locate, others, sources = hints.locator(search.space), {}, {}
  for _, precedent in ipairs(precedents_of(search, target)) do
    for _, point in ipairs(precedent.points) do
      local place = locate(point)
      if place then
        precedent.distance = distance_between(search.block.family, point, search.space.case_of(place).point)
          + (precedent.device == target.device.name and 0 or OTHER_DEVICE)
        break
      end
    end
    if (precedent.distance or 0) > 0 then
      others[#others + 1] = precedent
    end
  end
  table.sort(others, function(a, b)
    return a.distance < b.distance or a.distance == b.distance and a.name < b.name
  end)
  for i, precedent in ipairs(others) do
    sources[i] = precedent.points
  end
  return sources
end

---@param search Search
---@param target Target with a device
---@return SearchStart
function starts.of(search, target)
  local key = key_of(search, target.device.name)
  local stored = search_hints.read(search.block.family, key)
  return { key = key, hints = stored or hints.of(search.space, sources_of(search, target)) }
end

---@param family Family
---@param start SearchStart
function starts.keep(family, start)
  if not search_hints.read(family, start.key) then
    search_hints.add(family, start.key, start.hints)
  end
end

return starts
