-- Checks the matrix and the settings, and writes nothing.
--
-- One call of string.rep or string.find can take any memory or time, and Lua cannot interrupt it. So the
-- matrix is first run in a process of its own, `check PLATFORM`, under the system's limits.

local fail = require("core.fail")
local matrix_file = require("matrix.matrix_file")
local selection = require("run.selection")
local settings = require("core.settings")
local shell = require("core.shell")
local targets = require("run.targets")
local unused = require("codegen.unused")

local SIGINT, SIGXCPU = 2, 24

---@param file string
---@param platform string
local function check_here(file, platform)
  local finished, problem = xpcall(selection.chosen, fail.describe, { platform = platform }, 1)
  -- Lua calls no handler when it is out of memory.
  if problem == "not enough memory" then
    matrix_file.out_of_memory(file, 1)
  elseif not finished then
    error(problem, 0)
  end
  for _, path in ipairs(unused()) do
    fail.warn("%s overrides no file of wavemill's, and nothing uses it; CHANGELOG.md lists those that moved", path)
  end
end

---@param platform? string given in the limited process
return function(platform)
  local file = selection.file()
  if platform then
    return check_here(file, platform)
  end
  for _, name in ipairs({ "COMPILE_TIMEOUT", "JOBS", "REPEAT", "SHARDS", "TIMEOUT" }) do
    settings.count(name)
  end
  for _, name in ipairs({ "CLEAR_WRONG", "ENERGY", "FORCE", "RETRY", "TELEMETRY" }) do
    settings.flag(name)
  end
  -- A limit that cannot be set is above one that the host has already.
  local limits = "{ ulimit -c 0; ulimit -S -v %d; ulimit -S -t %d; } 2>/dev/null; exec "
  local check = shell.join({ settings.get("LUA") or arg[-1], arg[0], "check", targets.bare().platform })
  local status = shell.stream(limits:format(matrix_file.MAX_MIB * 1024, matrix_file.MAX_SECONDS) .. check, print)
  if status == 128 + SIGXCPU then
    fail.at(file, 1, "the matrix runs too long, past the limit of %d s of processor time", matrix_file.MAX_SECONDS)
  elseif status > 128 and status ~= 128 + SIGINT then
    fail.with("checking %s ended with signal %d", file, status - 128)
  end
  os.exit(status)
end
