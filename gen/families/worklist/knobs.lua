-- The worklist's knobs, as axes of its own family and of those that are built on it.
-- docs/worklist.md explains them.

local knobs = {}

---@param size integer
---@return string? problem
function knobs.whole_waves(size)
  return size % 64 ~= 0 and ("block_size must be a multiple of 64, not %d"):format(size) or nil
end

---An AMD compute unit has 64 KiB of shared memory, so there blocks are larger and take less of it.
---Priorities keep the work narrow, and there a larger block passes fewer parcels.
---@param usual integer
---@param by_priority integer
---@param on_amd integer
---@return fun(point: Point, target: Target): integer
local function default(usual, by_priority, on_amd)
  return function(point, target)
    return target.platform == "amd" and on_amd or point.order == "priority" and by_priority or usual
  end
end

---@param order string? the default order, if not "fifo"
---@return Axis[]
function knobs.axes(order)
  ---@type Axis[]
  local axes = {
    {
      name = "order", after = "queue", default = order or "fifo", choices = { "fifo", "depth", "priority" },
      assumed = function(point)
        return point.backend ~= "levels" and "fifo" or nil
      end,
    },
    {
      name = "block_size", tag = "b", default = default(128, 256, 256), min = 64, max = 1024,
      check = knobs.whole_waves,
    },
    { name = "blocks_per_unit", tag = "u", default = default(6, 3, 4), max = 32 },
    { name = "keep", tag = "k", default = default(128, 256, 256), max = 4096 },
    { name = "parcel", tag = "p", default = 2048, min = 2, max = 4096 },
    { name = "local_bytes", tag = "s", default = default(28672, 28672, 12288), min = 256, max = 40960 },
    { name = "page", tag = "g", default = 1024, min = 2, max = 2048, power_of_two = true },
  }
  for _, axis in ipairs(axes) do
    axis.compiled = true
  end
  return axes
end

return knobs
