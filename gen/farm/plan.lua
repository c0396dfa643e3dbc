-- Joins each point to its source, its binaries and its stored row.

local builder = require("farm.builder")
local fail = require("core.fail")
local filter = require("model.filter")
local hash = require("core.hash")
local matrix_file = require("model.matrix_file")
local points = require("model.points")
local reads = require("farm.reads")
local results = require("store.results")
local Search = require("model.search.search")
local settings = require("core.settings")
local sources = require("model.sources")
local store = require("store.rows")
local text = require("core.text")

---A point with all that measuring it takes.
---@class Job: Case
---@field source Source
---@field module Binary
---@field runner Binary
---@field arguments string[] for the runner, as name=value
---@field seconds number roughly how long one run takes
---@field skip? string why it cannot run
---@field key? string of everything that its result depends on
---@field inputs? string a stamp of the files that it was built from, less the system's
---@field stored? StoredRow
---@field next_run? integer of a pending job; its runs count from 1
---@field last_run? integer
---@field runs? integer how many a search's finalist needs

local plan = {}

---@param target Target
---@param wanted? fun(family: Family, point: Point): boolean
---@param only? Filter for the searches
---@param is_quick? boolean only check the searches, and give no case of theirs
---@return Case[] cases with the first round of each search
---@return Search[]
function plan.all_cases(target, wanted, only, is_quick)
  local cases, searched = points.of_matrix(settings.get("MATRIX") or matrix_file.DEFAULT, target, wanted)
  local searches, known = {}, text.memo(function()
    return {}
  end)
  for _, case in ipairs(searched[1] and cases or {}) do
    known[case.family][case.tuple] = case
  end
  for i, block in ipairs(searched) do
    searches[i] = Search.new(block, target, known[block.family], only)
    if is_quick then
      searches[i]:check()
    else
      cases = text.concat(cases, (searches[i]:next_round()))
    end
  end
  return cases, searches
end

---The matrix's points that ONLY keeps.
---@param target Target
---@param at_most? integer the rest are only checked
---@return Case[] cases at least one
---@return Search[]
function plan.cases(target, at_most)
  local count, keeps, only = 0, filter.of_settings()
  local kept, searches = plan.all_cases(target, function(family, point)
    local is_kept = count ~= at_most and (not keeps or keeps(family, point))
    count = count + (is_kept and 1 or 0)
    return is_kept
  end, only, at_most ~= nil)
  if not kept[1] and not (at_most and searches[1]) then
    fail.with("no point of the matrix matches ONLY=%s; see `make list`", settings.get("ONLY"))
  end
  return kept, searches
end

