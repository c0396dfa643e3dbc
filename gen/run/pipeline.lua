-- Takes rounds of jobs from their sources to their rows, on the devices of one model. A GPU measures each point as
-- soon as it is built, while others compile; cpu and Slurm wait for the whole build.

local backlog = require("run.backlog")
local Bench = require("run.bench")
local dispatch = require("run.dispatch")
local keys = require("run.keys")
local Line = require("run.line")
local lists = require("core.lists")
local measure = require("run.measure")
local plan = require("run.plan")
local results = require("store.results")
local selection = require("run.selection")
local shards = require("run.shards")
local shuffle = require("run.order")
local slurm = require("run.slurm")
local sources = require("codegen.sources")
local store = require("store.rows")
local supply = require("run.supply")
local tasks = require("core.tasks")

---@class Pipeline
---@field target Target
---@field private overlaps boolean
---@field private whole Shard without jobs
---@field private benches Bench[]
---@field private progress Progress
---@field private line? Line
---@field private is_announced table<Family, boolean>
local Pipeline = {}
Pipeline.__index = Pipeline

---Fails now if the rows cannot be stored, rather than after the build.
---@param jobs Job[]
---@param pending Job[]
local function make_room(jobs, pending)
  local seen, finished = {}, {}
  for _, job in ipairs(pending) do
    if not seen[job.family] then
      seen[job.family] = true
      results.check_place(job.family)
      store.check_writable(job.family)
    end
  end
  -- Finished points keep their source on disk too, for the user to read.
  for _, job in ipairs(jobs) do
    if job.stored and not job.skip and not seen[job.source] then
      seen[job.source], finished[#finished + 1] = true, job.source
    end
  end
  sources.write_all(finished)
end

---@param target Target
---@param progress Progress
---@return Pipeline
function Pipeline.new(target, progress)
  local self = { target = target, progress = progress, whole = shards.new(target), benches = {}, is_announced = {} }
  self.overlaps = target.platform ~= "cpu" and not slurm.options
  for i, device in ipairs(slurm.options and {} or assert(target.devices)) do
    self.benches[i] = Bench.new(shards.on(self.whole, device), self.overlaps and target.toolchain or nil)
  end
  return setmetatable(self, Pipeline)
end

---@private
---@param jobs Job[]
function Pipeline:announce(jobs)
  for _, job in ipairs(jobs) do
    if job.family.on_run and not self.is_announced[job.family] then
      self.is_announced[job.family] = true
      job.family.on_run(selection.file(), self.target.platform)
    end
  end
end

---Lets the jobs that still have runs to make be taken from the line, and drops the others. The compiler has now said
---what their binaries read, which may have changed their keys.
---@private
---@param jobs Job[]
---@param line Line
---@param indexes table<Family, table<string, StoredRow>> as at the start of the round
function Pipeline:admit(jobs, line, indexes)
  backlog.count(jobs, self.progress, -1)
  keys.assign(jobs, self.target.device)
  backlog.look_up(jobs, indexes)
  local whole, is_runnable = shards.on(self.whole, self.target.device, backlog.pending(jobs)), {}
  plan.keep_reads(jobs)
  self:announce(jobs)
  measure.settle(whole)
  backlog.count(whole.jobs, self.progress, 1)
  for _, job in ipairs(whole.jobs) do
    is_runnable[job] = true
    line:set_built(job)
  end
  for _, job in ipairs(jobs) do
    if not is_runnable[job] then
      line:drop(job)
    end
  end
end

---@private
---@param jobs Job[] in the line
---@param line Line
---@param indexes table<Family, table<string, StoredRow>>
---@param is_quiet boolean?
function Pipeline:fill(jobs, line, indexes, is_quiet)
  local is_admitted, rest = {}, {}
  if self.overlaps then
    supply.run(jobs, function(job)
      if not is_admitted[job] then
        is_admitted[job] = true
        self:admit({ job }, line, indexes)
      end
    end, is_quiet)
  else
    plan.build(jobs, { is_quiet = is_quiet })
  end
  for _, job in ipairs(jobs) do
    rest[#rest + 1] = not is_admitted[job] and job or nil
  end
  self:admit(rest, line, indexes)
end

---@private
---@param line Line
---@param indexes table<Family, table<string, StoredRow>>
---@return Listener
function Pipeline:listener(line, indexes)
  return {
    on_runs = function(...)
      dispatch.hear(self.progress, dispatch.line_of(...))
    end,
    on_failed_draft = function(job, keep)
      tasks.spawn(function()
        if supply.replace_draft(job) then
          keep()
        else
          line:put_back(job)
          self:admit({ job }, line, indexes)
        end
      end)
    end,
  }
end

---Must be called in a task.
---@param jobs Job[] with their keys and their stored rows
---@param nominees fun(): Job[] what later rounds may need, the likeliest first; free slots compile those
---@param is_quiet? boolean say nothing of compiling
---@return Shard[] shards that are left for Slurm to measure
function Pipeline:round(jobs, nominees, is_quiet)
  local pending, is_due, due, settled = backlog.pending(jobs), {}, {}, {}
  make_room(jobs, pending)
  for _, job in ipairs(lists.concat(pending, backlog.unknown(jobs))) do
    due[#due + 1], is_due[job] = not is_due[job] and job or nil, true
  end
  for _, job in ipairs(jobs) do
    settled[#settled + 1] = not is_due[job] and job or nil
  end
  plan.keep_reads(settled)
  backlog.count(pending, self.progress, 1)
  local ordered, groups = shuffle(due)
  local line, serving, indexes = Line.new(ordered, groups), {}, lists.memo(store.index)
  self.line = line
  for i, bench in ipairs(self.benches) do
    serving[i] = tasks.spawn(function()
      bench:serve(line, self:listener(line, indexes))
    end)
  end
  tasks.spawn(function()
    supply.ahead(pending[1] and self.overlaps and nominees() or {}, function()
      return self.line == line and not line:needs_quiet()
    end)
  end)
  self:fill(ordered, line, indexes, is_quiet)
  self:announce(jobs)
  tasks.join(serving)
  if not self.overlaps then
    self:pause()
  end
  local left = {}
  for job in line.take, line do
    left[#left + 1] = job
  end
  return shards.split(shards.on(self.whole, self.target.device, left), self.target.devices)
end

---Gives the devices up until the next round.
function Pipeline:pause()
  for _, bench in ipairs(self.benches) do
    bench:close()
  end
end

return Pipeline
