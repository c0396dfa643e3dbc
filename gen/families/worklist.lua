-- The worklist family: made-up tasks that do nothing but push others, so that the worklist's own cost
-- shows, and each of which must run exactly once. docs/worklist.md explains the axes.

local application = require("families.worklist.application")
local families = require("matrix.families")
local knobs = require("families.worklist.knobs")
local lists = require("core.lists")
local promises = require("families.queue.promises")

local MOST_BLOCKS = 4096
---The values of WL_ORDER.
local ORDER_NUMBERS = { fifo = 0, depth = 1, priority = 2 }

---@param point Point
---@return Backend
local function queue_of(point)
  return families.backend(families.get("queue"), point.queue) --[[@as Backend]]
end

---A queue that keeps a record for each thread needs a capacity to match. The others are small, so
---that a reset is quick; the worklist uses as many queues as its own capacity calls for.
---SFQ's try calls race, and only one wave wins at a time, so it gets more and smaller queues.
---@param point Point
---@return integer
local function queue_capacity(point)
  if point.queue == "sfq" then
    return 1 << 11
  end
  return (queue_of(point).progress or "blocking") == "blocking" and 1 << 14 or 1 << 18
end

---@param point Point
---@return table<string, Value>
local function queue_point(point)
  -- Only one wave of a block calls the queue, so WFQ-YMC needs no large pool.
  return { backend = point.queue, capacity = point.queue_capacity, ordering = "acq_rel", threads = 1, pool = 4 }
end

---@param point Point
---@return integer blocks the most that the queue has records for
local function most_blocks(point)
  return promises.most_threads(queue_of(point), queue_point(point), MOST_BLOCKS * point.block_size) // point.block_size
end

local family = application.family({
  axes = {
    { name = "shape", default = "mixed", choices = { "mixed", "narrow", "wide", "hubs", "floods" } },
    { name = "tasks", default = 1 << 20, max = 1 << 28 },
    {
      name = "item_bytes",
      default = 8,
      min = 4,
      max = 64,
      tag = "i",
      -- Not plainly true, which would make it a setting of `make export`; that header takes any item.
      compiled = function()
        return true
      end,
    },
    { name = "seed", default = 1, min = 0 },
  },
  rates = { "mtasks_per_s" },
  columns = { "items" },

  ---@param point Point
  ---@return string
  ---@return table<string, Value>
  uses = function(point)
    return "queue", queue_point(point)
  end,

  ---@param point Point
  ---@return table<string, Value>
  constants = function(point)
    return { most_blocks = most_blocks(point), order_number = ORDER_NUMBERS[point.order] }
  end,

  ---@param point Point
  ---@return string?
  skip = function(point)
    if queue_of(point).stores_nothing then
      return ("%s stores nothing"):format(point.queue)
    elseif point.keep > point.parcel then
      return ("keep=%d is more than parcel=%d"):format(point.keep, point.parcel)
    elseif most_blocks(point) == 0 then
      return ("%s takes no block of %d threads at that queue_capacity"):format(point.queue, point.block_size)
    end
  end,

  ---@param point Point
  ---@param target Target
  ---@return number
  seconds = function(point, target)
    return 0.2 + point.tasks / (target.platform == "cpu" and 2e4 or 2e6)
  end,
})
family.axes[#family.axes] = { name = "queue", default = "batchq", backends_of = "queue" }
family.axes = lists.concat(family.axes, knobs.axes(), {
  { name = "queue_capacity", tag = "c", default = queue_capacity, max = 1 << 24, power_of_two = true, compiled = true },
})
return family
