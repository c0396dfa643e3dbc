-- Builds what a round's jobs need, in their order, and hands each job on as soon as all of its binaries are there.

local builder = require("build.builder")
local drafts = require("build.drafts")
local lists = require("core.lists")
local plan = require("run.plan")
local slots = require("build.slots")
local sources = require("codegen.sources")
local tasks = require("core.tasks")

local supply = {}

---@param job Job
---@return boolean?
local function must_wait(job)
  return job.family.waits_for_all and job.family.waits_for_all(job)
end

---@param jobs Job[]
---@param on_built fun(job: Job)
---@param is_quiet? boolean
local function build(jobs, on_built, is_quiet)
  local users, missing = {}, {}
  for _, job in ipairs(jobs) do
    for _, binary in ipairs(job.skip and {} or plan.binaries(job)) do
      users[binary], missing[job] = users[binary] or {}, (missing[job] or 0) + 1
      table.insert(users[binary], job)
    end
  end
  plan.build(jobs, {
    is_quiet = is_quiet,
    on_built = function(binary)
      local waiting = users[binary] or {}
      users[binary] = nil
      for _, job in ipairs(waiting) do
        missing[job] = missing[job] - 1
        if missing[job] == 0 and not must_wait(job) then
          on_built(job)
        end
      end
    end,
  })
end

---The modules of one block that drafts could stand in for.
---@class DraftGroup
---@field probes Binary[]
---@field count integer of modules
---@field modules table<Binary, "probe"|"draft">
---@field jobs Job[] whose modules are no probes

---@param jobs Job[]
---@param target Target
---@return DraftGroup[]
---@return Job[] others
local function draft_groups(jobs, target)
  local by_backend, groups, is_drafted, others = {}, {}, {}, {}
  for _, job in ipairs(target.platform == "nvidia" and jobs or {}) do
    local module = job.module
    if job.source.is_one_kernel and not (job.skip or job.is_searched or job.final_runs or must_wait(job))
      and not builder.is_built(module) then
      local group = by_backend[job.backend] or { probes = {}, modules = {}, jobs = {}, count = 0 }
      if not group.modules[module] then
        group.count, group.modules[module] = group.count + 1, #group.probes < drafts.PROBES and "probe" or "draft"
        group.probes[#group.probes + 1] = group.modules[module] == "probe" and module or nil
        groups[#groups + 1] = group.count == 4 * drafts.PROBES and group or nil
      end
      by_backend[job.backend], group.jobs[#group.jobs + 1] = group, group.modules[module] == "draft" and job or nil
    end
  end
  for _, group in ipairs(groups) do
    for _, job in ipairs(group.jobs) do
      is_drafted[job] = true
    end
  end
  for _, job in ipairs(jobs) do
    others[#others + 1] = not is_drafted[job] and job or nil
  end
  return groups, others
end

---The drafts are compiled while the probes are, and are handed on once those have shown them to be true.
---@param group DraftGroup
---@param on_built fun(job: Job)
local function build_drafted(group, on_built)
  local way, list = nil, nil
  local choice = tasks.spawn(function()
    way = drafts.choose_way(group.probes)
  end)
  tasks.yield() -- the other sources are written meanwhile
  local modules, own, is_thorough, jobs_of, handing = {}, {}, {}, {}, {}
  for _, job in ipairs(group.jobs) do
    if not jobs_of[job.module] then
      jobs_of[job.module], modules[#modules + 1] = {}, job.module
      own[#own + 1], is_thorough[job.source] = job.source, true
    end
    table.insert(jobs_of[job.module], job)
  end
  sources.write_all(own, is_thorough)
  tasks.join({ choice })
  local made, module_of = way and drafts.of(modules, way) or {}, {}
  for i, draft in ipairs(made) do
    module_of[draft] = modules[i]
  end
  local judging = tasks.spawn(function()
    builder.build(group.probes, { is_quiet = true })
    list = way and drafts.judge(group.probes, way)
  end)
  builder.build(made, {
    on_built = function(draft)
      handing[#handing + 1] = tasks.spawn(function()
        tasks.join({ judging })
        local module = module_of[draft]
        local jobs = list and drafts.adopt(module, draft, list) and jobs_of[module] or {}
        for _, job in ipairs(jobs) do
          job.draft = draft
        end
        build(jobs, on_built, true)
      end)
    end,
  })
  tasks.join(lists.concat({ judging }, handing))
  local left = {}
  for _, job in ipairs(group.jobs) do
    left[#left + 1] = not job.draft and job or nil
  end
  build(left, on_built)
end

---Must be called in a task. A job is not handed on if any of its binaries has failed.
---@param jobs Job[]
---@param target Target
---@param on_built fun(job: Job)
---@param is_quiet? boolean
function supply.run(jobs, target, on_built, is_quiet)
  local drafting, groups, others = {}, draft_groups(jobs, target)
  for i, group in ipairs(groups) do
    drafting[i] = tasks.spawn(function()
      build_drafted(group, on_built)
    end)
  end
  build(others, on_built, is_quiet or groups[1] ~= nil)
  tasks.join(drafting)
end

---Compiles in full what has failed as a draft. Must be called in a task.
---@param job Job
---@return boolean whether that gives the same code under the same key
function supply.replace_draft(job)
  local key = job.module.key
  tasks.wait(function()
    return builder.load() < slots.count()
  end)
  job.draft = nil
  plan.build({ job }, { is_quiet = true })
  return job.module.key == key and drafts.matches(job.module)
end

---@type table<Binary, boolean>
local is_tried = {}

---Fills the free slots with compiles of these jobs, for as long as `goes_on` says. Must be called in a task.
---@param jobs Job[] the likeliest first
---@param goes_on fun(): boolean
function supply.ahead(jobs, goes_on)
  local left = lists.concat(jobs)
  while left[1] do
    tasks.wait(function()
      return not goes_on() or builder.load() < slots.count()
    end)
    if not goes_on() then
      return
    end
    local batch, free = {}, slots.count() - builder.load()
    while left[1] and #batch < free do
      local job = table.remove(left, 1)
      if not job.skip and not is_tried[job.module] and not builder.is_built(job.module) then
        is_tried[job.module], batch[#batch + 1] = true, job
      end
    end
    tasks.spawn(function()
      plan.build(batch, { is_ahead = true })
    end)
    tasks.yield()
  end
end

return supply
