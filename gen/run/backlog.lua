-- Which jobs have their rows, and which runs are still to be made.

local builder = require("build.builder")
local results = require("store.results")
local settings = require("core.settings")
local store = require("store.rows")

local NONE = {}

local backlog = {}

---Gives each job its stored row.
---@param jobs Job[] with their keys
function backlog.look_up(jobs)
  local indexes = {}
  for _, job in ipairs(jobs) do
    indexes[job.family] = indexes[job.family] or store.index(job.family)
    job.stored = indexes[job.family][job.key]
  end
end

---@param jobs Job[]
---@return Job[] unknown those whose key only a compile can tell
function backlog.unknown(jobs)
  local unknown = {}
  for _, job in ipairs(jobs) do
    local is_known = job.module.is_known and job.runner.is_known
    for _, helper in pairs(job.helpers or NONE) do
      is_known = is_known and helper.is_known
    end
    if not job.skip and not is_known then
      unknown[#unknown + 1] = job
    end
  end
  return unknown
end

---Whether a build failed with no complaint about the source, as it does under a limit of the host's.
---@param job Job
---@return boolean
function backlog.failed_by_chance(job)
  local row = job.stored and job.stored.status == "build_failed" and store.read(job.family, job.stored.file)
  return row and not builder.blames_source(row.reason or "") or false
end

---The jobs that have no row yet or fewer runs than REPEAT; with RETRY=1, also those that failed; with
---CLEAR_WRONG=1, those that were wrong; with FORCE=1, all. Each is told which runs to make.
---@param jobs Job[]
---@return Job[]
function backlog.pending(jobs)
  local left, retry, force = {}, settings.flag("RETRY"), settings.flag("FORCE")
  local wanted, clear = settings.count("REPEAT") or 1, settings.flag("CLEAR_WRONG")
  for _, job in ipairs(jobs) do
    local stored = job.stored
    job.next_run = nil
    local runs = math.max(wanted, job.runs or 1)
    local afresh = not stored or not job.runs and (force or retry and results.is_failure(stored.status)
      or clear and stored.status == "wrong" or backlog.failed_by_chance(job))
    if afresh or stored and stored.status == "ok" and stored.run < runs then
      job.next_run, job.last_run = stored and not afresh and stored.run + 1 or 1, runs
      left[#left + 1] = job
    end
  end
  return left
end

---@param jobs Job[] pending
---@return number
function backlog.seconds(jobs)
  local seconds = 0
  for _, job in ipairs(jobs) do
    local runs = job.skip and 0 or job.last_run - job.next_run + 1
    seconds = seconds + runs * job.seconds
  end
  return seconds
end

return backlog
