-- Carries the leaders of other problems and cards over to a space, as the places to try first.

local grid = require("search.grid")
local Strategy = require("search.strategy")

local MAX_SOURCES = 4

local hints = {}

---@param space Space
---@return fun(point: Point): integer[]?, string? locate gives the place with a point's parameters and its name, if
---  that is a point too
function hints.locator(space)
  local indexes = grid.indexes(space.parameters)
  return function(point)
    local place = {}
    for i, name in ipairs(space.names) do
      -- A parameter that the point lacks may not apply to it.
      place[i] = point[name] == nil and 1 or indexes[i][point[name]]
      if not place[i] then
        return nil
      end
    end
    local name = space.name_of(place)
    return name and place, name
  end
end

---Takes from the sources in turn.
---@param space Space
---@param sources Point[][] the nearest problem first; the points that passed in each, the best first
---@return integer[][] places
function hints.of(space, sources)
  local locate, places, seen, turns = hints.locator(space), {}, {}, {}
  for i = 1, math.min(#sources, MAX_SOURCES) do
    turns[i] = { points = sources[i], used = 0 }
  end
  while turns[1] and #places < Strategy.FIRST_ROUND do
    local turn, place, name = table.remove(turns, 1), nil, nil
    while (not name or seen[name]) and turn.used < #turn.points do
      turn.used = turn.used + 1
      place, name = locate(turn.points[turn.used])
    end
    if name and not seen[name] then
      places[#places + 1], seen[name], turns[#turns + 1] = place, true, turn
    end
  end
  return places
end

return hints
