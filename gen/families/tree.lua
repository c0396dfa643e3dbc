-- The tree family: the Unbalanced Tree Search. docs/searches.md explains the axes.

local application = require("families.worklist.application")
local published = require("families.tree.published")

local MOST_NODES = 1 << 29

---@param point Point
---@return boolean
local function is_binomial(point)
  return point.shape == "binomial"
end

---The defaults make T3, or T1.
---@param binomial integer
---@param geometric integer
---@return fun(point: Point): integer
local function by_shape(binomial, geometric)
  return function(point)
    return is_binomial(point) and binomial or geometric
  end
end

---@param point Point
---@return number nodes on average over seeds; huge if that has no bound
local function mean_nodes(point)
  if not is_binomial(point) then
    return point.root == 1 and point.depth_limit or math.min(point.root, 100) ^ point.depth_limit
  end
  local growth = point.children * point.chance
  return growth < 1 and point.root / (1 - growth) or math.huge
end

return application.family({
  axes = {
    { name = "shape", default = "binomial", choices = { "binomial", "geometric" } },
    { name = "root", default = by_shape(2000, 4), max = 1 << 28 },
    { name = "children", default = 8, max = 100, applies = is_binomial },
    { name = "chance", default = 0.124875, fraction = true, min = 0, max = 1, applies = is_binomial },
    {
      name = "depth_limit",
      default = 10,
      max = 1 << 20,
      applies = function(point)
        return not is_binomial(point)
      end,
    },
    { name = "seed", default = by_shape(42, 19), min = 0, max = 0xFFFFFFFF },
  },
  rates = { "mnodes_per_s" },
  columns = { "nodes", "depth", "leaves", "checked_against" },
  grouped_by = { "shape", "root", "children", "chance", "depth_limit", "seed" },

  ---@param point Point
  ---@return string?
  skip = function(point)
    if not is_binomial(point) and mean_nodes(point) > 2 * MOST_NODES then
      return ("such a tree has about %.0e nodes, past the limit of 2^29"):format(mean_nodes(point))
    end
  end,

  ---@param point Point
  ---@param target Target
  ---@return number
  seconds = function(point, target)
    local known = published.tree(point)
    local nodes = known and known.nodes or math.min(mean_nodes(point), MOST_NODES)
    return 0.2 + point.time_limit_ms / 1000 + nodes / (target.platform == "cpu" and 2e4 or known and 1e9 or 1e7)
  end,

  ---@param point Point
  ---@return table<string, Value>
  arguments = function(point)
    local known = published.tree(point) or {}
    return {
      tree_name = published.key(point),
      published_nodes = known.nodes,
      published_depth = known.depth,
      published_leaves = known.leaves,
    }
  end,
})
