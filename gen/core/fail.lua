-- Errors that are the user's to mend: one message, no traceback.

local fail = {}

---Marks the errors that are made here, as a user's code cannot.
local OURS = {}

---@param problem any
---@return boolean
function fail.is_ours(problem)
  return getmetatable(problem) == OURS
end

---@param format string
---@param ... any
---@return any never
function fail.with(format, ...)
  error(setmetatable({ message = format:format(...) }, OURS), 0)
end

---@param file string
---@param line integer
---@param format string
---@param ... any
---@return any never
function fail.at(file, line, format, ...)
  error(setmetatable({ message = ("%s:%d: %s"):format(file, line, format:format(...)), located = true }, OURS), 0)
end

---Tells the user, and goes on.
---@param format string
---@param ... any
function fail.warn(format, ...)
  io.stderr:write("wavemill: warning: ", format:format(...), "\n")
end

---Ends the command as Ctrl-C does.
---@return any never
function fail.interrupted()
  error(setmetatable({ message = "interrupted; finished points are kept", status = 130 }, OURS), 0)
end

---Runs what `load` returned for a user's file, whose errors name their own place.
---@param chunk function?
---@param problem string?
---@return any
function fail.in_user_code(chunk, problem)
  local succeeded, result = false, problem
  if chunk then
    succeeded, result = pcall(chunk)
  end
  if not succeeded then
    error(type(result) == "table" and result or { message = result, located = true }, 0)
  end
  return result
end

---A message handler: keeps a user's mistake as it is, and adds a traceback to ours.
---@param problem any
---@return { message: string, status: integer?, located: boolean? }
function fail.describe(problem)
  if type(problem) == "table" then
    return problem
  elseif tostring(problem):find("interrupted!$") then
    return select(2, pcall(fail.interrupted))
  end
  -- Users write Lua in these folders, which runs long after it is loaded.
  for _, folder in ipairs({ "templates/", "gen/families/", "gen/charts/" }) do
    if tostring(problem):find("^" .. folder .. "[^:]*:%d+: ") then
      return { message = problem, located = true }
    end
  end
  return { message = debug.traceback("internal error: " .. tostring(problem), 2), status = 70 }
end

return fail
