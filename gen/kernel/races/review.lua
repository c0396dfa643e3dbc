-- Checks rows after their run: all of them on cpu, and on a GPU those that would win. A point that passes
-- gets a verdict. One that fails gets a new row, which is `wrong`.

local checker = require("kernel.races.checker")
local choice = require("store.choice")
local datasets = require("report.analysis.datasets")
local examine = require("kernel.races.examine")
local finals = require("kernel.finals")
local line = require("kernel.races.line")
local lists = require("core.lists")
local Progress = require("core.progress")
local settings = require("core.settings")
local sized = require("kernel.sized")
local store = require("store.rows")
local text = require("core.text")
local verdicts = require("store.verdicts")

local TOPIC = "races"
local DEFAULT_SECONDS = 2
local HAS_RUN = { ok = true, wrong = true, crashed = true, timeout = true }
---Verdicts are stored after each batch, so an interrupted run loses few.
local BATCH = 64

---A row that has run, with all that storing its check takes.
---@class Reviewed
---@field job Job
---@field row Row
---@field standing Standing
---@field is_checked boolean

local review = {}

review.NOT_YET = "not yet"

---@return integer
local function seconds()
  return settings.count("RACE_SECONDS") or DEFAULT_SECONDS
end

---The keys that this process has checked, which RETRY does not check again.
---@type table<string, boolean>
local is_fresh = {}

---@param family Family
---@param row Row
---@param standing Standing
---@return boolean
local function is_checked(family, row, standing)
  local verdict = verdicts.read(family, standing, TOPIC)
  local is_partial = (verdict.not_checked or "") ~= ""
  local could_see_more = is_partial and (tonumber(verdict.wk_seconds) < seconds() or settings.flag("RETRY"))
  return row.wk_fault ~= nil or is_fresh[standing.key]
    or verdict.wk_checker == checker.version() and not could_see_more
end

---@param self Reviewed
---@param fault string
local function overturn(self, fault)
  local family, row, stored = self.job.family, self.row, assert(self.job.stored)
  row.reason = row.status == "ok" and fault or ("%s. Its run was %s: %s"):format(fault, row.status, row.reason)
  row.status, row.wk_fault = "wrong", line.fault_of(fault)
  for _, column in ipairs(lists.concat(family.rates, { "spread_pct", "checked_for", "stale", "imported" })) do
    row[column] = nil
  end
  -- The runs that gave the right result do not make the fault an intermittent one.
  stored.latest = self.standing.time
  if not self.standing.wrong then
    store.clear(family, stored)
  end
  self.job.stored = store.add(family, row, self.job.key, math.max(store.now(), self.standing.time + 1e-5))
end

