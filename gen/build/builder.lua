-- Has Make compile what is missing, in parallel.

local depfiles = require("build.depfiles")
local fail = require("core.fail")
local fs = require("core.fs")
local lists = require("core.lists")
local Progress = require("core.progress")
local settings = require("core.settings")
local shell = require("core.shell")
local Toolchain = require("build.toolchain")

local KIB_PER_COMPILE = 1024 * 1024
---As runners/jobs/compile.sh says it.
local TOO_SLOW = "the compiler did not finish"

local builder = {}

---@type table<string, boolean> the missing headers that have been named
local told = {}

---@return integer
local function job_limit()
  local cores = tonumber((shell.capture("nproc"))) or 1
  local free_kib = tonumber((fs.read("/proc/meminfo") or ""):match("MemAvailable:%s*(%d+)")) or math.huge
  local container_bytes = tonumber(fs.read("/sys/fs/cgroup/memory.max") or "") or math.huge
  local by_memory = math.min(free_kib, container_bytes / 1024) / KIB_PER_COMPILE
  return math.max(1, math.floor(math.min(cores, by_memory)))
end

---Make's -j is inherited, except that a bare one is bounded by cores and memory.
---@return string
local function jobs_option()
  local options = (" " .. (settings.get("MAKEFLAGS") or "") .. " "):gsub(" %-%- .*", " ")
  local jobs = settings.count("JOBS") or options:find(" %-j ") and job_limit()
  return jobs and " -j" .. jobs or ""
end

---@param binary Binary
---@return boolean
function builder.is_built(binary)
  return binary.is_known ~= false and fs.size(settings.work .. "/" .. binary.path) > 0
end

---@param binaries Binary[]
---@return Binary[] to_compile
---@return Binary[] to_link
local function missing_among(binaries)
  local to_compile, to_link, seen = {}, {}, {}
  ---@param list Binary[]
  local function visit(list)
    for _, binary in ipairs(list) do
      if not seen[binary] then
        seen[binary] = true
        if not builder.is_built(Toolchain.locate(binary)) then
          visit(binary.needs)
          table.insert(binary.failed and {} or binary.needs[1] and to_link or to_compile, binary)
        end
      end
    end
  end
  visit(binaries)
  return to_compile, to_link
