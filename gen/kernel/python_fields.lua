-- The fields of a block that are functions in Python, in a matrix that wavemill.tune has written. A process answers
-- their calls until this one ends; python/wavemill/_tuning/server.py has the protocol.

local lists = require("core.lists")
local shell = require("core.shell")

---The limits of gen/commands/check.lua are for Lua, and too narrow for NumPy or PyTorch.
local SERVER = [[ulimit -S -v "$(ulimit -H -v)"; ulimit -S -t "$(ulimit -H -t)"; exec %s >%s]]

---@type table<string, { requests: file*, replies: file* }> by command
local servers = lists.memo(function(command)
  local pipe = shell.capture("mktemp -u")
  assert(select(2, shell.capture(shell.join({ "mkfifo", "-m", "600", pipe }))), "cannot make a pipe in TMPDIR")
  local requests = assert(io.popen(SERVER:format(command, shell.quote(pipe)), "w"))
  local replies = assert(io.open(pipe))
  os.remove(pipe)
  if replies:read() ~= "ready" then
    error("Python cannot load the functions of this block; call wavemill.tune again", 0)
  end
  return { requests = requests, replies = replies }
end)

---@param command string
---@param field string
---@param view table a point, as a matrix's function sees it
---@param globals table<string, any> for the answer
---@return any
local function ask(command, field, view, globals)
  local server, words = servers[command], { field }
  for name, value in pairs(getmetatable(view).point) do
    words[#words + 1] = name .. "=" .. tostring(value)
  end
  server.requests:write(table.concat(words, "\t"), "\n"):flush()
  local reply = server.replies:read() or ("!Python has ended in %s"):format(field)
  if reply:find("^!") then
    error(reply:sub(2), 0)
  end
  for name in reply:gmatch("([^\t]*)\t") do
    local _ = view[name] -- notes that it is read
  end
  local succeeded, value = pcall(load("return " .. reply:match("[^\t]*$"), "=answer", "t", globals) --[[@as function]])
  if not succeeded then
    error((value:gsub("^answer:1: ", "")), 0)
  end
  return value
end

---@param locate fun(name: string): string
---@param globals table<string, any> the makers of arguments
---@return fun(python: string, script: string): fun(field: string): function
return function(locate, globals)
  return function(python, script)
    local command = shell.join({ python, "-B", locate(script) })
    local _ = servers[command] -- so that a matrix whose Python has gone does not load, and outdates no row
    return function(field)
      return function(view)
        return ask(command, field, view, globals)
      end
    end
  end
end
