-- How the cpu platform compiles a user's CUDA or HIP C++.

local hash = require("core.hash")
local lists = require("core.lists")
local overlay = require("core.overlay")
local settings = require("core.settings")
local shell = require("core.shell")

local SCRIPT = "runners/jobs/compile-for-cpu.lua"
local REWRITER = { "gen/codegen/cuda_to_cpp.lua", "gen/core/tokens.lua" }
local STEPS = "gen/codegen/cuda"
---GPUs wrap signed sums, and their compilers say little of what they take.
local FLAGS = "-std=gnu++17 -fvisibility=hidden -fwrapv -Wno-unknown-pragmas -Wno-attributes"
  .. " -include templates/platform/cuda/cpu/all.hpp"

---@type string?
local cxx_version

---@param flags string the platform's usual ones
---@param version_of fun(command: string, variable: string): string
---@return string compiler
---@return string flags
---@return string key of the compiler
return function(flags, version_of)
  local cxx, script, usual = settings.get("CXX") or "c++", overlay.need(SCRIPT), {}
  cxx_version = cxx_version or version_of(cxx, "CXX")
  for flag in flags:gmatch("%S+") do
    if not flag:find("^%-std=") and not flag:find("^%-W%a+$") then
      usual[#usual + 1] = flag
    end
  end
  local key = hash(cxx_version, script.key)
  for _, name in ipairs(REWRITER) do
    key = hash(key, overlay.need(name).key)
  end
  for _, name in ipairs(overlay.names(STEPS, "lua")) do
    key = hash(key, overlay.need(("%s/%s.lua"):format(STEPS, name)).key)
  end
  local compiler = shell.join({ settings.get("LUA") or arg[-1], script.path, settings.root }) .. " " .. cxx
  return compiler, table.concat(lists.concat(usual, { FLAGS }), " "), key
end
