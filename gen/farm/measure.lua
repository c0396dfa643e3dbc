-- Turns pending jobs into stored rows.

local builder = require("farm.builder")
local plan = require("farm.plan")
local Progress = require("core.progress")
local runner = require("farm.runner")
local settings = require("core.settings")
local shell = require("core.shell")
local store = require("farm.store")

local measure = {}

---@return string
local function commit()
  local name, known = shell.capture("test -e .git && git describe --always --dirty")
  return settings.get("WAVEMILL_COMMIT") or known and name or ""
end

---Adds the point and its circumstances to what the runner reported.
---@param row Row
---@param job Job
---@param target Target
---@return Row
local function describe(row, job, target)
  local family, device, toolchain = job.family, assert(target.device), assert(target.toolchain)
  for _, axis in ipairs(family.axes) do
    local value = job.point[axis.name]
    row[axis.name] = value and tostring(value) or axis.absent
  end
  row.gpu_name, row.device_id, row.driver = device.name, device.id, device.driver
  row.platform, row.arch, row.wave_size = target.platform, target.arch, tostring(device.wave_size)
  row.compiler, row.flags = toolchain.version, toolchain:kernel_flags(target.arch)
  row.key, row.source, row.template_key = job.key, job.source.path, job.source.template_key
  if row.status ~= "ok" then
    row.spread_pct = nil
    for _, rate in ipairs(family.rates) do
      row[rate] = nil
    end
  end
  if family.complete then
    family.complete(row, job.backend)
  end
  return row
end

---@param job Job
---@return Row? row if the job ends without running
local function settled(job)
  if job.skip then
    return { status = "skipped", reason = job.skip }
  end
  for _, binary in ipairs({ job.module, job.runner }) do
    if not builder.is_built(binary) then
      return { status = "build_failed", reason = builder.failure(binary) }
    end
  end
end

---@param jobs Job[] already built, as far as they can be
---@param target Target
function measure.all(jobs, target)
  local revision, now = commit(), shell.capture("date +%s.%6N")
  ---@param job Job
  ---@param row Row
  local function keep(job, row)
    row.commit, row.started_at = revision, row.started_at or now
    job.stored = store.add(job.family, describe(row, job, target))
  end

  local runnable = {}
  for _, job in ipairs(jobs) do
    local row = settled(job)
    if row then
      keep(job, row)
    else
      runnable[#runnable + 1] = job
    end
  end
  local progress = Progress.new("measuring", #runnable, plan.seconds(runnable, target))
  runner.run(runnable, target, function(job, row)
    keep(job, row)
    if plan.is_failure(row.status) then
      Progress.note(("%s: %s %s: %s"):format(row.status, job.family.name, job.tuple, row.reason))
    end
    progress:step(job.family.seconds(job.point, target), job.source.stem)
  end)
end

return measure
