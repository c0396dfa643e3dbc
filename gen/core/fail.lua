-- Errors that are the user's to mend: one message, no traceback.

local fail = {}

---@param format string
---@param ... any
---@return any never
function fail.with(format, ...)
  error({ message = format:format(...) }, 0)
end

---@param file string
---@param line integer
---@param format string
---@param ... any
---@return any never
function fail.at(file, line, format, ...)
  error({ message = ("%s:%d: %s"):format(file, line, format:format(...)), located = true }, 0)
end

return fail
