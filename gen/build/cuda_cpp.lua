-- How each platform compiles a source that holds a user's CUDA or HIP C++.

local cuda_on_cpu = require("build.cuda_on_cpu")
local lists = require("core.lists")
local settings = require("core.settings")
local shell = require("core.shell")

local FOLDER = "templates/platform/cuda/"
local TARGET_OPTIONS =
  { "%-gencode", "%-%-generate%-code", "%-arch", "%-%-gpu%-architecture", "%-code", "%-%-gpu%-code" }

---@class Recipe
---@field start string the command, up to the include flags of the tree
---@field output string the flag that says what to make
---@field last? string the flags that follow the source
---@field extension string
---@field key string of all in it that holds in any folder

---@param platform string
---@return string flag for the folder whose headers stand in for the vendors' that this platform lacks
local function stand_ins(platform)
  return shell.quote(("-I%s/%son_%s"):format(settings.root, FOLDER, platform))
end

---A user's kernel runs on one card, so it gets all that card's instructions, such as wgmma, and no other target.
---@param flags string
---@return string flags with one target
local function for_this_card(flags)
  local number = flags:match("%-arch=sm_(%d+)")
  if not number then
    return flags
  end
  for _, option in ipairs(TARGET_OPTIONS) do
    flags = flags:gsub(" '?" .. option .. "[= ]%S+", "")
  end
  local target = tonumber(number) >= 90 and number .. "a" or number
  return ("%s -gencode=arch=compute_%s,code=sm_%s"):format(flags, target, target)
end

---Host code that the function does not reach is dropped, so it may need libraries that are not here. Its statics
---are its own, so that each copy of the library has them afresh.
---@param platform string
---@param libraries string[]
---@return string
local function host_function_flags(platform, libraries)
  local compile, link = { "-ffunction-sections", "-fdata-sections", "-fvisibility=hidden" }, { "--gc-sections" }
  link[2] = platform ~= "cpu" and "--no-undefined" or nil
  local flags = platform == "nvidia"
    and { "-Xcompiler", table.concat(compile, ","), "-Xlinker", table.concat(link, ",") }
    or lists.concat(compile, { "-Wl," .. table.concat(link, ",") })
  for _, name in ipairs(libraries) do
    flags[#flags + 1] = "-l" .. name
  end
  return shell.join(flags)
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
  if platform == "nvidia" and (source.is_one_kernel or source.libraries) then
    flags = for_this_card(flags)
  end
  if source.libraries then
    recipe.last = host_function_flags(platform, source.libraries)
  end
  recipe.start = table.concat({ compiler, flags, stand_ins(platform) }, " ")
  recipe.key = (recipe.key or "") .. flags .. recipe.output .. (recipe.last or "")
  return recipe
end
