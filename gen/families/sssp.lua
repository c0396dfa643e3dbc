-- The sssp family: shortest paths from one source. docs/searches.md explains the axes.

local graphs = require("families.bfs.graphs")

return graphs.family({
  axes = {
    { name = "weights", default = "uniform", choices = { "uniform", "log" }, applies = graphs.is_generated },
    {
      name = "delta", default = "auto", choices = { "auto" }, numbers = true, fraction = true, min = 0, max = 1e38,
      ---@param delta number|string
      ---@return string? problem
      check = function(delta)
        return delta == 0 and "delta must be more than 0" or nil
      end,
    },
  },
  columns = { "distance_type", "delta_used" },
  grouped_by = { "weights" },
  effort = 10,
})
