-- The point of a block that solves the same problem as a given point, which may be another block's.

local lists = require("core.lists")
local params = require("kernel.params")
local points = require("matrix.points")
local problem = require("kernel.problem")

local counterparts = {}

---@param kernel Kernel
---@param values table<string, Value> for the axes of that block that have them; the others take their first
---@return Point
function counterparts.point_of(kernel, values)
  local point = points.pick(kernel.block, { platform = "" }, function(axis, choices)
    -- A block can check another's point at a size that it does not have itself.
    return kernel.size_values[axis] and values[axis] or params.find(choices, values[axis]) or choices[1]
  end)
  point.problem = problem.label(kernel, point)
  return point
end

---@param other Kernel
---@param point Point of it
---@param self Operation
---@return boolean
function counterparts.solves_the_same(other, point, self)
  for _, size in ipairs(lists.concat(other.sizes, self.kernel.sizes)) do
    if point[size] ~= self.point[size] then
      return false
    end
  end
  return point.problem == self.point.problem and problem.of(other, point).shape == self.problem.shape
end

---The point of a block that `fixed` names. Its other parameters take their first value, unless that makes it
---another problem.
---@param other Kernel
---@param fixed table<string, Value>
---@param self Operation
---@return Point?
function counterparts.of(other, fixed, self)
  fixed = setmetatable({}, { __index = fixed })
  for _, size in ipairs(other.sizes) do
    fixed[size] = self.point[size]
  end
  local first = counterparts.point_of(other, fixed)
  if counterparts.solves_the_same(other, first, self) then
    return first
  end
  local values = setmetatable({}, { __index = self.point })
  for _, name in ipairs(other.params) do
    values[name] = fixed[name]
  end
  for _, name in ipairs(other.params) do
    local own = values[name]
    values[name] = fixed[name] or other.values[name][1]
    if not counterparts.solves_the_same(other, counterparts.point_of(other, values), self) then
      values[name] = own
    end
  end
  local point = counterparts.point_of(other, values)
  return counterparts.solves_the_same(other, point, self) and point or nil
end

return counterparts
