-- One device, which takes jobs from a line and measures them. Its runner stays open from one line to the next.

local builder = require("build.builder")
local measure = require("run.measure")
local plan = require("run.plan")
local processes = require("core.processes")
local runner = require("run.runner")
local tasks = require("core.tasks")

---The device is given up after this long with nothing to measure.
local IDLE_SECONDS = 8

---@class Bench
---@field private shard Shard without jobs
---@field private target Target with this device
---@field private session Session
---@field private prepared? Job
---@field private line? Line the latest
local Bench = {}
Bench.__index = Bench

---@param shard Shard
---@param toolchain? Toolchain
---@return Bench
function Bench.new(shard, toolchain)
  local target = setmetatable({ toolchain = toolchain }, { __index = shard.target })
  return setmetatable({ shard = shard, target = target, session = runner.session(shard.target) }, Bench)
end

---@param job Job
---@return boolean whether it has all but its module
local function lacks_only_module(job)
  for i, binary in ipairs(plan.binaries(job)) do
    if i > 1 and not builder.has_built(binary) then
      return false
    end
  end
  return true
end

---Waits until the line has a job for it, and meanwhile gets ready for the first.
---@private
---@param line Line
---@return Job? job nil when the line is done
function Bench:next_job(line)
  local since, session = os.time(), self.session
  ---@return Job?
  local function to_prepare()
    local front = not self.prepared and not session:is_open() and self.target.platform ~= "cpu" and line:front()
    return front and not front.skip and lacks_only_module(front) and front or nil
  end
  while line.left > 0 do
    tasks.wait(function()
      return line.left == 0 or line:peek() or to_prepare() or session:is_open() and os.time() - since >= IDLE_SECONDS
    end)
    local job = line:take()
    if job then
      self.prepared = self.prepared or job
      return job
    elseif to_prepare() then
      self.prepared = to_prepare()
      session:prepare(self.prepared --[[@as Job]])
      since = os.time()
    elseif line.left > 0 then
      session:close()
    end
  end
end

---Another run, or another model, may keep the next line from coming for long.
---@private
---@param line Line that is done
function Bench:close_when_idle(line)
  local since = os.time()
  tasks.wait(function()
    return self.line ~= line or os.time() - since >= IDLE_SECONDS
  end)
  if self.line == line then
    self.session:close()
  end
end

---@class Listener
---@field on_runs fun(job: Job, row: Row, runs: integer, news: string?) `runs` counts this one and those that it cancels
---@field on_failed_draft? fun(job: Job, keep: fun()) must keep its row, or else put the job back in the line

---A job that fails gets no more runs.
---@param line Line
---@param listener Listener
function Bench:serve(line, listener)
  ---@param job Job
  ---@param row Row
  local function keep(job, row)
    local before, on_row = job.next_run, job.family.on_row
    measure.keep(self.shard, job, row)
    if job.next_run <= job.last_run then
      line:again(job)
    else
      line:drop(job)
    end
    listener.on_runs(job, row, job.next_run - before, on_row and on_row(job, row, self.target))
  end
  self.line = line
  while true do
    local job = self:next_job(line)
    if not job then
      break
    end
    local epoch = processes.quiet_epoch()
    local row = self.session:measure(job, job.family.pace and job.family.pace(job, self.target))
    if row.is_host_bound and row.status == "ok" and not (epoch and epoch == processes.quiet_epoch()) then
      line:hold(job)
    elseif job.draft and row.status ~= "ok" then
      assert(listener.on_failed_draft)(job, function()
        keep(job, row)
      end)
    else
      keep(job, row)
    end
  end
  tasks.spawn(function()
    self:close_when_idle(line)
  end)
end

function Bench:close()
  self.session:close()
end

return Bench
