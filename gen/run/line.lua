-- The jobs that wait for the devices of one model, in the order of measuring. A job may be taken once it is built.
--
-- Every job's first run comes before any job's second. Each group of jobs (run/order.lua) shares its inputs, so a
-- later group is begun only when the compiler has held the first one up for a while.

local processes = require("core.processes")

local PATIENCE_SECONDS = 3

---@class Line
---@field private jobs Job[] by place, with gaps; a job's later runs follow all first ones
---@field private place table<Job, integer>
---@field private group table<Job, string>
---@field private is_built table<Job, boolean>
---@field private count integer of first runs
---@field private first integer no place before it is filled
---@field private first_built integer no place before it holds a built job
---@field private ready integer how many of the places hold one
---@field private last integer
---@field private stuck { group: string?, since: integer }
---@field private held Job[] those that need a quiet host
---@field left integer how many jobs are waiting or being measured
local Line = {}
Line.__index = Line

---@param jobs Job[] in order
---@param groups table<Job, string>
---@return Line
function Line.new(jobs, groups)
  local self = { jobs = table.move(jobs, 1, #jobs, 1, {}), place = {}, group = groups, is_built = {}, held = {} }
  for i, job in ipairs(jobs) do
    self.place[job] = i
  end
  self.count, self.left, self.first, self.first_built, self.last = #jobs, #jobs, 1, #jobs + 1, #jobs
  self.stuck, self.ready = { since = os.time() }, 0
  return setmetatable(self, Line)
end

---@param job Job
function Line:set_built(job)
  self.first_built = self.ready > 0 and math.min(self.first_built, self.place[job]) or self.place[job]
  self.is_built[job], self.ready = true, self.ready + 1
end

---For a job that needs no more runs, and is not waiting to be taken.
---@param job Job
function Line:drop(job)
  self.jobs[self.place[job]], self.left = nil, self.left - 1
end

---For a job that has been taken, and must be built anew.
---@param job Job
function Line:put_back(job)
  self.jobs[self.place[job]], self.first = job, math.min(self.first, self.place[job])
end

---For a job that has been taken, and needs another run.
---@param job Job
function Line:again(job)
  local place = self.place[job] + self.count
  self.jobs[place], self.place[job], self.last = job, place, math.max(self.last, place)
  self.first = math.min(self.first, place)
  self:set_built(job)
end

---For a job that has been taken, and must be run while nothing is compiled.
---@param job Job
function Line:hold(job)
  table.insert(self.held, job)
end

---@return boolean
function Line:needs_quiet()
  return self.held[1] ~= nil
end

---@return Job? first of those that wait, built or not
function Line:front()
  while self.first <= self.last and not self.jobs[self.first] do
    self.first = self.first + 1
  end
  return self.jobs[self.first]
end

---@return Job? next the one that Line:take would give
function Line:peek()
  if self.held[1] and processes.quiet_epoch() then
    return self.held[1]
  end
  while self.ready > 0 and not self.is_built[self.jobs[self.first_built] or self] do
    self.first_built = self.first_built + 1
  end
  local job, front = self.ready > 0 and self.jobs[self.first_built] or nil, self:front()
  if front and self.stuck.group ~= self.group[front] then
    self.stuck = { group = self.group[front], since = os.time() }
  end
  local may_pass = job and (self.group[job] == self.stuck.group or os.time() - self.stuck.since >= PATIENCE_SECONDS)
  return may_pass and job or nil
end

---@return Job?
function Line:take()
  local job = self:peek()
  if job and job == self.held[1] then
    table.remove(self.held, 1)
  elseif job then
    self.jobs[self.place[job]], self.is_built[job], self.ready = nil, nil, self.ready - 1
  end
  return job
end

return Line
