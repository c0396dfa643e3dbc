-- The entry of every command: `lua gen/main.lua NAME` runs gen/commands/NAME.lua.
-- Settings come from the environment, where Make puts its variables.

if _VERSION < "Lua 5.3" then
  io.stderr:write("wavemill: needs Lua 5.3 or later, not ", _VERSION, "\n")
  os.exit(2)
end

package.path = (arg[0]:match("^(.*/)") or "./") .. "?.lua;" .. package.path

---Keeps a user's mistake as it is, and adds a traceback to ours.
---@param problem any
---@return table
local function describe(problem)
  if type(problem) == "table" then
    return problem
  elseif tostring(problem):find("interrupted!$") then
    return { message = "interrupted; finished points are kept", status = 130 }
  end
  return { message = debug.traceback("internal error: " .. tostring(problem), 2), status = 70 }
end

local finished, outcome = xpcall(function()
  return require("commands." .. arg[1])(table.unpack(arg, 2))
end, describe)
if finished then
  os.exit(outcome == false and 1 or 0)
end
io.stderr:write(outcome.located and "" or "wavemill: ", outcome.message, "\n")
os.exit(outcome.status or 2)
