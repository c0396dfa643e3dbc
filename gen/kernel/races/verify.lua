-- make verify MATRIX=: checks every point of a matrix's kernels, and measures none.

local examine = require("kernel.races.examine")
local fail = require("core.fail")
local filter = require("matrix.filter")
local matrix_file = require("matrix.matrix_file")
local plan = require("run.plan")
local points = require("matrix.points")
local selection = require("run.selection")
local settings = require("core.settings")
local targets = require("run.targets")
local text = require("core.text")

local DEFAULT_SECONDS = 10
local BATCH = 64

local kernels = {}

---@param target Target
---@return Job[] jobs with all of a search's space
local function jobs_of(target)
  local blocks, jobs = matrix_file.load(selection.file(), target.platform), {}
  local only = filter.of_settings(blocks)
  for _, block in ipairs(blocks) do
    block.search = nil
  end
  local cases = points.of_matrix(selection.file(), blocks, target, function(family, point)
    return family.review ~= nil and (not only or only.keeps(family, point))
  end)
  for _, job in ipairs(plan.jobs(cases, target)) do
    jobs[#jobs + 1] = not job.skip and job or nil
  end
  return jobs
end

---@return boolean whether MATRIX names a matrix with a `kernel` block
function kernels.are_asked_for()
  local is_given = (" " .. (settings.get("WAVEMILL_GIVEN") or "") .. " "):find(" MATRIX ")
  if is_given or selection.file() ~= matrix_file.DEFAULT then
    for _, block in ipairs(matrix_file.load(selection.file(), targets.bare().platform)) do
      if block.family.review then
        return true
      end
    end
  end
  return false
end

---@return boolean all_passed
function kernels.verify()
  local target = targets.to_build()
  local jobs, seconds = jobs_of(target), settings.count("RACE_SECONDS") or DEFAULT_SECONDS
  local counts = { verified = 0, wrong = 0, ["not checked"] = 0 }
  if not jobs[1] then
    fail.with("%s has no point of a kernel that can run, or ONLY= leaves them all out", selection.file())
  end
  for first = 1, #jobs, BATCH do
    local batch = table.move(jobs, first, first + BATCH - 1, 1, {})
    local findings = examine(batch, target, seconds, {})
    for _, job in ipairs(batch) do
      local found = findings[job]
      local outcome = found.fault and "wrong" or found.obstacle and "not checked" or "verified"
      local detail = found.fault or found.obstacle or found.not_checked and "not checked for " .. found.not_checked
      counts[outcome] = counts[outcome] + 1
      print(("%s: %s %s%s"):format(outcome, job.family.name, job.tuple, detail and "\n  " .. detail or ""))
    end
  end
  local line = "%s: %d verified, %d wrong, %d not checked; `make matrix` checks their results"
  print(line:format(text.count(#jobs, "point"), counts.verified, counts.wrong, counts["not checked"]))
  return counts.verified == #jobs
end

return kernels
