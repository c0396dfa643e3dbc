-- Turns what a runner reports of a job into its stored row.

local builder = require("build.builder")
local columns = require("matrix.columns")
local plan = require("run.plan")
local settings = require("core.settings")
local store = require("store.rows")
local text = require("core.text")

---A share of the work for one device. It holds plain data only, so another process can take it on.
---@class Shard
---@field target Target without its toolchain
---@field setup Row the cells that all its rows share
---@field jobs Job[] in the order of measuring

local measure = {}

---Adds the point and its circumstances to what the runner reported, and stores the row.
---@param shard Shard
---@param job Job
---@param row Row
function measure.keep(shard, job, row)
  local family, device = job.family, assert(shard.target.device)
  for _, axis in ipairs(family.axes) do
    local value = job.point[axis.name]
    row[axis.name] = value and tostring(value) or axis.absent
  end
  for column, cell in pairs(shard.setup) do
    row[column] = cell
  end
  for column, cell in pairs(job.cells) do
    row[column] = cell
  end
  row.gpu_name, row.device_id, row.driver = device.name, device.id, device.driver
  row.key, row[columns.source(family)], row.template_key = job.key, job.source.path, job.source.template_key
  if job.module.stamp and not job.skip then
    row.reads, row.inputs = job.module.stamp, job.inputs
  end
  local tool = settings.get("RUN_UNDER")
  if tool and row.status == "ok" then
    row.disturbed = "run under " .. tool .. (row.disturbed and "; " .. row.disturbed or "")
  end
  row.started_at = row.started_at or ("%.6f"):format(store.now())
  if row.status ~= "ok" then
    row.spread_pct, row.mad_pct = nil, nil
    for _, rate in ipairs(family.rates) do
      row[rate] = nil
    end
  end
  if job.draft then
    row.draft, row.is_provisional, row.wk_draft = "1", "1", job.draft.path
  end
  row.is_host_bound = nil
  if family.complete then
    family.complete(row, job.backend)
  end
  -- It replaces the stored row even if that one came from a clock that was ahead.
  local earlier = job.stored
  local time = math.max(tonumber(row.started_at) or 0, earlier and (earlier.latest or earlier.time) + 1e-5 or 0)
  job.stored = store.add(family, row, job.key, time, job.next_run)
  if earlier and earlier.status == "wrong" and settings.flag("CLEAR_WRONG") then
    store.clear(family, earlier)
  end
  job.next_run = row.status == "ok" and job.next_run + 1 or job.last_run + 1
end

---@param job Job
---@return Row? row if the job ends without running
local function without_running(job)
  if job.skip then
    return { status = "skipped", reason = job.skip }
  end
  for _, binary in ipairs(plan.binaries(job, true)) do
    if not builder.is_built(binary) then
      return { status = "build_failed", reason = text.valid(builder.failure(binary)) }
    end
  end
end

---Stores the rows of the jobs that are skipped or did not build, and takes them out of the shard.
---@param shard Shard
function measure.settle(shard)
  local runnable, now = {}, nil
  for _, job in ipairs(shard.jobs) do
    local row = without_running(job)
    if row then
      now = now or ("%.6f"):format(store.now())
      row.started_at, job.next_run = now, 1
      measure.keep(shard, job, row)
    else
      runnable[#runnable + 1] = job
    end
  end
  shard.jobs = runnable
end

return measure
