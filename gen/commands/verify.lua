-- make verify

local checks = require("verify.checks")
local fail = require("core.fail")
local families = require("matrix.families")
local kernels = require("kernel.races.verify")
local lists = require("core.lists")
local mutants = require("verify.mutants")
local Progress = require("core.progress")
local settings = require("core.settings")
local spelling = require("core.spelling")
local targets = require("run.targets")

---Its sources and binaries are kept apart from those of the measurements.
local FOLDER = "build/verify"

---@alias Subject { family: Family, verifier: Verifier, backend: Backend, checks: Check[]? }

---@param names string[] of families
---@param wanted string? backends, split by spaces or commas; default all
---@return Subject[]
local function subjects_of(names, wanted)
  local subjects, known, named = {}, {}, {}
  for _, name in ipairs(names) do
    local family, verifier = families.get(name), families.support(name, "verify") --[[@as Verifier]]
    for _, choice in ipairs(family.axis.backend.choices) do
      named[choice] = named[choice] or {}
      table.insert(named[choice], { verifier = verifier, family = family })
      if #named[choice] == 1 then
        known[#known + 1] = choice
      end
    end
  end
  for name in (wanted or table.concat(known, " ")):gmatch("[^%s,]+") do
    for _, subject in ipairs(named[name] or fail.with("unknown BACKEND=%s; %s", name, spelling.suggest(name, known))) do
      subject.backend = families.backend(subject.family, name)
      local reason = subject.verifier.exempt and subject.verifier.exempt(subject.backend)
      if reason and wanted then
        fail.with("%s %s, so there is nothing to verify", name, reason)
      end
      if not reason then
        subjects[#subjects + 1] = subject
      end
    end
  end
  return subjects
end

---@return Subject[]
local function chosen_subjects()
  local mutant, family, names = settings.get("MUTANT"), settings.get("FAMILY"), families.supporting("verify")
  if mutant then
    local name, backend = mutants.apply(mutant, FOLDER)
    return subjects_of({ name }, backend)
  elseif family and not lists.contains(names, family) then
    fail.with("FAMILY=%s has no checks beyond those of each row; %s", family, spelling.suggest(family, names))
  end
  return subjects_of(family and { family } or names, settings.get("BACKEND"))
end

---@return boolean
return function()
  local is_of_family = settings.get("FAMILY") or settings.get("BACKEND") or settings.get("MUTANT")
  if not is_of_family and kernels.are_asked_for() then
    settings.work = settings.work .. "/" .. FOLDER
    return kernels.verify()
  end
  local subjects, all, seconds = chosen_subjects(), {}, 0
  settings.work = settings.work .. "/" .. FOLDER
  local target = targets.to_run("-g1")
  for _, subject in ipairs(subjects) do
    subject.checks = checks.of(subject.family, subject.verifier, subject.backend, target)
    if #subject.checks == 0 then
      fail.with("%s runs in none of the shapes that are verified", subject.backend.name)
    end
    all = lists.concat(all, subject.checks)
  end
  -- A mutant is expected to fail early, so its sources are compiled only as they are reached.
  if not settings.get("MUTANT") then
    checks.build(all, target)
  end
  for _, check in ipairs(all) do
    seconds = seconds + check.seconds
  end
  local progress, all_passed = Progress.new("verifying", #all, seconds), true
  for _, subject in ipairs(subjects) do
    local summary, passed = subject.verifier.summary, checks.run(subject.checks, target, progress)
    if passed then
      print(summary and summary(subject.backend, subject.checks) or "verified: " .. subject.backend.name)
    end
    all_passed = all_passed and passed
  end
  return all_passed
end
