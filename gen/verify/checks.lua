-- Builds and runs the checks of `make verify`, which each family lists in gen/families/NAME/verify.lua.

local builder = require("build.builder")
local fail = require("core.fail")
local lists = require("core.lists")
local plan = require("run.plan")
local points = require("matrix.points")
local runner = require("run.runner")
local settings = require("core.settings")

---A point that is run to be judged, not timed. It passes if its row is `ok`.
---@class Check: Job
---@field suite string
---@field settings table<string, Value> more for the runner
---@field row? Row once it has run

---What gen/families/NAME/verify.lua returns.
---@class Verifier
---@field checks fun(backend: Backend, target: Target): Check[] cases, each with a suite, settings and seconds
---@field summary? fun(backend: Backend, checks: Check[]): string the line for a backend that passed them all
---@field exempt? fun(backend: Backend): string? why there is nothing to verify

local checks = {}

---@param list Check[]
---@param target Target
function checks.build(list, target)
  if not plan.build(plan.jobs(list, target), #list == 1) then
    for _, check in ipairs(list) do
      if not builder.is_built(check.module) then
        fail.with("cannot verify %s, which does not compile", check.backend.name)
      end
    end
    fail.with("the runner does not compile")
  end
  for _, check in ipairs(list) do
    for _, name in ipairs(lists.sorted_keys(check.settings)) do
      check.arguments[#check.arguments + 1] = name .. "=" .. check.settings[name]
    end
  end
end

---A wrong answer or a hang that the runner has shown is a violation. Any other failure gives no verdict.
---@param row Row
---@return string outcome
---@return string advice
local function outcome_of(row)
  if row.status == "timeout" and row.reason:find("^no result") then
    return "timeout", "; it hangs or is slow, and TIMEOUT= allows more"
  end
  return (row.status == "wrong" or row.status == "timeout") and "violation" or row.status, ""
end

---@param check Check
---@param row Row
local function print_failure(check, row)
  ---@param axis Axis
  ---@return any
  local function compiled(axis)
    return axis.compiled
  end
  local outcome, advice = outcome_of(row)
  print(("%s: %s: %s%s"):format(outcome, points.tuple(check.family, check.point, compiled), row.reason, advice))
  io.write(((row.proof or ""):gsub("\t", "\n")))
  if (row.history or "") ~= "" then
    print(("  history: %s/%s"):format(settings.work, row.history))
  end
end

---Runs them up to the first that fails, which it reports. Those that are not built yet are built in turn.
---@param list Check[]
---@param target Target
---@param progress Progress
---@return boolean passed
function checks.run(list, target, progress)
  for _, check in ipairs(list) do
    if not check.module then
      checks.build({ check }, target)
    end
    runner.run({ check }, target, function(_, row)
      check.row = row
    end)
    if check.row.status ~= "ok" then
      print_failure(check, check.row)
      return false
    end
    progress:step(check.seconds, check.backend.name .. " " .. check.suite)
  end
  return true
end

return checks
