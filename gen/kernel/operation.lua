-- An operation is what runs on a problem's buffers: one point of a kernel and its launch, or of a host function.

local problem = require("kernel.problem")

---@class Operation
---@field kernel Kernel
---@field point Point
---@field problem Problem
---@field block? integer[] three extents; a host function has none
---@field grid? integer[]
---@field cluster? integer[]
---@field shared integer
---@field bytes? number
---@field flops? number
---@field flags string[]

local MAX_THREADS = 1024

local operation = {}

---@type table<Point, Operation>
local operations = setmetatable({}, { __mode = "k" })

---@param kernel Kernel
---@param point Point which is not changed afterwards
---@return Operation
function operation.of(kernel, point)
  if not operations[point] then
    local found = { kernel = kernel, point = point, problem = problem.of(kernel, point) }
    for _, name in ipairs({ "block", "grid", "cluster", "shared", "bytes", "flops", "flags" }) do
      found[name] = kernel.field(name, point)
    end
    operations[point] = found
  end
  return operations[point]
end

---@param self Operation
---@param target? Target
---@return string? reason why no device can launch it, or none of that platform
function operation.skip_reason(self, target)
  local block, grid, cluster, platform = self.block, self.grid, self.cluster, target and target.platform
  if platform == "cpu" and self.kernel.libraries[1] then
    return "cpu has no " .. table.concat(self.kernel.libraries, " and no ")
  elseif not block or not grid then
    return nil
  elseif cluster and platform and platform ~= "nvidia" then
    return "only nvidia has clusters"
  end
  for i, blocks in ipairs(cluster or {}) do
    if blocks == 0 or grid[i] % blocks ~= 0 then
      return ("the grid, %s, is not a multiple of the cluster"):format(table.concat(grid, " x "))
    end
  end
  local threads = 1.0 * block[1] * block[2] * block[3]
  if threads == 0 or 1.0 * grid[1] * grid[2] * grid[3] == 0 then
    return ("it has no threads: %s blocks of %s"):format(table.concat(grid, " x "), table.concat(block, " x "))
  elseif threads > MAX_THREADS then
    return ("a block has %.0f threads, but a device allows %d"):format(threads, MAX_THREADS)
  elseif block[3] > 64 then
    return ("a block is %d threads deep, but a device allows 64"):format(block[3])
  elseif grid[1] > 0x7FFFFFFF or grid[2] > 65535 or grid[3] > 65535 then
    return ("the grid is %s, but a device allows 2147483647 x 65535 x 65535"):format(table.concat(grid, " x "))
  end
end

return operation
