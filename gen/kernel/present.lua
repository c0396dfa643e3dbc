-- Whether a row still belongs to its block. results/rows/NAME.matrices lists the matrix files that have measured
-- a kernel, as `PLATFORM PATH`, the latest last. The latest that has a block for a row's problem decides, as it
-- reads now.

local hash = require("core.hash")
local judge = require("kernel.judge")
local lists = require("core.lists")
local macros = require("kernel.macros")
local manifests = require("store.manifests")
local matrix_file = require("matrix.matrix_file")
local operation = require("kernel.operation")
local params = require("kernel.params")
local points = require("matrix.points")
local problem = require("kernel.problem")
local request = require("kernel.request")
local settings = require("core.settings")

local MAX_MATRICES = 16

local present = {}

---@param name string a family's
---@param file string
---@param platform string
function present.note_run(name, file, platform)
  local entry = platform .. " " .. macros.portable(settings.find(file))
  local entries = lists.concat(lists.without(manifests.read(name, "matrices") or {}, { entry }), { entry })
  manifests.write(name, "matrices", { table.unpack(entries, math.max(1, #entries - MAX_MATRICES + 1)) })
end

---The blocks of each entry; none if its file has gone or has a mistake.
---@type table<string, Block[]>
local blocks_of = lists.memo(function(entry)
  local platform, path = entry:match("^(%S+) (.*)")
  local loads, blocks = pcall(matrix_file.load, path:find("^/") and path or settings.work .. "/" .. path, platform)
  return loads and blocks or {}
end)

---For "NAME PLATFORM", the kernels of each matrix, the latest first.
---@type table<string, Kernel[][]>
local matrices_of = lists.memo(function(key)
  local name, platform = key:match("^(%S+) (.*)")
  local found = {}
  for _, entry in ipairs(manifests.read(name, "matrices") or {}) do
    if entry:match("^%S+") == platform then
      table.insert(found, 1, {})
      for _, block in ipairs(blocks_of[entry]) do
        local kernel = block.family.name == name and block.backend.kernel
        if kernel and not lists.contains(found[1], kernel) then
          table.insert(found[1], kernel)
        end
      end
    end
  end
  return found
end)

---@param kernel Kernel
---@param row Row
---@return Point? point the block's that is nearest to the row, if it has the row's problem
---@return boolean? is_its whether it is the row's very point, and `where` keeps it
local function point_for(kernel, row)
  local is_listed = true
  local point = points.pick(kernel.block, { platform = row.platform }, function(axis, values)
    local value = params.find(values, row[axis])
    is_listed = is_listed and value ~= nil
    return value or kernel.values[axis] and (tonumber(row[axis] or "") or row[axis]) or values[1]
  end)
  for _, size in ipairs((kernel.block.family --[[@as KernelFamily]]).sizes) do
    if row[size] ~= (point[size] and tostring(point[size])) then
      return nil
    end
  end
  point.problem = problem.label(kernel, point)
  local parted = point.problem .. judge.PARTED_BY
  if (row.problem == point.problem or row.problem:sub(1, #parted) == parted) and row.cache == point.cache then
    return point, is_listed and points.chosen(kernel.block, point)
  end
end

---@param kernel Kernel
---@param row Row
---@return Operation? operation of that point
---@return string? fingerprint if it is the row's very point
local function operation_for(kernel, row)
  local point, is_its = point_for(kernel, row)
  local self = point and operation.of(kernel, point)
  return self, self and is_its and hash(request.key(self)) or nil
end

---@param row Row
---@return Operation? operation that it was measured as: of MATRIX, or of a matrix that has measured its kernel
function present.operation_of(row)
  local named = blocks_of[("%s %s"):format(row.platform, settings.find(settings.get("MATRIX") or matrix_file.DEFAULT))]
  local kernels = lists.concat(table.unpack(matrices_of[row.kernel .. " " .. tostring(row.platform)]))
  for _, block in ipairs(named) do
    kernels[#kernels + 1] = block.family.name == row.kernel and block.backend.kernel or nil
  end
  for _, kernel in ipairs(kernels) do
    local is_valid, self, is_its = pcall(operation_for, kernel, row)
    if is_valid and is_its then
      return self
    end
  end
end

---@param family Family
---@param row Row
---@param fingerprint string
---@return boolean
function present.is_outdated(family, row, fingerprint)
  local matrices, later_data = matrices_of[family.name .. " " .. tostring(row.platform)], nil
  local knows_all = matrices[1] ~= nil
  for _, kernels in ipairs(matrices) do
    local has_its_block, data = false, nil
    for _, kernel in ipairs(kernels) do
      -- A block's functions may fail at values that it no longer has.
      local is_valid, self, its_fingerprint = pcall(operation_for, kernel, row)
      if is_valid and self and its_fingerprint == fingerprint then
        return later_data ~= nil and later_data ~= self.problem.data
      elseif is_valid and self and self.point.backend == row.backend then
        has_its_block = true
      elseif is_valid and self and kernel.field("problem", self.point) then
        data = self.problem.data
      end
    end
    if has_its_block then
      return true
    end
    knows_all, later_data = knows_all and kernels[1] ~= nil, later_data or data
  end
  return knows_all
end

return present
