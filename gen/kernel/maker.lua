-- All that shared code knows of users' kernels: how a matrix, the store or a CSV gives their families.

local arguments = require("kernel.arguments")
local check_block = require("kernel.block")
local csv_file = require("kernel.csv_file")
local kernel_family = require("kernel.family")
local lists = require("core.lists")
local manifests = require("store.manifests")
local python_fields = require("kernel.python_fields")

---@param family KernelFamily
---@param more { params: string[], sizes: string[] }
---@return KernelFamily
local function joined(family, more)
  local params = lists.concat(family.params, lists.without(more.params, family.params))
  return kernel_family.of(family.name, params, lists.concat(family.sizes, lists.without(more.sizes, family.sizes)))
end

---@param name string
---@return KernelFamily
local function stored_family(name)
  return kernel_family.of(name, manifests.read(name, "params") or {}, manifests.read(name, "sizes") or {})
end

---Each size has a winner of its own, so it has a search of its own.
---@param block Block
---@return Block[]
local function searches_by_size(block)
  local parts, kernel = { block }, block.backend and block.backend.kernel
  for _, size in ipairs(kernel and block.search and kernel.sizes or {}) do
    local finer = {}
    for _, part in ipairs(parts) do
      for _, value in ipairs(kernel.size_values[size]) do
        local values = setmetatable({ [size] = { value } }, { __index = part.values })
        local label = ("%s %s=%d"):format(part.label or "", size, value)
        finer[#finer + 1] = setmetatable({ values = values, label = label }, { __index = part })
      end
    end
    parts = finer
  end
  return parts
end

---@type Maker
local maker = {
  word = "kernel",
  globals = function(locate)
    local globals = arguments.makers(locate)
    globals.python_fields = python_fields(locate, arguments.makers(locate))
    return globals
  end,
  block = check_block,
  owns_csv = csv_file.is_one,
  of_sheet = csv_file.family_of,
  joined = joined,

  ---A family has the axes of its stored rows, so that its CSV keeps its columns, and then its blocks'.
  gather = function(blocks, platform)
    local by_name = {}
    for _, block in ipairs(blocks) do
      local kernel = block.backend and block.backend.kernel
      if kernel then
        by_name[kernel.family_name] = by_name[kernel.family_name] or {}
        kernel.siblings, kernel.platform = by_name[kernel.family_name], platform
        table.insert(kernel.siblings, kernel)
      end
    end
    for name, kernels in pairs(by_name) do
      local family = stored_family(name)
      for _, kernel in ipairs(kernels) do
        family = joined(family, kernel)
      end
      for _, kernel in ipairs(kernels) do
        kernel.block.family = family
      end
    end
    for i = #blocks, 1, -1 do
      local parts = searches_by_size(blocks[i])
      table.move(blocks, i + 1, #blocks, i + #parts)
      table.move(parts, 1, #parts, i, blocks)
    end
  end,

  stored = function()
    local found = {}
    for _, name in ipairs(manifests.owners("params")) do
      if kernel_family.name_for(name) == name then
        found[#found + 1] = stored_family(name)
      end
    end
    return found
  end,
}

return maker
