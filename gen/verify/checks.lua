-- Builds and runs the checks of `make verify`, which each family lists in gen/families/NAME/verify.lua.

local builder = require("build.builder")
local fail = require("core.fail")
local lists = require("core.lists")
local plan = require("run.plan")
local points = require("matrix.points")
local runner = require("run.runner")
local settings = require("core.settings")
local spelling = require("core.spelling")

local REQUEST_FIELDS = { "point", "suite", "settings", "seconds" }

---A point that is run to be judged, not timed. It passes if its row is `ok`.
---@class Check: Job
---@field suite string
---@field settings table<string, Value> more for the runner
---@field row? Row once it has run

---A check as a verifier describes it.
---@class CheckRequest
---@field point? table<string, Value|Value[]> as in a matrix's block: each combination is checked
---@field suite? string its name in the progress line
---@field settings? table<string, Value> more for the runner
---@field seconds? number default the family's estimate

---What gen/families/NAME/verify.lua returns.
---@class Verifier
---@field checks fun(backend: Backend, target: Target): (CheckRequest|Check)[]
---@field summary? fun(backend: Backend, checks: Check[]): string the line for a backend that passed them all
---@field exempt? fun(backend: Backend): string? why there is nothing to verify

local checks = {}

---@param file string the verifier's
---@param request any
local function validate(file, request)
  if type(request) ~= "table" then
    fail.at(file, 1, "each check must be a table, such as { point = { AXIS = VALUE } }")
  end
  for field, value in pairs(request) do
    local kind = field == "suite" and "string" or field == "seconds" and "number" or "table"
    if not lists.contains(REQUEST_FIELDS, field) then
      fail.at(file, 1, 'a check has no field "%s"; %s', field, spelling.suggest(tostring(field), REQUEST_FIELDS))
    elseif type(value) ~= kind then
      fail.at(file, 1, "a check's `%s` must be a %s", field, kind)
    end
  end
  for name, value in pairs(request.settings or {}) do
    if type(name) ~= "string" or type(value) ~= "string" and type(value) ~= "number" then
      fail.at(file, 1, "a check's setting %s must have a name, and be a number or a string", name)
    end
  end
end

---@param family Family
---@param backend Backend
---@param request CheckRequest
---@param target Target
---@return Check[] checks of those of its points that can run
local function requested(family, backend, request, target)
  local values, list = {}, {}
  for axis, value in pairs(request.point or {}) do
    values[axis] = value
  end
  values.backend = backend.name
  for _, case in ipairs(points.of_values(family.name, values, target)) do
    if not points.skip_reason(case, target) then
      local check = case --[[@as Check]]
      check.suite, check.settings = request.suite or "", request.settings or {}
      check.seconds = request.seconds or family.seconds(case.point, target, backend)
      table.insert(list, check)
    end
  end
  return list
end

---@param family Family
---@param verifier Verifier
---@param backend Backend
---@param target Target
---@return Check[]
function checks.of(family, verifier, backend, target)
  local file, list = ("gen/families/%s/verify.lua"):format(family.name), {}
  local entries = type(verifier.checks) == "function" and verifier.checks(backend, target)
  if type(entries) ~= "table" or next(entries) ~= nil and entries[1] == nil then
    fail.at(file, 1, "`checks` must be a function that returns a list of checks")
  end
  for _, entry in ipairs(entries --[[@as table]]) do
    if type(entry) == "table" and entry.family == family then
      table.insert(list, entry)
    else
      validate(file, entry)
      list = lists.concat(list, requested(family, backend, entry, target))
    end
  end
  return list
end

---@param list Check[]
---@param target Target
function checks.build(list, target)
  if not plan.build(plan.jobs(list, target), { is_quiet = #list == 1 }) then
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
