-- Builds and runs the race checker (runners/user_kernel/races/) for points of any platform. It needs no device.

local builder = require("build.builder")
local commands = require("kernel.races.commands")
local depfiles = require("build.depfiles")
local fail = require("core.fail")
local fs = require("core.fs")
local hash = require("core.hash")
local lists = require("core.lists")
local overlay = require("core.overlay")
local settings = require("core.settings")
local shell = require("core.shell")
local sources = require("codegen.sources")
local stamps = require("store.stamps")
local takes_a_word = require("build.takes_a_word")
local tasks = require("core.tasks")
local tokens = require("core.tokens")
local Toolchain = require("build.toolchain")

---What a check has to say of a point. It has a fault, or an obstacle, or else what was covered.
---@class Finding
---@field fault? string
---@field obstacle? string why there was no check
---@field checked_for? string
---@field not_checked? string

local FOLDER = "runners/user_kernel/races"
local OTHER_FILES = {
  "runners/common/point.c", "runners/common/stats.c", "runners/cpu/arithmetic.c", "runners/cpu/fiber.c",
  "runners/streaming/host_work.c", "runners/streaming/types.c",
}

local checker = {}

---@type Toolchain?
local host_toolchain

---@param target Target
---@return Toolchain
local function toolchain_for(target)
  host_toolchain = host_toolchain or target.platform == "cpu" and target.toolchain or Toolchain.new("cpu")
  return host_toolchain
end

---@type table<Toolchain, Binary>
local programs = lists.memo(function(toolchain)
  local files = lists.concat(Toolchain.c_files({ FOLDER, "runners/user_kernel/problem" }), OTHER_FILES)
  return toolchain:host_program("races", files, "-rdynamic")
end)

---@param target Target
---@return integer
local function wave_size_of(target)
  return target.wave_size or target.platform == "amd" and not (target.arch or ""):find("^gfx1%d%d%d") and 64 or 32
end

