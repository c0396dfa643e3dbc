-- Feeds points to a family's runner and reads its rows (runners/common/main.c has the protocol).

local builder = require("build.builder")
local fail = require("core.fail")
local lists = require("core.lists")
local processes = require("core.processes")
local Progress = require("core.progress")
local results = require("store.results")
local settings = require("core.settings")
local shell = require("core.shell")
local tasks = require("core.tasks")
local text = require("core.text")

---The device is given up after this many seconds, so that others get a turn.
local TURN_SECONDS = 30
---What a point may take beyond its own limits, before its runner is killed.
local GRACE_SECONDS = 10
local HAS_THE_DEVICE = "@open"
---The exit status of runners/jobs/lock-host.sh when it cannot make a lock.
local LOCK_FAILED = 73

local SIGNALS = {
  [4] = "an illegal instruction",
  [6] = "an abort",
  [7] = "a bus error",
  [8] = "an arithmetic fault",
  [9] = "SIGKILL (is the host out of memory?)",
  [11] = "a segmentation fault",
}

local runner = {}

---@param job Job
---@return integer
local function timeout_of(job)
  return settings.count("TIMEOUT") or math.ceil(30 + (job.family.timeout_factor or 10) * job.seconds)
end

---The runner's words for one point.
---@param job Job
---@param target Target
---@param folder? string WORK with a slash, unless they are to be used there
---@param timeout? integer seconds, 0 for none
---@return string[]
function runner.words(job, target, folder, timeout)
  local own = { "module=" .. (folder or "") .. (job.draft or job.module).path, "device=" .. target.device.index }
  for _, name in ipairs(lists.sorted_keys(job.helpers or {})) do
    if not name:find("^%?") or builder.is_built(job.helpers[name]) then
      own[#own + 1] = name:gsub("^%?", "") .. "=" .. (folder or "") .. job.helpers[name].path
    end
  end
  return lists.concat(own, { "timeout_s=" .. (timeout or timeout_of(job)) }, job.arguments)
end

---The row of a point whose process ended before it did.
---@param row Row what it had reported
---@param status integer
---@param last_words string?
---@return Row
local function unfinished(row, status, last_words)
  local cause = SIGNALS[status - 128] or status > 128 and "signal " .. status - 128 or "exit status " .. status
  row.status = status == 124 and "timeout" or "crashed"
  row.reason = status == 124 and "no result, and the runner had to be killed"
    or "the runner ended with " .. cause .. (last_words and ": " .. last_words or "")
  row.retry_with, row.is_last_point = nil, nil
  return row
end

---A runner's process.
---@class OpenRunner
---@field process Child
---@field program string its path
---@field since? integer when it got the device
---@field deadline? integer of what it is doing
---@field is_late? boolean it has been killed for missing that

---The runners of one device, of which one at a time is open. It must be used in a task.
---@class Session
---@field target Target with a device
---@field private current? OpenRunner
---@field private killed table<Job, boolean> the jobs that SIGKILL has ended once
---@field private lessons string[] settings that a runner asked to be run again with (runners/common/point.h)
local Session = {}
Session.__index = Session

---@param target Target with a device
---@return Session
function runner.session(target)
  return setmetatable({ target = target, killed = {}, lessons = {} }, Session)
end

---@param line string that is no part of a row
---@return string? last_words
local function pass_on(line)
  Progress.note(line)
  return not line:find("^wavemill: waiting") and text.valid(line:sub(1, 200)) or nil
end

---@private
---@param program string
---@return OpenRunner
function Session:open(program)
  local lock = { "sh", settings.root .. "/runners/jobs/lock-host.sh", assert(self.target.device).id }
  -- With no limit of its own, `timeout` kills the runner when it gets SIGALRM.
  local inner = ("echo %s; exec timeout --foreground -k 5 0 %s %s"):format(HAS_THE_DEVICE,
    settings.get("RUN_UNDER") or "", program)
  local command = "cd %s && exec %s sh -c %s 2>&1"
  local process = processes.start(command:format(shell.quote(settings.work), shell.join(lock), shell.quote(inner)))
  local own = { process = process, program = program }
  tasks.keep_time()
  tasks.spawn(function()
    tasks.wait(function()
      return process.status or os.time() > (own.deadline or math.huge)
    end)
    own.is_late = not process.status
    processes.signal(process, "ALRM")
  end)
  return own
end

---Gives the device up. Another task may open the next runner meanwhile, which then waits for the device's lock.
function Session:close()
  local own = self.current
  if own then
    self.current, own.deadline = nil, os.time() + GRACE_SECONDS
    processes.send(own.process, "")
    tasks.follow(own.process, function(line)
      if not line:find("^@") then
        pass_on(line)
      end
    end)
  end
end

---@return boolean
function Session:is_open()
  return self.current ~= nil
end

---@private
---@param job Job
---@param words string[]
---@return Row row as far as the runner got
---@return integer? status of its process, if that ended before the row did
---@return string? last_words
function Session:ask(job, words)
  local old = self.current
  if old and (old.process.status or old.program ~= job.runner.path
    or os.time() - (old.since or os.time()) >= TURN_SECONDS) then
    self:close()
  end
  self.current = self.current or self:open(job.runner.path)
  local own = self.current --[[@as OpenRunner]]
  local process, row, last_words = own.process, {}, nil
  local limit = GRACE_SECONDS + timeout_of(job) * (job.family.timed_steps or 1)
  own.deadline = own.since and os.time() + limit
  processes.send(process, table.concat(lists.concat(runner.words(job, self.target), words, self.lessons), "\t"))
  local status = tasks.follow(process, function(line)
    local is_default, column, cell = line:match("^@(%??)([%w_]+)=(.*)")
    if column then
      row[column] = is_default ~= "" and row[column] or text.valid(cell)
    elseif line == "@end" then
      return (row.retry_with or "") == "" and not row.host_fault
    elseif line == HAS_THE_DEVICE and not own.since then
      own.since, own.deadline = os.time(), os.time() + limit
    else
      last_words = pass_on(line)
    end
  end)
  own.deadline = nil
  if status or row.is_last_point or results.is_failure(row.status) and not row.goes_on then
    self:close()
  end
  if status == 128 + 1 or status == 128 + 2 or status == 128 + 15 then
    fail.interrupted() -- by a person or a scheduler, which says nothing about the point
  elseif status == LOCK_FAILED then
    fail.with("cannot lock the device; WAVEMILL_LOCKS names another folder for the locks")
  end
  return row, status and (own.is_late and 124 or status), last_words
end

---Has the runner do what it can for a job whose module is not built yet. The job will meet any failure again.
---@param job Job
function Session:prepare(job)
  self:ask(job, { "prepare=1" })
end

---@param job Job that is built
---@param words? string[] more for the runner
---@return Row
function Session:measure(job, words)
  local row, status, last_words = self:ask(job, words or {})
  if not status then
    row.retry_with, row.goes_on, row.is_last_point = nil, nil, nil
    return row
  elseif row.host_fault then
    fail.with("%s", row.host_fault)
  elseif (row.retry_with or "") ~= "" and not lists.contains(self.lessons, row.retry_with) then
    table.insert(self.lessons, row.retry_with)
  elseif (status == 126 or status == 127) and not row.started_at then
    fail.with("cannot start %s (%s)", job.runner.path, last_words)
  elseif status == 128 + 9 and not self.killed[job] then
    self.killed[job] = true -- perhaps from outside, so it gets a second chance
  else
    return unfinished(row, status, last_words)
  end
  return self:measure(job, words)
end

---Runs built jobs one at a time, with nothing beside them. Each gets exactly one call of `on_row`.
---@param jobs Job[]
---@param target Target with a device
---@param on_row fun(job: Job, row: Row)
function runner.run(jobs, target, on_row)
  tasks.run(function()
    local session = runner.session(target)
    for _, job in ipairs(jobs) do
      local row = session:measure(job)
      row.is_host_bound = nil
      on_row(job, row)
    end
    session:close()
  end)
end

return runner
