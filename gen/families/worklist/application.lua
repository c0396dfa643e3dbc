-- What the families of searches share: the backends `levels` and `worklist`, axes and columns.

local knobs = require("families.worklist.knobs")
local lists = require("core.lists")

local application = {}

---@param order string? its default order
---@return table backend the BACKEND.lua of a search on the worklist
function application.on_worklist(order)
  return {
    axes = knobs.axes(order),
    defaults = { queue = "batchq" },

    ---@param point Point
    ---@return string
    ---@return table<string, Value>
    uses = function(point)
      local values = { backend = "blockwise", queue = point.queue }
      for _, axis in ipairs(knobs.axes()) do
        values[axis.name] = point[axis.name]
      end
      return "worklist", values
    end,
  }
end

---@param blocks_per_unit integer? its default, if not 1
---@return table backend the BACKEND.lua of a search by levels
function application.by_levels(blocks_per_unit)
  return {
    axes = {
      {
        name = "block_size", default = 512, min = 64, max = 1024, check = knobs.whole_waves,
        macro = "WF_BLOCK_SIZE", tag = "b",
      },
      { name = "blocks_per_unit", default = blocks_per_unit or 1, max = 32, macro = "WF_BLOCKS_PER_UNIT", tag = "u" },
    },
  }
end

---Completes a family's description.
---@param family table its axes and whatever else is its own
---@return table
function application.family(family)
  family.axes = lists.concat(family.axes, {
    { name = "capacity", default = "auto", choices = { "auto" }, numbers = true, max = 1 << 30 },
    { name = "time_limit_ms", default = 100, max = 3600000 },
    { name = "queue", optional = true, backends_of = "queue" },
  })
  family.leading_columns = { "gpu_name", "backend" }
  family.rates = lists.concat({ "ms" }, family.rates)
  family.columns = lists.concat(family.rates, family.columns,
    { "blocks", "parcels", "capacity_used", "peak_items", "order_used" })
  family.metric, family.better, family.unit = "ms", "lower", "ms"
  family.runner_folders = lists.concat({ "runners/search" }, family.runner_folders or {})
  return family
end

return application
