-- One run of Make, over binaries that need nothing more.

local depfiles = require("build.depfiles")
local fail = require("core.fail")
local fs = require("core.fs")
local lists = require("core.lists")
local processes = require("core.processes")
local settings = require("core.settings")
local shell = require("core.shell")
local slots = require("build.slots")
local tasks = require("core.tasks")
local Toolchain = require("build.toolchain")

---Compiles give way to the runner, and those that may not be needed to all others.
local NICENESS, NICENESS_AHEAD = 5, 15

local make = {}

---As runners/jobs/compile.sh says it.
make.TOO_SLOW = "the compiler did not finish"

local plans = 0

---@param binary Binary
---@param output string
---@return string recipe
local function recipe_for(binary, output)
  local jobs = settings.root .. "/runners/jobs/"
  local words = { shell.join({ "sh", jobs .. "lock-host.sh", "compile", "sh", jobs .. "compile.sh", output }) }
  local step = binary.needs[1] and "link" or binary.second_pass or binary.path:match("%.(cubin)$") or "compile"
  words[2] = table.concat({ shell.quote(step), binary.command, binary.fallback and binary.fallback.flags or "" }, " ")
  words[3] = binary.input
  for _, object in ipairs(binary.needs) do
    words[#words + 1] = object.path
  end
  return (table.concat(lists.concat(words, { binary.libraries }), " "):gsub("%$", "$$"))
end

---Fails if a file was written between the start of the build and now, since nothing tells which content
---the compiler saw.
---@param paths string[]
---@param plan string written at that start
local function check_unchanged(paths, plan)
  -- A command has room for only so many paths, and a library may have thousands of headers.
  local command = "cd %s && date +%%s.%%N && LC_ALL=C xargs -d '\\n' stat -L -c '%%.9Y %%n' -- <%s 2>/dev/null"
  local list, now, start = fs.partial_name(settings.work .. "/build/read-paths"), nil, nil
  local changed
  fs.write(list, table.concat(lists.concat({ plan }, paths), "\n"))
  shell.stream(command:format(shell.quote(settings.work), shell.quote(list)), function(line)
    local time, path = line:match("^(%S+) ?(.*)")
    changed = changed or start and tonumber(time) > start and tonumber(time) <= now and path
    start, now = now and (start or tonumber(time)), now or tonumber(time)
  end)
  os.remove(list)
  if changed then
    fail.with("%s changed while it was being compiled; run the command again", changed)
  end
end

---Records what a compile read, and moves its output and its log to the name that follows from that.
---@param binary Binary
---@param output string absolute
---@param plan string
---@param checked table<string, string> the content of the files that have been found unchanged since that
local function take_output(binary, output, plan, checked)
  if not binary.needs[1] then
    local rules = fs.read(output .. ".d")
    local paths = rules and rules:find(":") and depfiles.parse(rules) or nil
    os.remove(output .. ".d")
    if not paths and not binary.failed then
      fail.with("the compiler made %s, but did not report what it read (-MD)", binary.path)
    end
    local own = {}
    for _, path in ipairs(paths or {}) do
      local is_own = not path:find("^/usr/") and not path:find("^generated/")
      local content = is_own and (fs.read(path:find("^/") and path or settings.work .. "/" .. path) or "")
      if content and content ~= checked[path] then
        own[#own + 1], checked[path] = path, content
      end
    end
    if own[1] then
      check_unchanged(own, plan)
    end
    local source = binary.source or {}
    paths = paths and lists.concat(paths, source.read or {}, (binary.fallback or {}).read)
    depfiles.record(binary.request, paths, source.unread)
  end
  local path = settings.work .. "/" .. Toolchain.locate(binary).path
  if not os.rename(output .. ".log", path .. ".log") then
    os.remove(path .. ".log")
  end
  if not binary.failed then
    fs.rename(output, path)
  end
end

---Readies a module that has failed to be compiled another way, if its source has one. After that, a header that
---the first compile missed comes first in the log, since it is the likely cause.
---@param binary Binary
---@param output string absolute
---@return boolean again
local function falls_back(binary, output)
  local log, first = fs.read(output .. ".log") or "", binary.fallback
  local is_ours = (log:match("error[ :][^\n]*") or ""):find("wavemill: ")
  if first then
    fs.write(output .. ".log", (first.missing and not is_ours and first.missing .. "\n" or "") .. log)
    return false
  elseif binary.is_optional or not (binary.source or {}).fallback or log:find(make.TOO_SLOW) or is_ours
    or log:find("^ptxas") or log:find("undefined reference") then
    return false
  end
  local pruned = binary.source.fallback()
  if pruned then
    local missing = log:match("[^\n]*No such file[^\n]*") or log:match("[^\n]*file not found[^\n]*")
    binary.fallback, binary.failed = { flags = pruned.flags, read = pruned.read, missing = missing }, nil
    os.remove(output .. ".log")
    os.remove(output .. ".d")
  end
  return pruned ~= nil
end

---@param list Binary[]
---@return string plan its path in WORK
---@return table<string, Binary> by_output
local function write_plan(list)
  local lines, by_output = { "# Generated by wavemill: what a run has to compile.", ".PHONY: all" }, {}
  for i, binary in ipairs(list) do
    local output = fs.partial_name(binary.path)
    fs.make_folder(settings.work .. "/" .. output:match("^(.*)/"))
    by_output[output] = binary
    lines[#lines + 1] = (".PHONY: %d\nall: %d\n%d:\n\t@%s"):format(i, i, i, recipe_for(binary, output))
  end
  -- Named after this process, since commands that only read results take no lock.
  plans = plans + 1
  local plan = fs.partial_name(("build/plan-%d.mk"):format(plans))
  fs.write(settings.work .. "/" .. plan, table.concat(lines, "\n") .. "\n")
  return plan, by_output
end

---Must be called in a task.
---@param list Binary[]
---@param is_ahead boolean? they may never be needed
---@param on_done fun(binary: Binary) is told of each that is built, or has failed
function make.run(list, is_ahead, on_done)
  local plan, by_output = write_plan(list)
  local command = ("exec nice -n %d %s -rs%s %s </dev/null"):format(is_ahead and NICENESS_AHEAD or NICENESS,
    settings.get("MAKE") or "make", slots.make_option(), shell.join({ "-C", settings.work, "-f", plan }))
  local process = processes.start(command .. (is_ahead and " 2>/dev/null" or ""),
    { is_heavy = true, is_dispensable = is_ahead })
  function process.leftovers()
    local paths = { settings.work .. "/" .. plan }
    for output in pairs(by_output) do
      paths[#paths + 1] = settings.work .. "/" .. output
    end
    return paths
  end
  local again, checked, stopped = {}, {}, nil
  local status = tasks.follow(process, function(line)
    local outcome, output = line:match("^(%a+) (.*)")
    local binary = by_output[output]
    if binary and outcome == "stopped" then
      stopped = binary.path
    elseif binary then
      by_output[output], binary.failed = nil, outcome == "failed"
      if binary.failed and falls_back(binary, settings.work .. "/" .. output) then
        again[#again + 1] = binary
      else
        take_output(binary, settings.work .. "/" .. output, plan, checked)
        on_done(binary)
      end
    end
  end)
  os.remove(settings.work .. "/" .. plan)
  if stopped and not is_ahead then
    fail.with("the compiler was killed or ran out of space, memory or time while making %s", stopped)
  elseif status == 128 + 2 then
    fail.interrupted()
  elseif status ~= 0 and not is_ahead then
    fail.with("the build stopped with status %d", status)
  elseif again[1] then
    make.run(again, is_ahead, on_done)
  end
end

return make
