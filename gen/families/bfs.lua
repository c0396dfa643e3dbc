-- The bfs family: breadth-first search. docs/searches.md explains the axes.

local application = require("families.worklist.application")
local fs = require("core.fs")
local input_file = require("matrix.input_file")
local settings = require("core.settings")

---Directed edges for each vertex of a generated graph.
local DEGREES = { random = 8, road = 3, rmat = 32 }

---@param point Point
---@return boolean
local function is_generated(point)
  return point.input == nil
end

return application.family({
  axes = {
    { name = "input", text = true, path = true, check = input_file.unreadable },
    { name = "graph", default = "random", choices = { "random", "road", "rmat" }, applies = is_generated },
    { name = "scale", default = 19, max = 27, applies = is_generated },
    { name = "seed", default = 1, min = 0, applies = is_generated },
    { name = "source", min = 0, max = math.maxinteger },
  },
  rates = { "medges_per_s" },
  columns = { "vertices", "edges", "source_id", "reached", "depth", "distance_sum", "visits" },
  grouped_by = { "input", "graph", "scale", "seed" },

  ---@param point Point
  ---@return string?
  skip = function(point)
    if point.graph and DEGREES[point.graph] << point.scale >= 1 << 31 then
      return ("%s at scale %d is past the limit of 2^31 - 1 edges"):format(point.graph, point.scale)
    end
  end,

  ---@param point Point
  ---@param target Target
  ---@return number
  seconds = function(point, target)
    local edges = point.graph and DEGREES[point.graph] << point.scale
      or (fs.size(settings.resolve(point.input)) or 0) / 4
    return 0.2 + point.time_limit_ms / 1000 + edges / (target.platform == "cpu" and 2e4 or 1e7)
  end,

  ---@param point Point
  ---@return table<string, Value>
  arguments = function(point)
    return {
      input_path = point.input and settings.resolve(point.input),
      graph_name = point.input or table.concat({ point.graph, point.scale, point.seed }, " "),
    }
  end,

  fingerprint = input_file.fingerprint,
})
