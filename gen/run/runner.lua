-- Feeds points to a family's runner and reads its rows (runners/common/main.c has the protocol).

local builder = require("build.builder")
local fail = require("core.fail")
local fs = require("core.fs")
local lists = require("core.lists")
local results = require("store.results")
local settings = require("core.settings")
local shell = require("core.shell")
local text = require("core.text")

---The device is given up after this many seconds' worth of points, so that others get a turn.
local BATCH_SECONDS = 30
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
  return settings.count("TIMEOUT") or math.ceil(30 + 10 * job.seconds)
end

---The runner's words for one point.
---@param job Job
---@param target Target
---@param folder? string WORK with a slash, unless they are to be used there
---@param timeout? integer seconds, 0 for none
---@return string[]
function runner.words(job, target, folder, timeout)
  local own = { "module=" .. (folder or "") .. job.module.path, "device=" .. target.device.index }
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

---What the processes that ended early have shown.
---@class Lessons
---@field killed table<Job, boolean> the jobs that SIGKILL has ended once
---@field words string[] settings that a runner asked to be run again with (runners/common/point.h)

---Runs points in one process, until they are done or one of them ends it.
---@param batch Job[]
---@param target Target
---@param on_row fun(job: Job, row: Row)
---@param lessons Lessons
---@return integer done
local function run_batch(batch, target, on_row, lessons)
  local lines, limit = {}, 10
  for i, job in ipairs(batch) do
    lines[i] = table.concat(lists.concat(runner.words(job, target), lessons.words), "\t") .. "\n"
    limit = limit + timeout_of(job) * (job.family.timed_steps or 1)
  end
  local list = fs.partial_name(settings.work .. "/build/points.tsv")
  fs.write(list, table.concat(lines))
  local lock = { "sh", settings.root .. "/runners/jobs/lock-host.sh", target.device.id }
  local command = ("cd %s && exec %s timeout --foreground -k 5 %d %s %s <%s 2>&1"):format(
    shell.quote(settings.work),
    shell.join(lock),
    limit,
    settings.get("RUN_UNDER") or "",
    batch[1].runner.path,
    shell.quote(list)
  )

  local done, row, last_words, ended_by_row = 0, {}, nil, false
  local status = shell.stream(command, function(line)
    local is_default, column, cell = line:match("^@(%??)([%w_]+)=(.*)")
    if ended_by_row and (column or line == "@end") then
      return -- another thread of a process that is ending has failed too
    elseif column then
      row[column] = is_default ~= "" and row[column] or text.valid(cell)
    elseif line == "@end" and batch[done + 1] and (row.retry_with or "") == "" and not row.host_fault then
      done, ended_by_row = done + 1, row.is_last_point or results.is_failure(row.status) and not row.goes_on
      row.retry_with, row.goes_on, row.is_last_point = nil, nil, nil
      on_row(batch[done], row)
      row, last_words = {}, nil
    elseif line ~= "" and line ~= "@end" then
      io.stderr:write(line, "\n")
      last_words = not line:find("^wavemill: waiting") and text.valid(line:sub(1, 200)) or nil
    end
  end)
  os.remove(list)
  if status == 128 + 1 or status == 128 + 2 or status == 128 + 15 then
    fail.interrupted() -- by a person or a scheduler, which says nothing about the point
  elseif done == #batch or ended_by_row then
    return done
  elseif row.host_fault then
    fail.with("%s", row.host_fault)
  elseif (row.retry_with or "") ~= "" and not lists.contains(lessons.words, row.retry_with) then
    table.insert(lessons.words, row.retry_with)
  elseif status == LOCK_FAILED then
    fail.with("cannot lock the device; WAVEMILL_LOCKS names another folder for the locks")
  elseif (status == 126 or status == 127) and done == 0 and not row.started_at then
    fail.with("cannot start %s (%s)", batch[1].runner.path, last_words)
  elseif status == 128 + 9 and not lessons.killed[batch[done + 1]] then
    lessons.killed[batch[done + 1]] = true -- perhaps from outside, so it gets a second chance
  else
    done = done + 1
    on_row(batch[done], unfinished(row, status, last_words))
  end
  return done
end

---Runs built jobs one at a time, holding the device. Each gets exactly one call of `on_row`.
---@param jobs Job[]
---@param target Target with a device
---@param on_row fun(job: Job, row: Row)
function runner.run(jobs, target, on_row)
  local next_job, lessons = 1, { killed = {}, words = {} }
  while jobs[next_job] do
    local batch, seconds = {}, 0
    for i = next_job, #jobs do
      if seconds >= BATCH_SECONDS or jobs[i].runner.path ~= jobs[next_job].runner.path then
        break
      end
      batch[#batch + 1] = jobs[i]
      seconds = seconds + jobs[i].seconds
    end
    next_job = next_job + run_batch(batch, target, on_row, lessons)
  end
end

return runner
