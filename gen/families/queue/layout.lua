-- The `layout` axis, for the backends that have both layouts.

local hardware = require("model.hardware")

local layout = {}

---The default of a backend whose wide layout is faster wherever the target has 128-bit atomics.
---@param _ Point
---@param target Target
---@return string
function layout.widest(_, target)
  return hardware.has_pair(target) and "wide" or "compact"
end

return layout
