-- Decides which jobs are compiled as drafts (build/drafts.lua), and builds those.

local builder = require("build.builder")
local drafts = require("build.drafts")
local lists = require("core.lists")
local plan = require("run.plan")
local slots = require("build.slots")
local tasks = require("core.tasks")

---How many of a block's modules are compiled in full too: more than the least where that covers more of the selectors.
local LEAST_PROBES, MOST_PROBES = 4, 8
---So many modules of a block must be waiting, unless it is searched and more will follow.
local WORTHWHILE = 4 * LEAST_PROBES
---At most so many drafts are compiled before it is known that they will serve.
local EARLY_PER_SLOT = 8

---Whether drafts can stand in for one block's modules, as a few of them show.
---@class Audition
---@field probes Job[]
---@field selectors string[] the parameters that choose between pieces of code
---@field choosing Task
---@field ways Way[] once that is done, those to try, the quickest first
---@field judging Task
---@field passed Way[] once that is done, those that can
---@field list? string of the files that the modules read, if any can

local drafting = {}

---@type table<Backend, Audition|false>
local auditions = {}

---@param probes Job[]
---@param copy Pruned
---@param are_many boolean
---@return Audition
local function audition_of(probes, copy, are_many)
  local self, modules = { probes = probes, ways = {}, passed = {} }, {}
  self.selectors = assert(copy.sensitivities).selectors
  for i, job in ipairs(probes) do
    modules[i] = job.module
  end
  self.choosing = tasks.spawn(function()
    self.ways = drafts.choose_ways(modules, copy, are_many)
  end)
  self.judging = tasks.spawn(function()
    tasks.join({ self.choosing })
    for _, way in ipairs(self.ways) do
      local list = drafts.judge(modules, copy, way)
      self.passed[#self.passed + 1], self.list = list and way, list or self.list
    end
  end)
  return self
end

---@param job Job
---@return boolean?
local function may_be_drafted(job)
  return job.source.is_one_kernel and job.module.path:find("%.cubin$") and not builder.has_begun(job.module)
    and not (job.skip or job.draft or job.final_runs or plan.must_wait(job))
end

---@param probes Job[]
---@param selectors string[]
---@param job Job
---@return boolean whether each of its choices of code is also a probe's
local function covers(probes, selectors, job)
  for _, name in ipairs(selectors) do
    local is_seen = false
    for _, probe in ipairs(probes) do
      is_seen = is_seen or probe.point[name] == job.point[name] and not probe.module.failed
    end
    if not is_seen then
      return false
    end
  end
  return true
end

---@param jobs Job[] of one block
local function begin_audition(jobs)
  local seen, firsts, probes = {}, {}, {}
  for _, job in ipairs(jobs) do
    firsts[#firsts + 1], seen[job.module] = not seen[job.module] and job or nil, true
  end
  local copy = #firsts >= (jobs[1].is_searched and LEAST_PROBES or WORTHWHILE) and assert(jobs[1].source.fallback)(true)
  if not copy then
    return
  end
  for _, job in ipairs(firsts) do
    local is_new = #probes < MOST_PROBES and not covers(probes, assert(copy.sensitivities).selectors, job)
    probes[#probes + 1] = is_new and job or nil
  end
  for _, job in ipairs(firsts) do
    probes[#probes + 1] = #probes < LEAST_PROBES and not lists.contains(probes, job) and job or nil
  end
  if jobs[1].is_searched and #probes > LEAST_PROBES then
    auditions[jobs[1].backend] = false -- most of its later points would be unlike them
    return
  end
  auditions[jobs[1].backend] = audition_of(probes, copy, #firsts > slots.count() and not jobs[1].is_searched)
end

---@param job Job
---@param audition Audition
---@return boolean whether the probes speak for it
local function is_like_probes(job, audition)
  for _, probe in ipairs(audition.probes) do
    if probe.module == job.module then
      return false
    end
  end
  return covers(audition.probes, audition.selectors, job)
end

---Must be called in a task, which must then build the others. A search's round does not wait for an audition.
---@param jobs Job[]
---@return Job[][] groups to be drafted, one for each block
---@return Job[] others
function drafting.split(jobs)
  local by_backend, blocks, groups, is_drafted, others = {}, {}, {}, {}, {}
  for _, job in ipairs(jobs) do
    if may_be_drafted(job) then
      blocks[#blocks + 1] = not by_backend[job.backend] and {} or nil
      by_backend[job.backend] = by_backend[job.backend] or blocks[#blocks]
      table.insert(by_backend[job.backend], job)
    end
  end
  for _, block in ipairs(blocks) do
    if auditions[block[1].backend] == nil then
      begin_audition(block)
    end
    local audition, group = auditions[block[1].backend], {}
    for _, job in ipairs(block) do
      if audition and (audition.list or not audition.judging.is_done and not job.is_searched)
        and is_like_probes(job, audition) then
        group[#group + 1], is_drafted[job] = job, true
      end
    end
    groups[#groups + 1] = group[1] and group or nil
  end
  for _, job in ipairs(jobs) do
    others[#others + 1] = not is_drafted[job] and job or nil
  end
  return groups, others
end

---@param job Job that may never be needed
---@return Job form the one to compile ahead
function drafting.cheapest(job)
  local audition = auditions[job.backend]
  local way = audition and may_be_drafted(job) and is_like_probes(job, audition) and audition.passed[1]
  return way and setmetatable({ draft = drafts.of({ job.module }, way)[1] }, { __index = job }) or job
end

---The first drafts are compiled while the probes are, and are handed on once those have shown them to be true. What one
---way does not give, the next may.
---@param group Job[] from drafting.split
---@param on_drafted fun(jobs: Job[]) in a task of its own
---@return Job[] left those that must be compiled in full
function drafting.build(group, on_drafted)
  local audition = auditions[group[1].backend] --[[@as Audition]]
  local modules, jobs_of, is_tried = {}, {}, {}
  for _, job in ipairs(group) do
    modules[#modules + 1] = not jobs_of[job.module] and job.module or nil
    jobs_of[job.module] = lists.concat(jobs_of[job.module] or {}, { job })
  end
  ---@param way Way
  ---@param most integer
  local function try(way, most)
    local due, handing = {}, { audition.judging }
    for _, module in ipairs(modules) do
      if #due < most and is_tried[module] ~= way and not jobs_of[module][1].draft then
        due[#due + 1], is_tried[module] = module, way
      end
    end
    drafts.build(due, way, group[1].is_searched, function(module, draft)
      handing[#handing + 1] = tasks.spawn(function()
        tasks.join({ audition.judging })
        if lists.contains(audition.passed, way) and is_like_probes(jobs_of[module][1], audition)
          and drafts.adopt(module, draft, assert(audition.list)) then
          for _, job in ipairs(jobs_of[module]) do
            job.draft = draft
          end
          on_drafted(jobs_of[module])
        end
      end)
    end)
    tasks.join(handing)
  end
  tasks.yield() -- the probes start first
  plan.write_sources(modules)
  tasks.join({ audition.choosing })
  if audition.ways[1] and not audition.judging.is_done then
    try(audition.ways[1], EARLY_PER_SLOT * slots.count())
  end
  tasks.join({ audition.judging })
  for _, way in ipairs(audition.passed) do
    try(way, #modules)
  end
  local left = {}
  for _, job in ipairs(group) do
    left[#left + 1] = not job.draft and job or nil
  end
  return left
end

return drafting
