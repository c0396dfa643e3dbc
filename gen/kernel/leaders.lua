-- The fastest point of each problem so far in this run. Points that are clearly behind it are timed briefly, and its
-- own checks begin while others are measured.

local builder = require("build.builder")
local lists = require("core.lists")
local review = require("kernel.races.review")
local settings = require("core.settings")
local slots = require("build.slots")
local tasks = require("core.tasks")

---A point that takes this many times the leader's time need not be timed until it is steady.
local BEHIND = 1.5
---One that takes this many times as long, and at least so many ms, is checked on the noise alone. A search wants only
---its winner, so it is stricter.
local FAR = { listed = { times = 10, ms = 100 }, searched = { times = 1.1, ms = 1 } }
---A point this close to the leader may win a search's finals.
local CONTENDS = 1.01
---With no reference, so many points are needed to compare all sets of inputs.
local FULLY_CHECKED = 2
local SLOTS_PER_CHECK = 3
---The leader of fewer points than this is soon replaced, so it is checked only if compiles leave cores free.
local EARLY = 24

---@class Race
---@field entries { job: Job, row: Row, ms: number, is_begun: boolean? }[] the leader, and those that contend
---@field passed integer

local leaders = {}

---@type table<string, Race>
local races = lists.memo(function()
  return { entries = {}, passed = 0 }
end)
local checks_running = 0

---@param job Job
---@param target Target
---@return Race
local function race_of(job, target)
  local words = { assert(target.device).name, job.family.name, job.cells.wk_data or "", job.point.cache }
  for _, axis in ipairs(assert(job.family.grouped_by)) do
    words[#words + 1] = tostring(job.point[axis])
  end
  return races[table.concat(words, "\0")]
end

---@param job Job
---@param target Target
---@return string[]
function leaders.pace(job, target)
  local race, words = race_of(job, target), {}
  if race.passed < FULLY_CHECKED or job.last_run > 1 or job.cells.baseline or settings.flag("ENERGY") then
    return words
  end
  local ms, far = race.entries[1].ms, FAR[job.is_searched and target.platform ~= "cpu" and "searched" or "listed"]
  words[1] = ("far_ms=%.6g"):format(math.max(far.times * ms, far.ms))
  -- What loses at one size may be drawn in a curve, as the winner of another.
  words[2] = not job.cells.sizes and ("behind_ms=%.6g"):format(BEHIND * ms) or nil
  return words
end

---@param race Race
---@param target Target
local function begin_checks(race, target)
  local is_worthwhile = race.passed >= EARLY or 2 * builder.load() < slots.count()
  for _, entry in ipairs(is_worthwhile and race.entries or {}) do
    if not entry.is_begun and checks_running < slots.count() // SLOTS_PER_CHECK then
      entry.is_begun, checks_running = true, checks_running + 1
      tasks.spawn(function()
        builder.build({ entry.job.draft and entry.job.module }, { is_ahead = true }) -- for kernel/finals.lua
      end)
      tasks.spawn(function()
        review.anticipate(entry.job, entry.row, target)
        checks_running = checks_running - 1
        begin_checks(race, target)
      end)
    end
  end
end

---@param job Job
---@param row Row
---@param target Target
---@return string? news
function leaders.note(job, row, target)
  local race, kept = race_of(job, target), {}
  if row.status == "ok" and not row.baseline and job.stored.run == 1 then
    race.passed = race.passed + 1
    table.insert(race.entries, { job = job, row = row, ms = tonumber(row.ms) })
    table.sort(race.entries, function(a, b)
      return a.ms < b.ms
    end)
    for i, entry in ipairs(race.entries) do
      kept[#kept + 1] = (i == 1 or entry.job.is_searched and entry.ms < CONTENDS * race.entries[1].ms) and entry or nil
    end
    race.entries = kept
    -- A time that includes the host's needs a quiet host, which these checks would keep busy.
    if target.toolchain and row.timed == "device" then
      begin_checks(race, target)
    end
  end
  local leader, words = race.entries[1], {}
  for i, param in ipairs(leader and (job.family --[[@as KernelFamily]]).params or {}) do
    words[i] = leader.row[param] and param .. "=" .. leader.row[param] or ""
  end
  return leader and ("best %.4g ms, %s"):format(leader.ms, table.concat(words, " "):match("^%s*(.-)%s*$"))
end

return leaders
