-- How tree rows are charted and ranked. docs/families.md explains the fields.

local published = require("families.tree.published")

local SHAPE = { "root", "children", "chance", "depth_limit", "seed" }

return require("families.worklist.charts").complete({
  title = "Tree search",
  baseline = "levels",
  workload = { "shape", table.unpack(SHAPE) },

  ---@param row Row
  ---@return string
  ---@return string[]
  describe = function(row)
    local known = row.shape and row.root and row.seed and (row.depth_limit or row.children) and published.tree(row)
    return known and known.name or row.shape or "", { "shape", table.unpack(known and SHAPE or {}) }
  end,

  charts = { { name = "trees", title = "by tree", style = "bars", x = "shape", with = SHAPE, always = true } },
})
