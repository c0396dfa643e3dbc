-- Which jobs have their rows, and which runs are still to be made.

local builder = require("build.builder")
local results = require("store.results")
local settings = require("core.settings")
local store = require("store.rows")

local NONE = {}
local LEAST_GAPS = 3

local backlog = {}

---Gives each job its stored row.
---@param jobs Job[] with their keys
---@param indexes? table<Family, table<string, StoredRow>> as store.index gives them
function backlog.look_up(jobs, indexes)
  indexes = indexes or {}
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
    local runs = math.max(wanted, job.runs or 1, job.final_runs or 1)
    local afresh = not stored or not job.runs and not job.final_runs and (force
      or retry and results.is_failure(stored.status) or clear and stored.status == "wrong"
      or backlog.failed_by_chance(job))
    if afresh then
      job.next_run, job.last_run, left[#left + 1] = 1, runs, job
    elseif stored and stored.status == "ok" and stored.run < runs then
      -- A provisional run will not count beside the others.
      local spare = stored.run == 1 and not job.final_runs and job.family.pace
        and (store.read(job.family, stored.file) or NONE).is_provisional
      job.next_run, job.last_run, left[#left + 1] = stored.run + 1, spare and runs + 1 or runs, job
    end
  end
  return left
end

---@param job Job of which backlog.pending has been told
---@return integer
local function runs_left(job)
  return job.next_run and not job.skip and job.last_run - job.next_run + 1 or 0
end

---@param jobs Job[] with their stored rows
---@return table<Family, number> paces how many times their estimate its points took, by the starts of their rows
local function paces_of(jobs)
  local done, ratios, paces = {}, {}, {}
  for _, job in ipairs(jobs) do
    done[#done + 1] = job.stored and job.stored.status == "ok" and job.seconds > 0 and job or nil
  end
  table.sort(done, function(a, b)
    return a.stored.time < b.stored.time
  end)
  for i = 2, #done do
    local job = done[i - 1]
    ratios[job.family] = ratios[job.family] or {}
    table.insert(ratios[job.family], (done[i].stored.time - job.stored.time) / job.seconds)
  end
  for family, own in pairs(ratios) do
    table.sort(own)
    -- The lower median leaves out the pauses between runs.
    paces[family] = #own >= LEAST_GAPS and own[(#own + 1) // 2] or nil
  end
  return paces
end

---@param jobs Job[] of which backlog.pending has been told
---@return number seconds that their runs will take on one device
function backlog.seconds(jobs)
  local seconds, paces = 0, paces_of(jobs)
  for _, job in ipairs(jobs) do
    seconds = seconds + runs_left(job) * job.seconds * (paces[job.family] or 1)
  end
  return seconds
end

---Adds the runs of the pending jobs among these to a progress line, or takes them off it.
---@param jobs Job[]
---@param progress Progress
---@param sign 1|-1
function backlog.count(jobs, progress, sign)
  for _, job in ipairs(jobs) do
    local runs = sign * runs_left(job)
    progress:expect(runs, runs * job.seconds)
  end
end

return backlog
