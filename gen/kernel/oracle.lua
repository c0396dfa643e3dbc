-- What says whether a point's result is right. Blocks of one name share problems, so it may be another block's.

local fail = require("core.fail")
local lists = require("core.lists")
local operation = require("kernel.operation")
local params = require("kernel.params")
local points = require("matrix.points")
local problem = require("kernel.problem")

---@class Oracle
---@field kind "reference"|"expected"|"trust"|"peers" as in the column checked_against
---@field operation? Operation whose arguments the reference takes, or which is trusted

---@param kernel Kernel
---@param values table<string, Value> for the axes of that block that have them; the others take their first
---@return Point
local function point_of(kernel, values)
  local point = points.pick(kernel.block, { platform = "" }, function(axis, choices)
    return axis ~= "backend" and params.find(choices, values[axis]) or choices[1]
  end)
  point.problem = problem.label(kernel, point)
  return point
end

---@param other Kernel
---@param point Point of it
---@param self Operation
---@return boolean
local function solves_the_same(other, point, self)
  return point.problem == self.point.problem and problem.of(other, point).shape == self.problem.shape
end

---The point of a block that `fixed` names. Its other parameters take their first value, unless that makes it
---another problem.
---@param other Kernel
---@param fixed table<string, Value>
---@param self Operation
---@return Point?
local function trusted_point(other, fixed, self)
  local first = point_of(other, fixed)
  if solves_the_same(other, first, self) then
    return first
  end
  local values = setmetatable({}, { __index = self.point })
  for name, value in pairs(fixed) do
    values[name] = value
  end
  for _, name in ipairs(other.params) do
    local own = values[name]
    values[name] = fixed[name] or other.values[name][1]
    if not solves_the_same(other, point_of(other, values), self) then
      values[name] = own
    end
  end
  local point = point_of(other, values)
  return solves_the_same(other, point, self) and point or nil
end

---@param other Kernel
---@param self Operation
---@return Oracle?
local function by_reference(other, self)
  local is_valid, point = true, self.point
  if other ~= self.kernel then
    is_valid, point = pcall(point_of, other, self.point)
  end
  if is_valid and solves_the_same(other, point, self) then
    local has_files = problem.of(other, point).results[1].expected ~= nil
    local kind = other.reference and "reference" or has_files and "expected"
    return kind and { kind = kind, operation = operation.of(other, point) } or nil
  end
end

---@param other Kernel
---@param self Operation
---@return Oracle?
local function by_trust(other, self)
  local point = other.trust and trusted_point(other, other.trust, self)
  if not point then
    return nil
  end
  local trusted = operation.of(other, point)
  local cause = not points.chosen(other.block, point) and "`where` rejects it" or operation.skip_reason(trusted)
  if cause then
    local tuple = points.tuple(other.block.family, point, function(axis)
      return other.values[axis.name]
    end)
    fail.at(other.matrix, other.lines.trust, "the trusted point, %s, cannot run: %s", tuple, cause)
  end
  return { kind = "trust", operation = trusted }
end

---@type table<Operation, Oracle>
local oracles = setmetatable({}, { __mode = "k" })

---@param self Operation
---@return Oracle
return function(self)
  local kernels = lists.concat({ self.kernel }, lists.without(self.kernel.siblings, { self.kernel }))
  oracles[self] = oracles[self] or by_reference(self.kernel, self) or by_trust(self.kernel, self)
  for _, find in ipairs({ by_reference, by_trust }) do
    for i = 2, #kernels do
      oracles[self] = oracles[self] or find(kernels[i], self)
    end
  end
  oracles[self] = oracles[self] or { kind = "peers" }
  return oracles[self]
end
