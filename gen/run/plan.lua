-- Joins each point to its source and its binaries, and builds those.

local builder = require("build.builder")
local depfiles = require("build.depfiles")
local hash = require("core.hash")
local lists = require("core.lists")
local points = require("matrix.points")
local settings = require("core.settings")
local sources = require("codegen.sources")

---A point with all that measuring it takes.
---@class Job: Case
---@field source Source
---@field module Binary
---@field draft? Binary is run in its place (build/drafts.lua)
---@field runner Binary
---@field helpers? table<string, Binary> as its family gives them
---@field cells Row those that are known before it runs
---@field arguments string[] for the runner, as name=value
---@field seconds number roughly how long one run takes
---@field skip? string why it cannot run
---@field key? string of everything that its result depends on
---@field inputs? string a stamp of the files that it was built from, less the system's
---@field stored? StoredRow
---@field next_run? integer of a pending job; its runs count from 1
---@field last_run? integer
---@field runs? integer how many a search's finalist needs
---@field final_runs? integer how many it needs for its provisional ones to be replaced
---@field is_searched? boolean a search has chosen it

local plan = {}

---@param case Case
---@return string[]
local function arguments_of(case)
  local family, arguments = case.family, {}
  for _, axis in ipairs(family.axes) do
    local value = not axis.is_unsent and case.point[axis.name]
    if value then
      arguments[#arguments + 1] = axis.name .. "=" .. value
    end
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

---@param case Case
---@return Row
local function cells_of(case)
  local family = case.family
  local cells = family.cells and family.cells(case.point, case.backend) or {}
  local fingerprint = family.fingerprint and family.fingerprint(case.point, case.backend)
  if fingerprint then
    cells.fingerprint = hash(fingerprint)
  end
  return cells
end

local MADE_LATE = { arguments = arguments_of, cells = cells_of }
---These are made when they are first read, since most jobs never run.
local LAZY = {
  __index = function(job, field)
    job[field] = MADE_LATE[field] and MADE_LATE[field](job)
    return rawget(job, field)
  end,
}

---@param job Job
---@param are_needed? boolean leave out the helpers that it can do without
---@return Binary[] all that it runs
function plan.binaries(job, are_needed)
  local all = { job.draft or job.module, job.runner }
  for _, name in ipairs(job.helpers and lists.sorted_keys(job.helpers) or {}) do
    if not (are_needed and name:find("^%?")) then
      all[#all + 1] = job.helpers[name]
    end
  end
  return all
end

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
    job.runner = toolchain:runner(job.family)
    job.skip = points.skip_reason(job, target)
    job.helpers = not job.skip and job.family.helpers and job.family.helpers(job.point, job.backend, target) or nil
    job.seconds = job.seconds or job.family.seconds(job.point, target, job.backend) + energy_seconds
    setmetatable(job, LAZY)
  end
  return jobs
end

---@param job Job
---@return boolean? whether it may be measured only when all of its round is built
function plan.must_wait(job)
  return job.family.waits_for_all and job.family.waits_for_all(job)
end

---@param binaries Binary[] that are about to be built
function plan.write_sources(binaries)
  local list, is_thorough = {}, {}
  for _, binary in ipairs(binaries) do
    if binary.source then
      list[#list + 1], is_thorough[binary.source] = binary.source, not builder.is_built(binary) and not binary.failed
    end
  end
  sources.write_all(list, is_thorough)
end

---Writes and compiles all that these jobs need.
---@param jobs Job[]
---@param options? BuildOptions
---@return boolean all_built
function plan.build(jobs, options)
  local binaries, seen, by_family = {}, {}, {}
  for _, job in ipairs(jobs) do
    local own = job.skip and {} or plan.binaries(job)
    -- The module comes last, since its runner can start without it.
    for _, binary in ipairs(lists.concat({ table.unpack(own, 2) }, { own[1] })) do
      binaries[#binaries + 1], seen[binary] = not seen[binary] and binary or nil, true
    end
    if job.family.check_built and not job.skip and not (options or {}).is_ahead then
      by_family[job.family] = by_family[job.family] or {}
      table.insert(by_family[job.family], job)
    end
  end
  plan.write_sources(binaries)
  local all_built = builder.build(binaries, options)
  for family, its_jobs in pairs(by_family) do
    family.check_built(its_jobs)
  end
  return all_built
end

---@type table<Binary, string>, table<string, string>
local is_kept, stamps = {}, {}

---Keeps what these jobs' binaries read beside the rows.
---@param jobs Job[]
function plan.keep_reads(jobs)
  for _, job in ipairs(jobs) do
    local binaries, name = plan.binaries(job), ""
    binaries[1] = job.module
    for _, binary in ipairs(binaries) do
      local parts = binary.needs[1] and binary.needs or { binary }
      for _, compiled in ipairs(is_kept[binary] == binary.key and {} or parts) do
        depfiles.keep(compiled.request)
      end
      is_kept[binary], name = binary.key, name .. binary.key
    end
    if job.next_run and not job.skip and not stamps[name] then
      local compiled = {}
      for _, binary in ipairs(binaries) do
        compiled = lists.concat(compiled, binary.needs[1] and binary.needs or { binary })
      end
      stamps[name] = depfiles.own_stamp(compiled)
    end
    job.inputs = job.next_run and not job.skip and stamps[name] or nil
  end
end

return plan