---@param candidates Reviewed[]
---@param target Target
local function check(candidates, target)
  local jobs, rows = {}, {}
  for i, candidate in ipairs(candidates) do
    jobs[i], rows[candidate.job] = candidate.job, candidate.row
  end
  Progress.note(("checking %s for races"):format(text.count(#jobs, "point")))
  local findings = examine(jobs, target, seconds(), rows)
  for _, candidate in ipairs(candidates) do
    local found = findings[candidate.job]
    candidate.is_checked, is_fresh[candidate.standing.key] = true, true
    if found.fault then
      overturn(candidate, found.fault)
    else
      verdicts.pass(candidate.job.family, candidate.standing, TOPIC, {
        checked_for = found.checked_for or "nothing",
        not_checked = found.obstacle and "races or bad accesses, since " .. found.obstacle or found.not_checked or "",
        wk_checker = checker.version(),
        wk_seconds = tostring(seconds()),
      })
    end
  end
end

---@param family Family
---@param jobs Job[]
---@return Reviewed[]
local function candidates_of(family, jobs)
  local present, by_key, candidates = { keys = {}, setups = {} }, {}, {}
  for _, job in ipairs(jobs) do
    present.keys[job.key], by_key[job.key] = true, job
  end
  local rows, standings = choice.current(family, present)
  for _, row in ipairs(rows) do
    local standing = standings[row]
    local job = by_key[standing.key]
    if job and job.stored and HAS_RUN[row.status] then
      local candidate = { job = job, row = row, standing = standing, is_checked = is_checked(family, row, standing) }
      candidates[#candidates + 1] = candidate
    end
  end
  return candidates
end

---@param family Family
---@param candidates Reviewed[]
---@return Reviewed[] due those that stand to win as the rows are now, and have not been checked
---@return Reviewed[] contenders those that lead, or might if they were timed in full
local function next_in_line(family, candidates)
  local rows, of_row, due, contenders = {}, {}, {}, {}
  for i, candidate in ipairs(candidates) do
    rows[i], of_row[candidate.row] = candidate.row, candidate
  end
  local judged = family.judge(rows)
  for _, workload in ipairs(datasets.group(rows, lists.concat(family.grouped_by, { "cache" }))) do
    local faults, ranked = {}, {}
    for _, row in ipairs(workload) do
      faults[row] = row.wk_fault
      if row.status == "ok" then
        ranked[#ranked + 1] = setmetatable(judged[row], { __index = row })
      end
    end
    table.sort(ranked, function(a, b)
      return tonumber(a[family.metric]) < tonumber(b[family.metric])
    end)
    -- Points that disagree are checked too, group by group, since a race may be why.
    for _, rivals in ipairs(datasets.group(ranked, { "problem", "baseline", "checked_against", "output" })) do
      local waiting, has_passed, ranking = {}, false, {}
      for i, rival in ipairs(rivals) do
        local row = getmetatable(rival).__index
        ranking[i] = of_row[row]
        has_passed = has_passed or of_row[row].is_checked
        waiting[#waiting + 1] = not has_passed and row or nil
      end
      contenders = lists.concat(contenders, finals.contenders(ranking))
      local axes = lists.concat({ "backend" }, (family --[[@as KernelFamily]]).params)
      for _, row in ipairs(line.next(waiting, faults, axes, has_passed or settings.flag("RETRY"))) do
        due[#due + 1] = of_row[row]
      end
    end
  end
  return due, contenders
end

---Beside each size's winner, a header names the best over all sizes, and a choice for the sizes in between.
---@param family Family
---@param candidates Reviewed[]
---@return Reviewed[]
local function chosen_over_sizes(family, candidates)
  local rows, of_row, due = {}, {}, {}
  for i, candidate in ipairs(candidates) do
    rows[i] = setmetatable({ checked_for = "", stopped = "", draft = "" }, { __index = candidate.row })
    of_row[rows[i]] = candidate
  end
  for _, sweep in ipairs(sized.sweeps({ family = family, rows = rows })) do
    local chosen = lists.concat((sized.overall(sweep) or {}).rows or {})
    for _, ranking in ipairs(sweep.rankings) do
      chosen[#chosen + 1] = sized.safe_choice(sweep, ranking)
    end
    for _, row in ipairs(chosen) do
      due[#due + 1] = not lists.contains(due, of_row[row]) and of_row[row] or nil
    end
  end
  return due
end

---@param candidates Reviewed[]
---@return Reviewed[]
local function unchecked(candidates)
  local due = {}
  for _, candidate in ipairs(candidates) do
    due[#due + 1] = not candidate.is_checked and #due < BATCH and candidate or nil
  end
  return due
end

---Begins the check of a point that may win. Nothing is stored until review.run asks for it.
---@param job Job
---@param row Row
---@param target Target
function review.anticipate(job, row, target)
  checker.run({ job }, target, seconds(), { [job] = row }, true)
end

---@param job_lists table<Family, Job[]> with their keys and rows
---@param target Target
---@param free_device fun()
---@return Job[] again
function review.run(job_lists, target, free_device)
  local candidates = {}
  for family, jobs in pairs(job_lists) do
    candidates[family] = candidates_of(family, jobs)
  end
  repeat
    local due, contenders = {}, {}
    for family, own in pairs(candidates) do
      local first, leading = next_in_line(family, own)
      local chosen = chosen_over_sizes(family, own)
      first = target.platform == "cpu" and unchecked(own) or first
      due = lists.concat(due, first[1] and first or unchecked(chosen))
      contenders = lists.concat(contenders, leading, chosen)
    end
    -- A row with a verdict may win, so it must be final before it gets one.
    local again = finals.confirm(contenders, target)
    if again[1] then
      return again
    elseif due[1] then
      free_device()
      check(due, target)
    end
  until not due[1]
  return {}
end

return review
