-- The worklist's knobs, as axes of its own family and of those that are built on it.
-- docs/worklist.md explains them.

local knobs = {}

---@param size integer
---@return string? problem
function knobs.whole_waves(size)
  return size % 64 ~= 0 and ("block_size must be a multiple of 64, not %d"):format(size) or nil
end

---An AMD compute unit has 64 KiB of shared memory, so there blocks are larger and take less of it.
---@param usual integer
---@param on_amd integer
---@return fun(point: Point, target: Target): integer
local function by_platform(usual, on_amd)
  return function(_, target)
    return target.platform == "amd" and on_amd or usual
  end
end

---@return Axis[]
function knobs.axes()
  ---@type Axis[]
  local axes = {
    {
      name = "block_size", tag = "b", default = by_platform(128, 256), min = 64, max = 1024,
      check = knobs.whole_waves,
    },
    { name = "blocks_per_unit", tag = "u", default = by_platform(6, 4), max = 32 },
    { name = "keep", tag = "k", default = by_platform(128, 256), max = 4096 },
    { name = "parcel", tag = "p", default = 2048, min = 2, max = 4096 },
    { name = "local_bytes", tag = "s", default = by_platform(32768, 12288), min = 256, max = 40960 },
    { name = "page", tag = "g", default = 1024, min = 2, max = 2048, power_of_two = true },
  }
  for _, axis in ipairs(axes) do
    axis.compiled = true
  end
  return axes
end

return knobs
