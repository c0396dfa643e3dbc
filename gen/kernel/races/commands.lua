-- Runs the commands of several checks side by side.

local fail = require("core.fail")
local fs = require("core.fs")
local processes = require("core.processes")
local settings = require("core.settings")
local shell = require("core.shell")
local tasks = require("core.tasks")
local text = require("core.text")

local commands = {}

local scripts = 0

---@param list string[] shell commands, which run in WORK
---@param at_once integer
---@return string command that runs them, and puts the number of each before its lines
function commands.joined(list, at_once)
  local lines = { "cd " .. shell.quote(settings.work) .. " || exit" }
  for i, command in ipairs(list) do
    lines[#lines + 1] = ("{ %s; } 2>&1 </dev/null | sed -u 's/^/%d /' &"):format(command, i)
    if i % at_once == 0 or i == #list then
      lines[#lines + 1] = "wait"
    end
  end
  return table.concat(lines, "\n") .. "\n"
end

---@param script string from commands.joined
---@param run? fun(command: string, on_line: fun(line: string)): integer? default on this host
---@return table<integer, string> outputs of those that printed anything
function commands.run(script, run)
  scripts = scripts + 1
  local path, outputs = fs.partial_name(("%s/build/checks-%d.sh"):format(settings.work, scripts)), {}
  fs.write(path, script)
  ---@param command string
  ---@param on_line fun(line: string)
  ---@return integer?
  local function run_here(command, on_line)
    local status
    tasks.run(function()
      local process = processes.start("exec " .. command, { is_heavy = true, is_dispensable = true })
      function process.leftovers()
        return { path }
      end
      status = tasks.follow(process, on_line)
    end)
    return status
  end
  local status = (run or run_here)("sh " .. shell.quote(path), function(line)
    local number, rest = line:match("^(%d+) (.*)")
    if number then
      outputs[tonumber(number)] = (outputs[tonumber(number)] or "") .. text.valid(rest) .. "\n"
    end
  end)
  os.remove(path)
  if (status or 0) > 128 then
    fail.interrupted()
  end
  return outputs
end

---@return integer
function commands.cores()
  return settings.count("JOBS") or shell.cores()
end

return commands
