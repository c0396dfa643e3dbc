-- Joins each point to its source and its binaries, and builds those.

local builder = require("build.builder")
local depfiles = require("build.depfiles")
local lists = require("core.lists")
local points = require("matrix.points")
local settings = require("core.settings")
local sources = require("codegen.sources")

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
  for _, name in ipairs(lists.sorted_keys(more)) do
    arguments[#arguments + 1] = name .. "=" .. more[name]
  end
  if settings.flag("ENERGY") then
    arguments[#arguments + 1] = "with_energy=1"
  end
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
    depfiles.keep(job.module.request)
    for _, object in ipairs(seen[job.runner] and {} or job.runner.needs) do
      depfiles.keep(object.request)
    end
    seen[job.runner] = true
    if job.next_run and not job.skip then
      local pair = job.module.key .. job.runner.key
      seen[pair] = seen[pair] or depfiles.own_stamp(lists.concat({ job.module }, job.runner.needs))
      job.inputs = seen[pair]
    end
  end
end

return plan
