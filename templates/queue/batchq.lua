return {
  label = "BatchQ",
  relocatable = true,
  mixes_queues = true,
  apis = { "try", "wait", "block" },
  drains_after_close = true,
  axes = {
    { name = "caution", default = 128, min = 0, max = 1024, macro = "WQ_CAUTION", tag = "u", after = "patience" },
    {
      name = "slots", max = 1 << 30, power_of_two = true, macro = "WQ_WIDE_SLOTS", tag = "s", after = "patience",

      ---@param point Point
      ---@return boolean
      applies = function(point)
        return point.layout == "wide"
      end,

      ---@param point Point
      ---@return integer
      default = function(point)
        return math.max(point.capacity, math.min(8 * point.capacity, 16384))
      end,
    },
  },
  defaults = {
    backoff = 0,
    patience = 5,

    ---Block calls are bound by bytes once they carry batches, or the ring outgrows the cache.
    ---@param point Point
    ---@return string
    layout = function(point)
      local bulk = point.api == "block" and (point.items_per_lane > 1 or point.capacity >= 1 << 21)
      return bulk and "compact" or "wide"
    end,
  },

  ---@param point Point
  ---@return string?
  skip = function(point)
    if point.layout == "compact" and point.capacity > 1 << 29 then
      return "the compact layout holds at most 2^29 values"
    elseif point.slots and point.slots < point.capacity then
      return "the ring needs at least as many slots as the capacity"
    end
  end,

  ---@param point Point
  ---@return integer[]
  first_tickets = function(point)
    local near, slots = 4 * point.capacity, point.slots or point.capacity
    return { (1 << 29) - near, (slots << 31) - near, (slots << 32) - near, (1 << 60) - near, (1 << 61) - near }
  end,
}