end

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
local function take_output(binary, output, plan)
  if not binary.needs[1] then
    local rules = fs.read(output .. ".d")
    local paths = rules and rules:find(":") and depfiles.parse(rules) or nil
    os.remove(output .. ".d")
    if not paths and not binary.failed then
      fail.with("the compiler made %s, but did not report what it read (-MD)", binary.path)
    end
    local own = {}
    for _, path in ipairs(paths or {}) do
      if not path:find("^/usr/") then
        own[#own + 1] = path
      end
    end
    check_unchanged(own, plan)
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

---Why a binary is missing after a build.
---@param binary Binary
---@return string
function builder.failure(binary)
  for _, needed in ipairs(binary.needs) do
    if not builder.is_built(needed) then
      return builder.failure(needed)
    end
  end
  local log = "\n" .. (fs.read(settings.work .. "/" .. binary.path .. ".log") or "")
  local line = log:match("\n([^\n]*%f[^ :\n]error[ :][^\n]*)") or log:match("\n([^\n]+)") or "the compiler failed"
  return ("%s (see %s.log)"):format(line:sub(1, 300), binary.path)
end

---@param failure string as builder.failure gives it
---@return boolean whether the same source is sure to fail again
function builder.blames_source(failure)
  local is_located = failure:find(":%d+:[%a ]* error") or failure:find("%(%d+%):[%a ]* error")
  local is_device_limit = failure:find("^ptxas error") or failure:find("exceeds limit") or failure:find(TOO_SLOW)
  return (is_located or is_device_limit) ~= nil and not failure:find("internal compiler error")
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
  elseif not (binary.source and binary.source.fallback) or log:find(TOO_SLOW) or is_ours
    or log:find("^ptxas") or log:find("undefined reference") then
    return false
  end
  local flags, read = binary.source.fallback()
  if flags then
    local missing = log:match("[^\n]*No such file[^\n]*") or log:match("[^\n]*file not found[^\n]*")
    binary.fallback, binary.failed = { flags = shell.join(flags), read = read, missing = missing }, nil
    os.remove(output .. ".log")
    os.remove(output .. ".d")
  end
  return flags ~= nil
end

---Runs one Make over binaries that need nothing more.
---@param list Binary[]
---@param progress Progress?
local function run_make(list, progress)
  local lines, by_output = { "# Generated by wavemill: what a run has to compile.", ".PHONY: all" }, {}
  for i, binary in ipairs(list) do
    local output = fs.partial_name(binary.path)
    fs.make_folder(settings.work .. "/" .. output:match("^(.*)/"))
    by_output[output] = binary
    lines[#lines + 1] = (".PHONY: %d\nall: %d\n%d:\n\t@%s"):format(i, i, i, recipe_for(binary, output))
  end
  -- Named after this process, since commands that only read results take no lock.
  local plan = fs.partial_name("build/plan.mk")
  fs.write(settings.work .. "/" .. plan, table.concat(lines, "\n") .. "\n")
  local make = (settings.get("MAKE") or "make") .. " -rs" .. jobs_option()
  local stopped, mistake, again = false, {}, {}
  local status = shell.stream(make .. " " .. shell.join({ "-C", settings.work, "-f", plan }), function(line)
    local outcome, output = line:match("^(%a+) (.*)")
    local binary = by_output[output]
    if binary and outcome == "stopped" then
      stopped = binary.path
    elseif binary then
      binary.failed = outcome == "failed"
      if binary.failed and falls_back(binary, settings.work .. "/" .. output) then
        again[#again + 1] = binary
        return
      end
      take_output(binary, settings.work .. "/" .. output, plan)
      local judge = binary.failed and binary.source and binary.source.mistake
      local found = judge and { judge(fs.read(settings.work .. "/" .. binary.path .. ".log") or "") } or {}
      if found[1] then
        mistake = mistake[1] and mistake or found
      elseif binary.failed and (binary.source or {}).mistake ~= false then
        Progress.note(builder.failure(binary))
      elseif not binary.failed and (binary.fallback or {}).missing and not told[binary.fallback.missing] then
        told[binary.fallback.missing] = true
        Progress.note(binary.fallback.missing:gsub("fatal error: ", "") .. "; the kernel compiles without it")
      end
      if progress then
        progress:step(1, binary.path:match("([^/]*)%-%x+[.%a]*$"))
      end
    end
  end)
  os.remove(settings.work .. "/" .. plan)
  if stopped then
    fail.with("the compiler was killed or ran out of space, memory or time while making %s", stopped)
  elseif status ~= 0 then
    fail.with("the build stopped with status %d", status)
  elseif mistake[1] then
    fail.at(mistake[1], mistake[2], "%s", mistake[3])
  elseif again[1] then
    run_make(again, progress)
  end
end

---Builds all that can be built, and reports each compile error. The binaries' keys may change.
---@param binaries Binary[]
---@param quietly? boolean without a progress line
---@return boolean all_built
function builder.build(binaries, quietly)
  local to_compile, to_link = missing_among(binaries)
  local steps = #to_compile + #to_link
  local progress = not quietly and Progress.new("compiling", steps, steps) or nil
  if to_compile[1] then
    run_make(to_compile, progress)
  end
  -- A program's name follows from its objects' names, which are known only now.
  local linkable, all_built = {}, true
  for _, program in ipairs(to_link) do
    for _, object in ipairs(program.needs) do
      program.failed = program.failed or object.failed
    end
    if not builder.is_built(Toolchain.locate(program)) and not program.failed then
      linkable[#linkable + 1] = program
    end
  end
  if linkable[1] then
    run_make(linkable, progress)
  end
  for _, binary in ipairs(binaries) do
    all_built = all_built and not binary.failed
  end
  return all_built
end

return builder
