-- No provisional row may win: one whose timing was cut short (kernel/leaders.lua), or one of a draft
-- (build/drafts.lua). A draft with its module's machine code gets a verdict that says so. Any other such row is
-- measured again, in full and as the user will build it.

local drafts = require("build.drafts")
local keys = require("run.keys")
local plan = require("run.plan")
local settings = require("core.settings")
local verdicts = require("store.verdicts")

local TOPIC = "build"
---A row that was cut short is no longer clearly behind if it takes less than this many times the leader's time.
local CLOSE = 1.05

local finals = {}

---@param row Row
---@return boolean
function finals.is_cut_short(row)
  return row.stopped == "behind" or row.stopped == "far_behind"
end

---@param ranking Reviewed[] rivals, the fastest first
---@return Reviewed[] contenders
function finals.contenders(ranking)
  local list = { ranking[1] }
  for i = 2, #ranking do
    if finals.is_cut_short(ranking[i].row) and tonumber(ranking[i].row.ms) < CLOSE * tonumber(ranking[1].row.ms) then
      list[#list + 1] = ranking[i]
    end
  end
  return list
end

---@param candidates Reviewed[] that stand to win
---@param target Target
---@return Job[] again
function finals.confirm(candidates, target)
  local due, jobs, again = {}, {}, {}
  for _, candidate in ipairs(candidates) do
    local job, row = candidate.job, candidate.row
    if row.is_provisional and not job.final_runs
      and (finals.is_cut_short(row) or not verdicts.read(job.family, candidate.standing, TOPIC).wk_matches) then
      row.is_provisional, job.draft = nil, nil
      due[#due + 1], jobs[#jobs + 1] = candidate, job
    end
  end
  plan.build(jobs, { is_quiet = true })
  for _, candidate in ipairs(due) do
    local job, key = candidate.job, candidate.job.key
    keys.assign({ job }, target.device)
    local draft = job.key == key and not finals.is_cut_short(candidate.row) and candidate.row.wk_draft
    if draft and drafts.matches(job.module, draft) then
      verdicts.pass(job.family, candidate.standing, TOPIC, { draft = "", wk_matches = "1" })
    else
      job.final_runs, again[#again + 1] = #candidate.standing.runs + (settings.count("REPEAT") or 1), job
    end
  end
  return again
end

return finals
