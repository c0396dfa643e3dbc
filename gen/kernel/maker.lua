-- All that shared code knows of users' kernels: how a matrix, the store or a CSV gives their families.

local arguments = require("kernel.arguments")
local check_block = require("kernel.block")
local csv_file = require("kernel.csv_file")
local kernel_family = require("kernel.family")
local lists = require("core.lists")
local manifests = require("store.manifests")

---@type Maker
local maker = {
  word = "kernel",
  globals = arguments.makers,
  block = check_block,
  owns_csv = csv_file.is_one,
  of_sheet = csv_file.family_of,

  ---A family has the parameters of its stored rows, so that its CSV keeps its columns, and then its blocks'.
  gather = function(blocks)
    local by_name = {}
    for _, block in ipairs(blocks) do
      local kernel = block.backend and block.backend.kernel
      if kernel then
        by_name[kernel.family_name] = by_name[kernel.family_name] or {}
        kernel.siblings = by_name[kernel.family_name]
        table.insert(kernel.siblings, kernel)
      end
    end
    for name, kernels in pairs(by_name) do
      local params = manifests.read(name, "params") or {}
      for _, kernel in ipairs(kernels) do
        params = lists.concat(params, lists.without(kernel.params, params))
      end
      for _, kernel in ipairs(kernels) do
        kernel.block.family = kernel_family.of(name, params)
      end
    end
  end,

  stored = function()
    local found = {}
    for _, name in ipairs(manifests.owners("params")) do
      if kernel_family.name_for(name) == name then
        found[#found + 1] = kernel_family.of(name, assert(manifests.read(name, "params")))
      end
    end
    return found
  end,

  ---@param a KernelFamily
  ---@param b KernelFamily
  joined = function(a, b)
    return kernel_family.of(a.name, lists.concat(a.params, lists.without(b.params, a.params)))
  end,
}

return maker
