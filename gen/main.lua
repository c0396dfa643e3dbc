-- The entry of every command: `lua gen/main.lua NAME` runs gen/commands/NAME.lua.
-- Settings come from the environment, where Make puts its variables.

if _VERSION < "Lua 5.3" then
  io.stderr:write("wavemill: needs Lua 5.3 or later, not ", _VERSION, "\n")
  os.exit(2)
end

package.path = (arg[0]:match("^(.*/)") or "./") .. "?.lua;" .. package.path

-- A large matrix holds much for long; collecting sooner than Lua would keeps the peak near that.
if _VERSION == "Lua 5.4" and arg[1] == "matrix" then
  collectgarbage("incremental", 140)
end

-- Only a Ctrl-C can keep this from loading.
if not pcall(require, "core.fail") then
  os.exit(130)
end
local fail = require("core.fail")

local finished, outcome = xpcall(function()
  table.insert(package.searchers, 2, require("core.overlay").searcher)
  -- Loading all that it needs takes longer than some commands do.
  require("matrix.families").maker = setmetatable({}, {
    __index = function(_, name)
      return require("kernel.maker")[name]
    end,
  })
  return require("commands." .. arg[1])(table.unpack(arg, 2))
end, fail.describe)
if finished then
  os.exit(outcome == false and 1 or 0)
end
io.stderr:write(outcome.located and "" or "wavemill: ", outcome.message, "\n")
os.exit(outcome.status or 2)
