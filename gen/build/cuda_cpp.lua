-- How each platform compiles a source that holds a user's CUDA or HIP C++.

local hash = require("core.hash")
local lists = require("core.lists")
local overlay = require("core.overlay")
local settings = require("core.settings")
local shell = require("core.shell")

local FOLDER = "templates/platform/cuda/"
local SCRIPT = "runners/jobs/compile-for-cpu.sh"
local REWRITER = { "runners/jobs/cuda-to-cpp.lua", "gen/codegen/cuda_to_cpp.lua", "gen/core/tokens.lua" }
---GPUs wrap signed sums, and their compilers say little of what they take.
local CPU_FLAGS = "-std=gnu++17 -fvisibility=hidden -fwrapv -Wno-unknown-pragmas -Wno-attributes"

---@class Recipe
---@field start string the command, up to the include flags of the tree
---@field output string the flag that says what to make
---@field extension string
---@field key string of all in it that holds in any folder

---@type string?
local cxx_version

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
    local cxx, script = settings.get("CXX") or "c++", overlay.need(SCRIPT)
    cxx_version = cxx_version or version_of(cxx, "CXX")
    compiler = shell.join({ "sh", script.path, settings.get("LUA") or arg[-1], settings.root }) .. " " .. cxx
    local usual = {}
    for flag in flags:gmatch("%S+") do
      if not flag:find("^%-std=") and not flag:find("^%-W%a+$") then
        usual[#usual + 1] = flag
      end
    end
    flags = table.concat(lists.concat(usual, { CPU_FLAGS, "-include", FOLDER .. "cpu/all.hpp" }), " ")
    recipe.key = hash(cxx_version, script.key)
    for _, name in ipairs(REWRITER) do
      recipe.key = hash(recipe.key, overlay.need(name).key)
    end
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
