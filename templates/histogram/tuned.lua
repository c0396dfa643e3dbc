local streaming = require("matrix.streaming")

return {
  defaults = {
    block_size = 1024,

    ---@param point Point
    ---@return integer
    items_per_thread = function(point)
      return 64 // streaming.size_of(point.type)
    end,
  },
}
