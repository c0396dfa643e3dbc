-- How each platform compiles a source that holds a user's CUDA or HIP C++.

local cuda_on_cpu = require("build.cuda_on_cpu")
local settings = require("core.settings")
local shell = require("core.shell")

local FOLDER = "templates/platform/cuda/"

---@class Recipe
---@field start string the command, up to the include flags of the tree
---@field output string the flag that says what to make
---@field extension string
---@field key string of all in it that holds in any folder

---@param platform string
---@return string flag for the folder whose headers stand in for the vendors' that this platform lacks
local function stand_ins(platform)
  return shell.quote(("-I%s/%son_%s"):format(settings.root, FOLDER, platform))
end

---@param source Source
---@param platform string
---@param compiler string the platform's
---@param flags string its usual ones
---@param version_of fun(command: string, variable: string): string
---@return Recipe
return function(source, platform, compiler, flags, version_of)
  local recipe = { output = "-shared", extension = "so" }
  if platform == "cpu" then
    compiler, flags, recipe.key = cuda_on_cpu(flags, version_of)
  elseif platform == "amd" then
    flags = flags .. " -include " .. FOLDER .. "on_amd/cuda_runtime.h"
  elseif source.is_one_kernel then
    -- Without a host side to compile and link, nvcc takes a third of the time.
    recipe.output, recipe.extension = "-cubin", "cubin"
  end
  flags = flags .. " " .. shell.join(source.flags or {})
  recipe.start = table.concat({ compiler, flags, stand_ins(platform) }, " ")
  recipe.key = (recipe.key or "") .. flags .. recipe.output
  return recipe
end
