-- Checks a point that cpu cannot take with NVIDIA's compute-sanitizer, on the device.

local builder = require("build.builder")
local checker = require("kernel.races.checker")
local commands = require("kernel.races.commands")
local fs = require("core.fs")
local lists = require("core.lists")
local runner = require("run.runner")
local settings = require("core.settings")
local shell = require("core.shell")
local slurm = require("run.slurm")
local tokens = require("core.tokens")
local Toolchain = require("build.toolchain")

local TOOLS = {
  { name = "memcheck", finds = "bad addresses", suits_libraries = true },
  { name = "racecheck", finds = "races in shared memory", is_for_races = true },
  { name = "synccheck", finds = "bad barriers" },
  { name = "initcheck", finds = "unwritten global memory" },
}
local BLIND_TO = "races in global memory, missing fences or unwritten shared memory"
---Opening the device under a tool takes about this long, and the tools are far slower than the checker.
local START_SECONDS, SLOWDOWN = 6, 2
local MAX_LINES = 3

local sanitizer = {}

---@param target Target
---@return string? program
local function program_for(target)
  local nvcc = shell.capture("command -v " .. assert(target.toolchain).compiler:match("%S+"))
  for _, name in ipairs({ "compute-sanitizer", (nvcc:gsub("[^/]*$", "compute-sanitizer", 1)) }) do
    if shell.exists(name) then
      return name
    end
  end
end

---@param job Job
---@param target Target
---@return Binary module with line numbers
---@return Binary program
local function binaries_for(job, target)
  local toolchain = assert(target.toolchain)
  local folders = { "runners/common", "runners/user_kernel", "runners/user_kernel/nvidia" }
  local files = Toolchain.c_files(lists.concat(folders, job.family.runner_folders, { "runners/user_kernel/sanitized" }))
  local source = checker.with_flags(job.source, lists.concat(job.source.flags or {}, { "-lineinfo" }))
  source.path = "./" .. source.path -- a toolchain has one module for each path
  return toolchain:module(source, target.arch),
    toolchain:program("sanitized", lists.without(files, { "runners/user_kernel/point.c" }))
end

---@param output string a tool's
---@return string? report the first that is about a kernel
function sanitizer.report_in(output)
  local lines = {}
  for line in output:gmatch("========= ?([^\n]*)") do
    local starts = line:find("^Invalid ") or line:find("Race reported") or line:find("^Uninitialized __")
      or line:find("^Barrier error") or line:find("^Warp %w+ error") or line:find("^Misaligned")
    if lines[1] and (#lines == MAX_LINES + 1 or not line:find("^%s+%S") or line:find("Saved host")) then
      break
    elseif lines[1] or starts then
      lines[#lines + 1] = line:gsub("^%s+", ""):gsub("%+0x%x+", ""):gsub(" in %S*/", " in "):gsub("^%a+: ", "")
    end
  end
  return lines[1] and table.concat(lines, " ")
end

---@param tools table[]
---@param outputs table<integer, string>
---@param undone string[] what the tools that were left out find; it gains those that fail
---@param obstacle string
---@return Finding
local function finding_in(tools, outputs, undone, obstacle)
  local done, why = {}, nil
  for i, tool in ipairs(tools) do
    local output = outputs[i] or ""
    local report = sanitizer.report_in(output)
    if report then
      return { fault = ("compute-sanitizer's %s: %s"):format(tool.name, report) }
    end
    local has_passed = output:find("\n@status=ok") and output:find("SUMMARY: 0 ")
    table.insert(has_passed and done or undone, tool.finds)
    why = why or not has_passed and (output:match("Error: ([^\n]*)") or output:match("@reason=([^\n]*)")) or nil
  end
  if not done[1] then
    return { obstacle = ("%s; compute-sanitizer failed: %s"):format(obstacle, why or "it did not finish") }
  end
  return {
    checked_for = table.concat(done, ", ") .. " by compute-sanitizer",
    not_checked = ("%s, since %s"):format(table.concat(lists.concat(undone, { BLIND_TO }), ", "), obstacle),
  }
end

---@param command string
---@param on_line fun(line: string)
local function through_slurm(command, on_line)
  slurm.run_array(command, 1, "build/slurm", on_line)
end

---@param job Job
---@param target Target
---@param seconds number the checker's budget
---@param obstacle string why the checker could not take it
---@return Finding
function sanitizer.run(job, target, seconds, obstacle)
  if target.platform ~= "nvidia" or not target.device then
    return { obstacle = obstacle }
  end
  local tool_path = program_for(target)
  if not tool_path then
    return { obstacle = obstacle .. "; compute-sanitizer is not installed" }
  end
  local module, program = binaries_for(job, target)
  if not builder.build({ module, program }, { is_quiet = true }) then
    return { obstacle = obstacle .. "; it does not build for compute-sanitizer" }
  end
  local tools, list, limit = {}, {}, tostring(START_SECONDS + SLOWDOWN * seconds)
  local words = lists.concat(runner.words(job, target, nil, 0), { "module=" .. module.path })
  -- What the other tools say of a vendor's own kernels, the user cannot act on.
  local left_out, is_library = {}, job.cells.baseline or (job.source.libraries or {})[1]
  -- racecheck takes a flag in shared memory for a race.
  local may_race = checker.allowance(job) or tokens.names(fs.read(job.backend.kernel.path) or "").__threadfence_block
  for _, tool in ipairs(TOOLS) do
    if is_library and not tool.suits_libraries or tool.is_for_races and may_race then
      left_out[#left_out + 1] = tool.finds
    else
      local start = { "timeout", "-k", "2", limit, tool_path, "--tool", tool.name, "--print-limit", "1", program.path }
      tools[#tools + 1], list[#list + 1] = tool, shell.join(lists.concat(start, words))
    end
  end
  local lock = shell.join({ "sh", settings.root .. "/runners/jobs/lock-host.sh", target.device.id })
  local outputs = commands.run(commands.joined(list, #list), slurm.options and through_slurm or function(command, take)
    return shell.stream(lock .. " " .. command, take)
  end)
  return finding_in(tools, outputs, left_out, obstacle)
end

return sanitizer
