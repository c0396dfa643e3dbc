-- What says whether a point's result is right. Blocks of one name share problems, so it may be another block's.

local counterparts = require("kernel.counterparts")
local fail = require("core.fail")
local lists = require("core.lists")
local operation = require("kernel.operation")
local points = require("matrix.points")
local problem = require("kernel.problem")

---@class Oracle
---@field kind "reference"|"expected"|"trust"|"baseline"|"peers" as in the column checked_against
---@field operation? Operation whose arguments the reference takes, or which is trusted

---@param other Kernel
---@param self Operation
---@return Oracle?
local function by_reference(other, self)
  local is_valid, point = true, self.point
  if other ~= self.kernel then
    is_valid, point = pcall(counterparts.point_of, other, self.point)
  end
  if is_valid and counterparts.solves_the_same(other, point, self) then
    local has_files = problem.of(other, point).results[1].expected ~= nil
    local kind = other.reference and "reference" or has_files and "expected"
    return kind and { kind = kind, operation = operation.of(other, point) } or nil
  end
end

---@param other Kernel
---@param self Operation
---@return Oracle?
local function by_trust(other, self)
  local point = other.trust and counterparts.of(other, other.trust, self)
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

---@param other Kernel
---@param self Operation
---@return Oracle?
local function by_baseline(other, self)
  local point = other.is_baseline and counterparts.of(other, {}, self)
  local baseline = point and points.chosen(other.block, point) and operation.of(other, point)
  return baseline and not operation.skip_reason(baseline, { platform = other.platform })
    and { kind = "baseline", operation = baseline } or nil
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
  for _, kernel in ipairs(kernels) do
    oracles[self] = oracles[self] or by_baseline(kernel, self)
  end
  oracles[self] = oracles[self] or { kind = "peers" }
  return oracles[self]
end
