-- Builds what a round's jobs need, in their order, and hands each job on as soon as all of its binaries are there.

local builder = require("build.builder")
local drafting = require("run.drafting")
local drafts = require("build.drafts")
local lists = require("core.lists")
local plan = require("run.plan")
local slots = require("build.slots")
local tasks = require("core.tasks")

local supply = {}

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
        if missing[job] == 0 and not plan.must_wait(job) then
          on_built(job)
        end
      end
    end,
  })
end

---Must be called in a task. A job is not handed on if any of its binaries has failed.
---@param jobs Job[]
---@param on_built fun(job: Job)
---@param is_quiet? boolean
function supply.run(jobs, on_built, is_quiet)
  local running, groups, others = {}, drafting.split(jobs)
  for i, group in ipairs(groups) do
    running[i] = tasks.spawn(function()
      local left = drafting.build(group, function(drafted)
        build(drafted, on_built, true)
      end)
      build(left, on_built, is_quiet)
    end)
  end
  build(others, on_built, is_quiet or groups[1] ~= nil)
  tasks.join(running)
end

---Compiles in full what has failed as a draft. Must be called in a task.
---@param job Job
---@return boolean whether that gives the same code under the same key
function supply.replace_draft(job)
  local key, draft = job.module.key, assert(job.draft).path
  tasks.wait(function()
    return builder.load() < slots.count()
  end)
  job.draft = nil
  plan.build({ job }, { is_quiet = true })
  return job.module.key == key and drafts.matches(job.module, draft)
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
        is_tried[job.module], batch[#batch + 1] = true, drafting.cheapest(job)
      end
    end
    tasks.spawn(function()
      plan.build(batch, { is_ahead = true })
    end)
    tasks.yield()
  end
end

return supply
