-- make verify

local fail = require("core.fail")
local families = require("farm.families")
local builder = require("farm.builder")
local mutants = require("verify.mutants")
local plan = require("farm.plan")
local points = require("farm.points")
local Progress = require("core.progress")
local runner = require("farm.runner")
local settings = require("core.settings")
local suites = require("verify.suites")
local targets = require("farm.targets")
local text = require("core.text")
local tree = require("core.tree")

local COUNTERS = { "checked_ops", "slow_operations", "outran_freeze", "stuck_on_freeze" }

---Its sources and binaries are kept apart from those of the measurements.
---@return string[] backends to check
local function prepare()
  local mutant = settings.get("MUTANT")
  settings.work = settings.work .. "/build/verify"
  if mutant then
    table.insert(tree.roots, 1, settings.work .. "/mutant-" .. mutant:gsub("%W", "_"))
    return { mutants.apply(mutant, tree.roots[1]) }
  end
  local family, names = families.get("queue"), {}
  local known = family.axis.backend.choices or {}
  for name in (settings.get("BACKEND") or table.concat(known, " ")):gmatch("[^%s,]+") do
    local backend = families.backend(family, name)
    if not backend then
      fail.with("unknown BACKEND=%s; %s", name, text.suggest(name, known))
    elseif not backend.stores_nothing then
      names[#names + 1] = name
    elseif settings.get("BACKEND") then
      fail.with("%s stores nothing, so there is nothing to verify", name)
    end
  end
  return names
end

---@param checks Check[]
---@param target Target
local function build(checks, target)
  if not plan.build(plan.jobs(checks, target), #checks == 1) then
    for _, check in ipairs(checks) do
      if not builder.is_built(check.module) then
        fail.with("cannot verify %s, which does not compile", check.backend.name)
      end
    end
    fail.with("the runner does not compile")
  end
  for _, check in ipairs(checks) do
    for _, name in ipairs(text.sorted_keys(check.settings)) do
      check.arguments[#check.arguments + 1] = name .. "=" .. check.settings[name]
    end
    ---@return number
    local function seconds()
      return check.seconds
    end
    check.family = setmetatable({ seconds = seconds }, { __index = check.family })
  end
end

---@param check Check
---@param row Row
local function print_violation(check, row)
  ---@param axis Axis
  ---@return any
  local function compiled(axis)
    return axis.compiled
  end
  print(("violation: %s: %s"):format(points.tuple(check.family, check.point, compiled), row.reason))
  io.write(((row.proof or ""):gsub("\t", "\n")))
  if (row.history or "") ~= "" then
    print(("  history: %s/%s"):format(settings.work, row.history))
  end
end

---@param name string
---@param checks Check[]
---@param target Target
---@param progress Progress
---@return boolean passed
local function verify_backend(name, checks, target, progress)
  local totals = { seeds = 0, frozen = 0 }
  for _, check in ipairs(checks) do
    local passed = true
    if not check.module then
      build({ check }, target)
    end
    runner.run({ check }, target, function(_, row)
      passed = row.status == "ok"
      if not passed then
        print_violation(check, row)
      end
      for _, counter in ipairs(COUNTERS) do
        totals[counter] = (totals[counter] or 0) + (tonumber(row[counter] or "") or 0)
      end
      totals[check.suite] = (totals[check.suite] or 0) + (check.settings.seeds or tonumber(row.checked_ops or "") or 0)
    end)
    if not passed then
      return false
    end
    progress:step(check.seconds, name .. " " .. check.suite)
  end

  local parts = { text.count(totals.checked_ops or 0, "operation"), text.count(totals.seeds, "seed") }
  if totals.scale then
    parts[#parts + 1] = ("%d operations recorded and %d unrecorded at scale"):format(totals.scale, totals.payload)
  end
  parts[#parts + 1] = ("%d slow paths"):format(totals.slow_operations or 0)
  if totals.frozen > 0 then
    local outcome = "a frozen wave blocked the others %d times and was outrun %d times"
    parts[#parts + 1] = outcome:format(totals.stuck_on_freeze, totals.outran_freeze)
  end
  print(("linearizable: %s: %s"):format(name, table.concat(parts, ", ")))
  return true
end

---@return boolean
return function()
  local names = prepare()
  local target = targets.to_run("-g1")
  local by_backend, all, seconds = {}, {}, 0
  for _, name in ipairs(names) do
    by_backend[name] = suites.of_backend(name, target)
    if #by_backend[name] == 0 then
      fail.with("%s runs in none of the shapes that are verified", name)
    end
    all = text.concat(all, by_backend[name])
  end
  -- A mutant is expected to fail early, so its sources are compiled only as they are reached.
  if not settings.get("MUTANT") then
    build(all, target)
  end
  for _, check in ipairs(all) do
    seconds = seconds + check.seconds
  end
  local progress, all_passed = Progress.new("verifying", #all, seconds), true
  for _, name in ipairs(names) do
    all_passed = verify_backend(name, by_backend[name], target, progress) and all_passed
  end
  return all_passed
end
