local hardware = require("model.hardware")

return {
  label = "BatchQ",
  relocatable = true,
  apis = { "try", "wait", "block" },
  drains_after_close = true,
  defaults = {
    backoff = 0,
    patience = 6,

    ---@param point Point
    ---@param target Target
    ---@return string
    layout = function(point, target)
      -- Block calls are bound by bytes once they carry batches, or the ring outgrows the cache.
      local bulk = point.api == "block" and (point.items_per_lane > 1 or point.capacity >= 1 << 21)
      return hardware.has_pair(target) and not bulk and "wide" or "compact"
    end,
  },

  ---@param point Point
  ---@param target Target
  ---@return string?
  skip = function(point, target)
    if point.layout == "wide" and not hardware.has_pair(target) then
      return "the wide layout needs 128-bit atomic accesses: sm_70 and CUDA 12.3, or later"
    elseif point.layout == "compact" and point.capacity > 1 << 29 then
      return "the compact layout holds at most 2^29 values"
    end
  end,

  ---@param point Point
  ---@return integer[]
  first_tickets = function(point)
    local near = 4 * point.capacity
    return {
      (1 << 29) - near, (point.capacity << 31) - near, (point.capacity << 32) - near,
      (1 << 60) - near, (1 << 61) - near,
    }
  end,
}
