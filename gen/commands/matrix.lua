-- make matrix

local backlog = require("run.backlog")
local fail = require("core.fail")
local families = require("matrix.families")
local keys = require("run.keys")
local lists = require("core.lists")
local plan = require("run.plan")
local results = require("store.results")
local run_rounds = require("run.rounds")
local searches = require("run.searches")
local selection = require("run.selection")
local settings = require("core.settings")
local slurm = require("run.slurm")
local store = require("store.rows")
local summary = require("run.summary")
local targets = require("run.targets")
local text = require("core.text")
local up_to_date = require("run.up_to_date")

---@param target Target
---@param pending integer
---@param total integer
---@param more? string
local function announce(target, pending, total, more)
  local cards = #target.devices > 1 and not slurm.options and (" × %d"):format(#target.devices) or ""
  local line = "%s%s (%s): %d of %d points to do%s\n"
  io.stderr:write(line:format(target.device.name, cards, target.platform, pending, total, more or ""))
end

---@param models Target[]
---@param job_lists Job[][] with their keys
---@param search_lists Search[][]
---@return integer missed
local function measure_all(models, job_lists, search_lists)
  local courses = {}
  searches.start(lists.concat(table.unpack(search_lists)))
  for _, family in ipairs(families.all()) do
    store.set_aside_damaged(family)
  end
  for i, target in ipairs(models) do
    local jobs = job_lists[i]
    backlog.look_up(jobs)
    announce(target, #backlog.pending(jobs), #jobs, search_lists[i][1] and ", before `search` chooses more")
    courses[i] = { target = target, jobs = jobs, searches = search_lists[i] }
  end
  return run_rounds(courses)
end

---Writes the CSVs, with these jobs' rows before any others of their points.
---@param models Target[]
---@param job_lists Job[][] one for each model, with their keys
---@return table<string, Row> outcomes by key
---@return table<string, string> complaints by key
local function write_results(models, job_lists)
  local present = { keys = {}, setups = {}, compiler = assert(models[1].toolchain).version }
  for i, target in ipairs(models) do
    present.setups[keys.of_setup(target)] = true
    for _, job in ipairs(job_lists[i]) do
      present.keys[job.key] = true
    end
  end
  local complaints = results.judge(present)
  return results.write(present), complaints
end

---@param job_lists Job[][]
---@return boolean
local function any_failed_by_chance(job_lists)
  for _, job in ipairs(lists.concat(table.unpack(job_lists))) do
    if backlog.failed_by_chance(job) then
      return true
    end
  end
  return false
end

---@return boolean
return function()
  slurm.await_leftovers()
  local models, job_lists, search_lists = targets.to_measure(), {}, {}
  local afresh = settings.flag("FORCE") or settings.flag("RETRY") or settings.flag("CLEAR_WRONG")
  for i, target in ipairs(models) do
    local cases, its_searches = selection.chosen(target)
    job_lists[i], search_lists[i] = plan.jobs(cases, target), its_searches
    afresh = afresh or its_searches[1] ~= nil or #backlog.unknown(job_lists[i]) > 0
  end
  local report, all_well = up_to_date.recall(up_to_date.request(models, job_lists))
  if report and not afresh then
    for i, target in ipairs(models) do
      announce(target, 0, #job_lists[i])
    end
    io.write(report)
    return all_well == true
  end

  for i, target in ipairs(models) do
    keys.assign(job_lists[i], target.device)
  end
  local finished, missed = xpcall(measure_all, fail.describe, models, job_lists, search_lists)
  for i, target in ipairs(finished and models or {}) do
    searches.record(search_lists[i], target)
  end
  if not finished then
    pcall(write_results, models, job_lists) -- the rows so far; the first cause is the one to tell
    error(missed, 0)
  end
  report, all_well = summary.of(models, job_lists, write_results(models, job_lists))
  io.write(report)
  if missed > 0 then
    slurm.forget_probe()
    fail.with("%s did not take place; the next `make matrix` goes on from here", text.count(missed, "measurement"))
  end
  if all_well or not any_failed_by_chance(job_lists) then
    up_to_date.remember(up_to_date.request(models, job_lists), report, all_well)
  end
  return all_well
end
