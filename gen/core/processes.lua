-- Programs that run side by side. Plain Lua can wait for only one pipe, so all of them write to one, with their
-- number before each line.

local fail = require("core.fail")
local settings = require("core.settings")
local shell = require("core.shell")

---@class Child
---@field lines string[] that it has printed, and nobody has taken
---@field status? integer as a shell gives it, once it has ended
---@field leftovers? fun(): string[] the starts of the paths to delete if it is cancelled
---@field package input file*
---@field package pid? string
---@field package is_heavy? boolean

---@class ChildOptions
---@field is_heavy? boolean it keeps processors busy
---@field is_dispensable? boolean it may be cancelled, and so all that it starts is put in one group

local KEEPER = "/runners/jobs/keep-pipe.sh"
---A write of up to 4096 bytes stays in one piece.
local NUMBERER = 'io.stdout:setvbuf("line") for l in io.lines() do io.write(%d, " ", l:sub(1, 4000), "\\n") end'
---It says nothing of a command that is killed, and outlasts it until its input is closed, so that writing is safe.
local WRAPPER = [[exec 7>&2 2>/dev/null; trap : INT
{ sh -c %s; printf '\n\1%%d\n' $?; } | %s -e %s >%s; exec cat >/dev/null]]
---It opens the pipe without waiting, and gives the keeper only so long to come, since a Ctrl-C may have ended that.
local READER = [[trap '' INT; exec 2>/dev/null; cd %s || exit
exec 8<>pipe <pipe 8<&-; timeout 10 sh -c ': <pipe'; exec cat]]

local processes = {}

---@type { folder: string, keeper: file*, reader: file* }?
local pipe
---@type table<integer, Child>
local running = {}
local started, heavy_running, heavy_started = 0, 0, 0

local function open_pipe()
  local folder, succeeded = shell.capture('folder=$(mktemp -d) && mkfifo "$folder/pipe" && echo "$folder"')
  if not succeeded then
    fail.with("cannot make a pipe in TMPDIR: %s", folder)
  end
  local keeper = assert(io.popen("exec sh " .. shell.join({ settings.root .. KEEPER, folder }), "w"))
  local reader = assert(io.popen(READER:format(shell.quote(folder))))
  pipe = { folder = folder, keeper = keeper, reader = reader }
end

local function tell_keeper()
  local pids = {}
  for _, process in pairs(running) do
    pids[#pids + 1] = process.pid
  end
  local keeper = assert(pipe).keeper
  keeper:write(table.concat(pids, " "), "\n")
  keeper:flush()
end

---@param command string it should end by an `exec`, so that a signal reaches what it runs
---@param options? ChildOptions
---@return Child
function processes.start(command, options)
  options, started = options or {}, started + 1
  if not pipe then
    open_pipe()
  end
  local shell_command = "sh -c " .. shell.quote(command)
  local inner = "exec 2>&7 7>&-; echo $$; "
    .. (options.is_dispensable and "exec timeout 0 " .. shell_command .. " 9>&-" or command)
  local script = WRAPPER:format(shell.quote(inner), shell.quote(settings.get("LUA") or arg[-1]),
    shell.quote(NUMBERER:format(started)), shell.quote(assert(pipe).folder .. "/pipe"))
  running[started] = { lines = {}, input = assert(io.popen(script, "w")), is_heavy = options.is_heavy }
  if options.is_heavy then
    heavy_running, heavy_started = heavy_running + 1, heavy_started + 1
  end
  return running[started]
end

---@param process Child
---@param line string
function processes.send(process, line)
  if not process.status then
    process.input:write(line, "\n")
    process.input:flush()
  end
end

---@param process Child
---@param name string such as "TERM"
function processes.signal(process, name)
  if process.pid and not process.status then
    shell.capture(("kill -%s %s"):format(name, process.pid))
  end
end

---Waits for one line, and gives it to its process.
---@return boolean is_open false once a signal has ended the keeper
function processes.read_line()
  local number, line = (assert(pipe).reader:read("l") or ""):match("^(%d+) (.*)")
  local process = running[tonumber(number)]
  if not process then
    return false
  elseif not process.pid then
    process.pid = line
    tell_keeper()
  elseif line:find("^\1%d+$") then
    running[tonumber(number)], process.status = nil, tonumber(line:sub(2))
    heavy_running = heavy_running - (process.is_heavy and 1 or 0)
    process.input:close()
    tell_keeper()
  elseif line ~= "" then
    process.lines[#process.lines + 1] = line
  end
  return true
end

---@param process Child
---@return boolean
function processes.is_running(process)
  return io.type(process.input) == "file"
end

---@return boolean
function processes.any()
  return next(running) ~= nil
end

---@return integer? epoch nil while heavy processes run; two that are equal had none between them
function processes.quiet_epoch()
  return heavy_running == 0 and heavy_started or nil
end

---Ends those that are still running, and waits for them.
function processes.cancel_all()
  if not pipe then
    return
  end
  local is_open, words = true, {}
  for _, process in pairs(running) do
    while is_open and not process.pid do
      is_open = processes.read_line()
    end
  end
  if not is_open then
    -- A Ctrl-C may have ended the keeper and the reader as they started. Opening the pipe frees those that wait for it.
    shell.capture(("rm -r %s 8<>%s/pipe"):format(shell.quote(pipe.folder), shell.quote(pipe.folder)))
  end
  pipe.keeper:write("end\n")
  pipe.keeper:flush()
  repeat until not pipe.reader:read(4096) -- or one with much to print would never end
  pipe.keeper:close()
  for _, process in pairs(running) do
    process.input:close()
    for _, start in ipairs(process.leftovers and process.leftovers() or {}) do
      words[#words + 1] = shell.quote(start) .. "*"
    end
  end
  pipe.reader:close()
  for first = 1, #words, 100 do
    shell.capture("rm -rf -- " .. table.concat(words, " ", first, math.min(first + 99, #words)))
  end
  pipe, running, heavy_running = nil, {}, 0
end

return processes
