-- What the families that search a graph share: its axes, its columns and its runner's files.

local application = require("families.worklist.application")
local fs = require("core.fs")
local input_file = require("matrix.input_file")
local lists = require("core.lists")
local settings = require("core.settings")

---Directed edges for each vertex of a generated graph.
local DEGREES = { random = 8, road = 3, rmat = 32 }

local graphs = {}

---@param point Point
---@return boolean
function graphs.is_generated(point)
  return point.input == nil
end

---@class GraphFamily what a family adds
---@field axes Axis[]
---@field columns string[]
---@field grouped_by string[]
---@field effort number roughly how many times as long as a breadth-first search a point takes

---@param own GraphFamily
---@return table family
function graphs.family(own)
  local is_generated = graphs.is_generated
  return application.family({
    axes = lists.concat({
      { name = "input", text = true, path = true, check = input_file.unreadable },
      { name = "graph", default = "random", choices = { "random", "road", "rmat" }, applies = is_generated },
      { name = "scale", default = 19, max = 27, applies = is_generated },
      { name = "seed", default = 1, min = 0, applies = is_generated },
      { name = "source", min = 0, max = math.maxinteger },
      {
        name = "source_name", text = true,
        applies = function(point)
          return point.input ~= nil and point.source == nil
        end,
      },
    }, own.axes),
    rates = { "medges_per_s" },
    columns = lists.concat({ "vertices", "edges", "source_id", "reached", "depth", "distance_sum", "visits" },
      own.columns),
    runner_folders = { "runners/graph" },
    grouped_by = lists.concat({ "input", "graph", "scale", "seed" }, own.grouped_by),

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
      return 0.2 + point.time_limit_ms / 1000 + own.effort * edges / (target.platform == "cpu" and 2e4 or 1e7)
    end,

    ---@param point Point
    ---@return table<string, Value>
    arguments = function(point)
      return {
        input_path = point.input and settings.resolve(point.input),
        graph_name = point.input or table.concat({ point.graph, point.scale, point.seed, point.weights }, " "),
      }
    end,

    fingerprint = input_file.fingerprint,
  })
end

return graphs