---@param source Source
---@param target Target
---@return string[] flags those of the block that any compiler takes, and those that choose the device's branch
local function flags_for(source, target)
  local flags, given = {}, source.flags or {}
  for i, flag in ipairs(given) do
    if target.platform == "cpu" or flag:find("^%-[DUI]") or takes_a_word[flag] or takes_a_word[given[i - 1]] then
      flags[#flags + 1] = flag
    elseif flag:find("^%-%-?std=") then
      flags[#flags + 1] = flag:gsub("^%-%-", "-")
    end
  end
  if target.platform == "nvidia" then
    flags[#flags + 1] = ("-DWK_CUDA_ARCH=%s0"):format(target.arch:match("%d+"))
  elseif target.platform == "amd" then
    local arch = ("-D__%s__"):format(target.arch:match("^%w+"))
    flags = lists.concat(flags, { "-DWK_FOR_AMD", "-DWK_WAVE_SIZE=" .. wave_size_of(target), arch })
  end
  return lists.concat(flags, { "-DWK_CHECKED" })
end

---@param source Source
---@param flags string[]
---@return Source copy whose failure to compile is no mistake of the matrix's
function checker.with_flags(source, flags)
  local copy = {}
  for field, value in pairs(source) do
    copy[field] = value
  end
  copy.flags, copy.mistake = flags, nil
  return setmetatable(copy, getmetatable(source))
end

---@return boolean
local function has_compiler()
  return host_toolchain ~= nil or shell.exists((settings.get("CXX") or "c++"):match("%S+"))
end

---@param job Job
---@param target Target
---@return Binary[] binaries the module and the program; none without a C++ compiler
function checker.binaries(job, target)
  if not has_compiler() then
    return {}
  end
  local toolchain, source = toolchain_for(target), checker.with_flags(job.source, flags_for(job.source, target))
  source.libraries, source.fallback = job.source.libraries and {}, nil
  local module = toolchain:module(source, "checked for " .. target.arch)
  module.is_optional = true
  return { module, programs[toolchain] }
end

---@type string?
local version

---@return string key that changes with the checker
function checker.version()
  for _, file in ipairs(version and {} or Toolchain.c_files({ FOLDER })) do
    version = hash(version or "", overlay.need(file).key)
  end
  return assert(version)
end

---@param module Binary
---@return boolean whether a file of the user's asks which device it is compiled for
local function has_device_branch(module)
  for name in stamps.names((module.stamp or ""):match("^%x*")) do
    local file = not name:find("^/usr/") and not name:find("^templates/") and (overlay.find(name) or { path = name })
    local code = file and fs.read(file.path) or ""
    if code:find("__CUDA_ARCH__", 1, true) and tokens.names(code).__CUDA_ARCH__ then
      return true
    end
  end
  return false
end

---@param job Job
---@return string? what `races = "allowed"` covers
function checker.allowance(job)
  local words = "\n" .. table.concat(job.arguments, "\n")
  return words:find("\nmay_race=") and "all" or words:find("\narg%.%d+%.may_race=") and "some" or nil
end

---@param job Job
---@param cells Row the checker's
---@param has_branch boolean
---@return Finding
local function coverage(job, cells, has_branch)
  local allowed, left = checker.allowance(job), {}
  ---@param applies any
  ---@param what string
  local function leave(applies, what)
    if applies then
      left[#left + 1] = what
    end
  end
  local blocks, checked = tonumber(cells.blocks), tonumber(cells.checked_blocks)
  leave(allowed == "all", "races, which are allowed")
  leave(allowed == "some", "races on the buffers that allow them")
  leave(checked < blocks, ("faults in %d of its %d blocks"):format(blocks - checked, blocks))
  leave(cells.is_cut_short, "what follows where the check was stopped")
  leave(cells.leaves_undefined, "whether unwritten memory reaches a result")
  leave(cells.leaves_suspects, "races with volatile and atomic accesses")
  leave(has_branch, "code under __CUDA_ARCH__")
  return {
    checked_for = allowed == "all" and "bad accesses" or "races and bad accesses",
    not_checked = left[1] and table.concat(left, ", or "),
  }
end

---@param job Job
---@param output string
---@param has_branch boolean
---@return Finding
local function finding_in(job, output, has_branch)
  local cells = {}
  for column, cell in ("\n" .. output):gmatch("\n@([%w_]+)=([^\n]*)") do
    cells[column] = cell
  end
  if cells.host_fault then
    fail.with("%s", cells.host_fault)
  elseif cells.status == "ok" then
    return coverage(job, cells, has_branch)
  elseif cells.status == "wrong" then
    return { fault = cells.reason }
  end
  return { obstacle = cells.reason or ("the checker failed: %s"):format(output:match("([^\n]+)\n*$") or "no output") }
end

---@param module Binary that has failed
---@return string
local function first_error(module)
  local failure = builder.failure(module):gsub(" %(see %S+%)$", "")
  local place, message = failure:match("([^/]*:%d+):%d+: [%a ]*error: (.*)")
  return place and place .. ": " .. (message:find("wk_inline_assembly") and "inline assembly" or message) or failure
end

---@param job Job
---@param target Target
---@param seconds number
---@param sets string? the input sets that the reference takes
---@return string
local function command_for(job, target, seconds, sets)
  local module, program = table.unpack(checker.binaries(job, target))
  local words = { "sh", settings.root .. "/runners/jobs/lock-host.sh", "compile", program.path }
  for _, word in ipairs(job.arguments) do
    local set = word:match("^inputs%.(%a+)=")
    if not (set and sets and not sets:find(set, 1, true)) then
      words[#words + 1] = word
    end
  end
  local own = { "module=" .. module.path, "seconds=" .. seconds, "wave_size=" .. wave_size_of(target) }
  return shell.join(lists.concat(words, own, { target.platform == "amd" and "lock_step=1" or nil }))
end

---@param list string[] commands, each of which gets a second core if there are enough for all
---@return table<integer, string> outputs
local function run_all(list)
  local cores, given = commands.cores(), {}
  for i, command in ipairs(list) do
    given[i] = 2 * #list <= cores and command .. " scout=1" or command
  end
  return commands.run(commands.joined(given, cores))
end

---What each command has printed; false while it runs.
---@type table<string, string|false>
local outputs = {}

---@param jobs Job[]
---@param target Target
---@param seconds number of processor time for each
---@param rows table<Job, Row> of those that have been measured
---@param is_ahead? boolean the findings may never be needed
---@return table<Job, Finding>
function checker.run(jobs, target, seconds, rows, is_ahead)
  local binaries, findings, list, names, name_of = {}, {}, {}, {}, {}
  for _, job in ipairs(jobs) do
    sources.write(job.source)
    table.move(checker.binaries(job, target), 1, 2, #binaries + 1, binaries)
  end
  builder.build(binaries, { is_quiet = #jobs < 8, is_ahead = is_ahead })
  for _, job in ipairs(jobs) do
    local module, program = table.unpack(checker.binaries(job, target))
    if not module then
      findings[job] = { obstacle = "there is no C++ compiler; set CXX=" }
    elseif is_ahead and not (builder.is_built(program) and builder.is_built(module)) then
      findings[job] = {}
    elseif not builder.is_built(program) then
      fail.with("cannot build the race checker: %s", builder.failure(program))
    elseif not builder.is_built(module) then
      findings[job] = { obstacle = ("cpu cannot compile it (%s)"):format(first_error(module)) }
    else
      depfiles.keep(module.request)
      -- Points that differ only in how they are timed share a check.
      local command = command_for(job, target, seconds, (rows[job] or {}).input_sets)
      name_of[job] = command:gsub(" cache=%a+", ""):gsub(" time_limit_ms=%S+", "")
      if outputs[name_of[job]] == nil then
        list[#list + 1], names[#names + 1], outputs[name_of[job]] = command, name_of[job], false
      end
    end
  end
  local printed = list[1] and run_all(list) or {}
  for i, name in ipairs(names) do
    outputs[name] = printed[i] or ""
  end
  for _, job in ipairs(jobs) do
    if name_of[job] then
      tasks.wait(function()
        return outputs[name_of[job]]
      end)
      local has_branch = target.platform == "cpu" and has_device_branch(checker.binaries(job, target)[1])
      findings[job] = finding_in(job, outputs[name_of[job]] --[[@as string]], has_branch)
    end
  end
  return findings
end

return checker
