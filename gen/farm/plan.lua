-- Joins each point to its source, its binaries and its stored row.

local builder = require("farm.builder")
local hash = require("core.hash")
local points = require("farm.points")
local results = require("farm.results")
local settings = require("core.settings")
local sources = require("farm.sources")
local store = require("farm.store")
local text = require("core.text")

---@class Job: Case
---@field source Source
---@field module Binary
---@field runner Binary
---@field arguments string[] for the runner, as name=value
---@field skip? string why it cannot run
---@field key? string of everything that its result depends on
---@field stored? StoredRow

local plan = {}

---@param target Target
---@return Case[]
function plan.cases(target)
  return points.of_matrix(settings.get("MATRIX") or "gen/matrix.lua", target)
end

---@param case Case
---@return string[]
local function arguments_of(case)
  local family, arguments = case.family, {}
  for _, axis in ipairs(family.axes) do
    arguments[#arguments + 1] = case.point[axis.name] and axis.name .. "=" .. case.point[axis.name]
  end
  local more = family.arguments and family.arguments(case.point, case.backend) or {}
  for _, name in ipairs(text.sorted_keys(more)) do
    arguments[#arguments + 1] = name .. "=" .. more[name]
  end
  return arguments
end

---@param cases Case[] extended in place
---@param target Target with a toolchain
---@return Job[]
function plan.jobs(cases, target)
  local toolchain = assert(target.toolchain)
  local jobs = cases --[[@as Job[] ]]
  for _, job in ipairs(jobs) do
    job.source = sources.of(job, target.platform)
    job.module = toolchain:module(job.source, target.arch)
    job.runner = toolchain:runner(job.family)
    job.arguments = arguments_of(job)
    job.skip = points.skip_reason(job, target)
  end
  return jobs
end

---Gives each job its key and its stored row.
---@param jobs Job[]
---@param device Device
function plan.look_up(jobs, device)
  local indexes = {}
  local device_key = hash(device.name, device.model, device.driver)
  for _, job in ipairs(jobs) do
    local family = job.family
    local fingerprint = job.skip or family.fingerprint and family.fingerprint(job.point) or ""
    job.key = hash(job.module.key, job.runner.key, device_key, job.tuple, fingerprint)
    indexes[family] = indexes[family] or store.index(family)
    job.stored = indexes[family][job.key]
  end
end

plan.is_failure = results.is_failure

---The jobs that have no row yet; with RETRY=1, also those that failed.
---@param jobs Job[]
---@return Job[]
function plan.pending(jobs)
  local pending, retry = {}, settings.flag("RETRY")
  for _, job in ipairs(jobs) do
    if not job.stored or retry and plan.is_failure(job.stored.status) then
      pending[#pending + 1] = job
    end
  end
  return pending
end

---@param jobs Job[]
---@param target Target
---@return number
function plan.seconds(jobs, target)
  local seconds = 0
  for _, job in ipairs(jobs) do
    seconds = seconds + (job.skip and 0 or job.family.seconds(job.point, target))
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
      sources.write(job.source, not builder.is_built(job.module))
      table.move({ job.module, job.runner }, 1, 2, #binaries + 1, binaries)
    end
  end
  return builder.build(binaries, quietly)
end

return plan