---@param case Case
---@return string[]
local function arguments_of(case)
  local family, arguments = case.family, {}
  for _, axis in ipairs(family.axes) do
    -- A kernel's text axes may hold spaces, which would break up the line of `make command`.
    local value = not (family.params and axis.text) and case.point[axis.name] or nil
    arguments[#arguments + 1] = value and axis.name .. "=" .. value
  end
  local more = family.arguments and family.arguments(case.point, case.backend) or {}
  for _, name in ipairs(text.sorted_keys(more)) do
    arguments[#arguments + 1] = name .. "=" .. more[name]
  end
  arguments[#arguments + 1] = settings.flag("ENERGY") and "with_energy=1" or nil
  return arguments
end

---A job's arguments are made when they are first read, since most jobs never run.
local LAZY_ARGUMENTS = {
  __index = function(job, field)
    if field == "arguments" then
      job.arguments = arguments_of(job)
    end
    return rawget(job, field)
  end,
}

---@param cases Case[] extended in place
---@param target Target with a toolchain
---@return Job[]
function plan.jobs(cases, target)
  local toolchain = assert(target.toolchain)
  local jobs = cases --[[@as Job[] ]]
  local energy_seconds = settings.flag("ENERGY") and 1 or 0
  for i, job in ipairs(jobs) do
    local twin = i > 1 and sources.are_shared(job, jobs[i - 1]) and jobs[i - 1]
    job.source = twin and twin.source or sources.of(job, target)
    job.module = twin and twin.module or toolchain:module(job.source, target.arch)
    local runner_source = job.family.runner_source
    job.runner = toolchain:runner(job.family, runner_source and runner_source(job.point, job.backend))
    job.skip = points.skip_reason(job, target)
    job.seconds = job.seconds or job.family.seconds(job.point, target, job.backend) + energy_seconds
    setmetatable(job, LAZY_ARGUMENTS)
  end
  return jobs
end

---@param device Device
---@return string device_key
---@return string tool_key a suffix, empty in an ordinary run
local function context_keys(device)
  local tool = settings.get("RUN_UNDER")
  local tool_key = (tool and hash(tool):sub(1, 8) or "") .. (settings.flag("ENERGY") and "e" or "")
  return hash(device.name, device.model, device.driver), tool_key
end

---@param job Job that is not skipped
---@return string
local function fingerprint_of(job)
  return job.family.fingerprint and job.family.fingerprint(job.point, job.backend) or ""
end

---The keys hold until the next build, which may learn that a binary reads other files.
---@param jobs Job[]
---@param device Device
function plan.assign_keys(jobs, device)
  local device_key, tool_key = context_keys(device)
  for _, job in ipairs(jobs) do
    if job.skip then
      job.key = hash(job.module.request, device_key, job.tuple, job.skip)
    else
      job.key = hash(job.module.key, job.runner.key, device_key, job.tuple, fingerprint_of(job)) .. tool_key
    end
  end
end

---One key that changes whenever any job's would. It is much quicker to make than theirs, since it covers
---only what each job does not share with the one before.
---@param jobs Job[]
---@param device Device
---@return string
function plan.key_of_all(jobs, device)
  local words, last = { context_keys(device) }, nil
  for _, job in ipairs(jobs) do
    if not last or job.module ~= last.module or job.runner ~= last.runner or job.family ~= last.family then
      words[#words + 1] = table.concat({ job.module.request, job.module.key, job.runner.key, job.tuple }, " ")
    else
      local axes, point, before = job.family.axes, job.point, last.point
      for i = 1, #axes do
        local name = axes[i].name
        if point[name] ~= before[name] then
          words[#words + 1] = name .. "=" .. tostring(point[name])
        end
      end
    end
    words[#words + 1], last = job.skip and "skip " .. job.skip or "run " .. fingerprint_of(job), job
  end
  return hash(table.concat(words, "\0"))
end

---Gives each job its stored row.
---@param jobs Job[] with their keys
function plan.look_up(jobs)
  local indexes = {}
  for _, job in ipairs(jobs) do
    indexes[job.family] = indexes[job.family] or store.index(job.family)
    job.stored = indexes[job.family][job.key]
  end
end

---@param jobs Job[]
---@return Job[] unknown those whose key only a compile can tell
function plan.unknown(jobs)
  local unknown = {}
  for _, job in ipairs(jobs) do
    unknown[#unknown + 1] = not job.skip and not (job.module.is_known and job.runner.is_known) and job or nil
  end
  return unknown
end

---Whether a build failed with no complaint about the source, as it does under a limit of the host's.
---@param job Job
---@return boolean
function plan.failed_by_chance(job)
  local row = job.stored and job.stored.status == "build_failed" and store.read(job.family, job.stored.file)
  return row and not builder.blames_source(row.reason or "") or false
end

---The jobs that have no row yet or fewer runs than REPEAT; with RETRY=1, also those that failed; with
---CLEAR_WRONG=1, those that were wrong; with FORCE=1, all. Each is told which runs to make.
---@param jobs Job[]
---@return Job[]
function plan.pending(jobs)
  local pending, retry, force = {}, settings.flag("RETRY"), settings.flag("FORCE")
  local wanted, clear = settings.count("REPEAT") or 1, settings.flag("CLEAR_WRONG")
  for _, job in ipairs(jobs) do
    local stored = job.stored
    job.next_run = nil
    local runs = math.max(wanted, job.runs or 1)
    local afresh = not stored or not job.runs and (force or retry and results.is_failure(stored.status)
      or clear and stored.status == "wrong" or plan.failed_by_chance(job))
    if afresh or stored and stored.status == "ok" and stored.run < runs then
      job.next_run, job.last_run = stored and not afresh and stored.run + 1 or 1, runs
      pending[#pending + 1] = job
    end
  end
  return pending
end

---@param jobs Job[] pending
---@return number
function plan.seconds(jobs)
  local seconds = 0
  for _, job in ipairs(jobs) do
    local runs = job.skip and 0 or job.last_run - job.next_run + 1
    seconds = seconds + runs * job.seconds
  end
  return seconds
end

---Writes and compiles all that these jobs need.
---@param jobs Job[]
---@param quietly? boolean
---@return boolean all_built
function plan.build(jobs, quietly)
  local binaries, seen = {}, {}
  for _, job in ipairs(jobs) do
    if not job.skip and not seen[job.module] then
      seen[job.module] = true
      sources.write(job.source, not builder.is_built(job.module) and not job.module.failed)
      binaries[#binaries + 1] = job.module
    end
    if not job.skip and not seen[job.runner] then
      seen[job.runner], binaries[#binaries + 1] = true, job.runner
      for _, object in ipairs(job.runner.needs) do
        if object.source then
          sources.write(object.source)
        end
      end
    end
  end
  return builder.build(binaries, quietly)
end

---Keeps what these jobs' binaries read beside the rows.
---@param jobs Job[]
function plan.keep_reads(jobs)
  local seen = {}
  for _, job in ipairs(jobs) do
    reads.keep(job.module.request)
    for _, object in ipairs(seen[job.runner] and {} or job.runner.needs) do
      reads.keep(object.request)
    end
    seen[job.runner] = true
    if job.next_run and not job.skip then
      local pair = job.module.key .. job.runner.key
      seen[pair] = seen[pair] or reads.own_stamp(text.concat({ job.module }, job.runner.needs))
      job.inputs = seen[pair]
    end
  end
end

---@param target Target with a toolchain and a device
---@return string key of the tools and flags that all its points share
function plan.setup_key(target)
  local toolchain = assert(target.toolchain)
  local words = { toolchain.version, toolchain:kernel_flags(target.arch), assert(target.device).driver }
  for _, name in ipairs({ "CC", "CFLAGS", "LDFLAGS", "RUN_UNDER" }) do
    words[#words + 1] = settings.get(name) or ""
  end
  return hash(table.unpack(words))
end

---Writes the CSVs, with these jobs' rows before any others of their points.
---@param models Target[]
---@param job_lists Job[][] one for each model, with their keys
---@return table<string, Row> outcomes by key
function plan.write_results(models, job_lists)
  local present = { keys = {}, setups = {}, compiler = assert(models[1].toolchain).version }
  for i, target in ipairs(models) do
    present.setups[plan.setup_key(target)] = true
    for _, job in ipairs(job_lists[i]) do
      present.keys[job.key] = true
    end
  end
  return results.write(present)
end

return plan
