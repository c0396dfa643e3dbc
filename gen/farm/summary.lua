-- The table that ends a run: each backend's best figure, then the failures.

local plan = require("farm.plan")
local points = require("farm.points")
local text = require("core.text")

local MAX_FAILURES = 10

local summary = {}

---@class Tally
---@field jobs Job[]
---@field ok integer
---@field skipped integer
---@field failed integer
---@field best? Job
---@field rate? number

---@param tally Tally
---@return string[]
local function line_of(tally)
  local first, best = tally.jobs[1], tally.best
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
    first.backend.name,
    tostring(tally.ok),
    tostring(tally.skipped),
    tostring(tally.failed),
    best and ("%.1f %s"):format(tally.rate, first.family.unit) or "",
    best and points.tuple(first.family, best.point, varies) or "",
  }
end

---@param jobs Job[] each with a stored row
---@param rows table<string, Row> rows already read, by key
---@return boolean all_well
function summary.print(jobs, rows)
  local tallies, order, failures = {}, {}, {}
  for _, job in ipairs(jobs) do
    local tally = tallies[job.backend]
    if not tally then
      tally = { jobs = {}, ok = 0, skipped = 0, failed = 0 }
      tallies[job.backend], order[#order + 1] = tally, tally
    end
    local row = rows[job.key] or { status = "crashed", reason = "its stored row is damaged" }
    local outcome = plan.is_failure(row.status) and "failed" or row.status
    local rate = tonumber(row[job.family.metric] or "")
    tally.jobs[#tally.jobs + 1], tally[outcome] = job, tally[outcome] + 1
    if rate and rate > (tally.rate or -1) then
      tally.best, tally.rate = job, rate
    elseif outcome == "failed" then
      failures[#failures + 1] = ("%s: %s %s\n  %s\n"):format(row.status, job.family.name, job.tuple, row.reason)
    end
  end
  local lines = { { "family", "backend", "ok", "skipped", "failed", "best", "at" } }
  for i, tally in ipairs(order) do
    lines[i + 1] = line_of(tally)
  end
  io.write(text.columns(lines, { [3] = true, [4] = true, [5] = true, [6] = true }))
  if #failures > 0 then
    io.write("\n", table.concat(failures, "", 1, math.min(#failures, MAX_FAILURES)))
    io.write(text.count(#failures, "point"), " failed. RETRY=1 runs failed points again.\n")
  end
  return #failures == 0
end

return summary
