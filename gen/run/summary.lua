-- The table that ends a run: each backend's best figure, then the failures.

local columns = require("matrix.columns")
local families = require("matrix.families")
local lists = require("core.lists")
local points = require("matrix.points")
local results = require("store.results")
local text = require("core.text")

local MAX_FAILURES = 10

local summary = {}

---@class Tally
---@field jobs Job[]
---@field ok integer
---@field skipped integer
---@field failed integer
---@field problems table<string, string> those that have a result, where a family ranks them apart
---@field best? Job
---@field rate? number

---@param tally Tally
---@return string[]
local function line_of(tally)
  local first, problems = tally.jobs[1], #lists.sorted_keys(tally.problems)
  local best = problems < 2 and tally.best
  local caveat = columns.caveat(first.family, { backend = first.backend.name }, first.backend)
  ---@param axis Axis
  ---@return boolean
  local function varies(axis)
    for _, job in ipairs(tally.jobs) do
      if job.point[axis.name] ~= first.point[axis.name] then
        return true
      end
    end
    return false
  end
  return {
    first.family.name,
    first.backend.name .. (caveat and " (" .. caveat .. ")" or ""),
    tostring(tally.ok),
    tostring(tally.skipped),
    tostring(tally.failed),
    best and text.figure(tally.rate) .. " " .. first.family.unit or "",
    best and points.tuple(first.family, best.point, varies)
      or problems > 1 and ("%d problems; see `make best`"):format(problems) or "",
  }
end

---@param jobs Job[]
---@param rows table<string, Row>
---@param failures string[] gains a paragraph for each failed point
---@param disturbances table<string, integer> counts the disturbed rows, by cause
---@return string
local function table_of(jobs, rows, failures, disturbances)
  local tallies, order = {}, {}
  for _, job in ipairs(jobs) do
    local tally, row = tallies[job.backend], rows[job.key]
    if not tally then
      tally = { jobs = {}, ok = 0, skipped = 0, failed = 0, problems = {} }
      tallies[job.backend], order[#order + 1] = tally, tally
    end
    tally.jobs[#tally.jobs + 1] = job
    if row then
      local outcome = results.is_failure(row.status) and "failed" or row.status
      local rate = (not row.objection or row.may_stand_alone) and tonumber(row[job.family.metric] or "")
      tally.problems[rate and row.problem or ""] = rate and row.problem or nil
      tally[outcome] = tally[outcome] + 1
      if rate and (not tally.rate or families.merit(job.family, rate) > families.merit(job.family, tally.rate)) then
        tally.best, tally.rate = job, rate
      elseif outcome == "failed" then
        failures[#failures + 1] = ("%s: %s %s\n  %s\n"):format(row.status, job.family.name, job.tuple, row.reason)
      end
      if row.disturbed then
        disturbances[row.disturbed] = (disturbances[row.disturbed] or 0) + 1
      end
    end
  end
  local lines = { { "family", "backend", "ok", "skipped", "failed", "best", "at" } }
  for i, tally in ipairs(order) do
    lines[i + 1] = line_of(tally)
  end
  return text.columns(lines, { [3] = true, [4] = true, [5] = true, [6] = true })
end

---@param models Target[]
---@param job_lists Job[][] one for each model
---@param rows table<string, Row> by key; a job that has none is not counted
---@param complaints table<string, string> by key
---@return string summary
---@return boolean all_well
function summary.of(models, job_lists, rows, complaints)
  local parts, failures, disturbances, said = {}, {}, {}, {}
  for i, target in ipairs(models) do
    local heading = #models > 1 and target.device.name .. "\n" or ""
    parts[i] = heading .. table_of(job_lists[i], rows, failures, disturbances)
    for _, job in ipairs(job_lists[i]) do
      said[complaints[job.key] or ""] = complaints[job.key] and true
    end
  end
  for _, complaint in ipairs(lists.sorted_keys(said)) do
    parts[#parts + 1] = complaint .. "\n"
  end
  for _, cause in ipairs(lists.sorted_keys(disturbances)) do
    parts[#parts + 1] = ("%s flagged as disturbed: %s\n"):format(text.count(disturbances[cause], "row"), cause)
  end
  if #failures > 0 then
    local any_wrong = ("\n" .. table.concat(failures)):find("\nwrong: ")
    parts[#parts + 1] = table.concat(failures, "", 1, math.min(#failures, MAX_FAILURES))
      .. text.count(#failures, "point")
      .. " failed. RETRY=1 runs failed points again.\n"
      .. (any_wrong and "A wrong point stays wrong until its code changes, or CLEAR_WRONG=1 measures it anew.\n" or "")
  end
  return table.concat(parts, "\n"), #failures == 0 and next(said) == nil
end

return summary
