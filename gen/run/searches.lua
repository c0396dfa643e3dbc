-- Takes a target's searches from one round to the next, and then to their finals.
--
-- A search is steered by each point's first run alone. The finals add runs, so they change neither its
-- path nor what a later `make matrix` has to do.

local backlog = require("run.backlog")
local families = require("matrix.families")
local keys = require("run.keys")
local lists = require("core.lists")
local plan = require("run.plan")
local repeats = require("store.repeats")
local search_times = require("store.search_times")
local store = require("store.rows")
local trials = require("store.trials")

local FINALISTS, FINAL_RUNS = 4, 5

local searches = {}

---@param search Search
---@param all_runs boolean the median run; else the first
---@return (number|false)[] merits by trial, false where it failed
local function merits_of(search, all_runs)
  local family, standings, rows, merits = search.block.family, {}, {}, {}
  for _, standing in ipairs(store.standings(family)) do
    standings[standing.key] = standing
  end
  for i, job in ipairs(search.cases --[[@as Job[] ]]) do
    local standing, runs = standings[job.key] or { runs = {} }, {}
    local is_wrong = standing.wrong and (all_runs or standing.wrong.time <= standing.runs[1].time)
    for n = 1, is_wrong and 0 or math.min(#standing.runs, all_runs and math.maxinteger or 1) do
      runs[#runs + 1] = store.read(family, standing.runs[n].file)
    end
    rows[i] = runs[1] and repeats.combine(runs, family) or {}
  end
  for i, row in ipairs(rows) do
    local figure = row.status == "ok" and tonumber(row[family.metric] or "")
    merits[i] = figure and figure > 0 and families.merit(family, figure) or false
  end
  return merits
end

---The leading points, unless the leader is a finalist already.
---@param search Search
---@return Job[]
local function next_finalists(search)
  local jobs, order, finalists = search.cases --[[@as Job[] ]], {}, {}
  local has_begun = false
  for _, job in ipairs(jobs) do
    has_begun = has_begun or job.runs ~= nil
  end
  local merits = merits_of(search, has_begun)
  for i, merit in ipairs(merits) do
    if merit then
      order[#order + 1] = i
    end
  end
  table.sort(order, function(a, b)
    return merits[a] > merits[b] or merits[a] == merits[b] and a < b
  end)
  for _, i in ipairs(order) do
    if jobs[i].runs or #finalists == FINALISTS then
      break
    end
    jobs[i].runs, finalists[#finalists + 1] = FINAL_RUNS, jobs[i]
  end
  return finalists
end

---When this run began to measure; nil while it only follows the stored rows.
---@type number?
local began

---The seconds that each search had taken when it chose its last round, or was stopped.
---@type table<Search, number>
local spent = {}

function searches.start_clock()
  began = store.now()
end

---@param search Search
---@param target Target with a device
---@return string
local function name_on(search, target)
  return (("%s on %s"):format(search.name, target.device.name):gsub("%c", " "))
end

---A search first takes again all the rounds that its time has allowed before.
---@param search Search
---@param target Target
---@return boolean
local function is_out_of_time(search, target)
  local seconds, points = search_times.read(search.block.family, name_on(search, target))
  if #search.cases < points or #search.cases == points and seconds >= search.block.search_seconds then
    return #search.cases == points
  end
  spent[search] = seconds + (began and store.now() - began or 0)
  return spent[search] >= search.block.search_seconds
end

---@param search Search whose points so far have rows
---@param target Target
---@return Case[] new
---@return boolean goes_on
local function next_round(search, target)
  if search.block.search_seconds and is_out_of_time(search, target) then
    return {}, false
  end
  for i, merit in ipairs(merits_of(search, false)) do
    search.trials[i].merit = merit or nil
  end
  return search:next_round()
end

---@param list Search[] whose points so far have rows
---@param jobs Job[] the target's, which gain the new ones
---@param target Target
---@return Job[] next the new points, and the finalists; none when all is done
function searches.advance(list, jobs, target)
  local next_jobs, is_waiting = {}, {}
  for _, search in ipairs(list) do
    -- Searches of one family may share points, so each must see the rows of the others' before it goes on.
    local family, new, goes_on = search.block.family, {}, not search.is_over
    while goes_on and not new[1] and not is_waiting[family] do
      new, goes_on = next_round(search, target)
    end
    keys.assign(plan.jobs(new, target), target.device)
    table.move(new, 1, #new, #jobs + 1, jobs)
    next_jobs = lists.concat(next_jobs, goes_on and new or next_finalists(search))
    search.is_over, is_waiting[family] = not goes_on, is_waiting[family] or new[1] ~= nil
  end
  return next_jobs
end

---The points that the searches may try soon, for a host that has cores to spare.
---@param list Search[]
---@param target Target
---@return Job[] nominees the likeliest first; none of them is among the target's jobs
function searches.ahead(list, target)
  local nominees, longest, jobs = {}, 0, {}
  for i, search in ipairs(list) do
    nominees[i] = search:nominees()
    longest = math.max(longest, #nominees[i])
  end
  for place = 1, longest do
    for _, cases in ipairs(nominees) do
      jobs[#jobs + 1] = cases[place]
    end
  end
  for _, job in ipairs(jobs) do
    if not job.module then
      plan.jobs({ job }, target)
    end
  end
  return jobs
end

---Follows the searches as far as the stored rows lead, and measures nothing.
---@param list Search[]
---@param jobs Job[] which gain the points on the way, and get their keys and rows
---@param target Target with a device
---@return integer unchosen at most how many more points the searches will try
function searches.retrace(list, jobs, target)
  local latest, unchosen = jobs, 0
  keys.assign(jobs, target.device)
  backlog.look_up(jobs)
  while latest[1] do
    local ready = {}
    for _, search in ipairs(list) do
      local has_rows = true
      for _, job in ipairs(search.cases --[[@as Job[] ]]) do
        has_rows = has_rows and job.stored ~= nil
      end
      if has_rows then
        ready[#ready + 1] = search
      end
    end
    latest = searches.advance(ready, jobs, target)
    backlog.look_up(latest)
  end
  for _, search in ipairs(list) do
    unchosen = unchosen + (search.is_over and 0 or search.block.search - #search.cases)
  end
  return unchosen
end

---Notes the order in which the points were tried, for the CSVs.
---@param list Search[]
---@param target Target with a device
function searches.record(list, target)
  for _, search in ipairs(list) do
    local tried = {}
    for i, job in ipairs(search.cases --[[@as Job[] ]]) do
      tried[i] = job.key
    end
    trials.write(search.block.family, search.name, target.device.name, tried)
    if spent[search] then
      search_times.write(search.block.family, name_on(search, target), spent[search], #tried)
    end
  end
end

---@param list Search[]
---@return string stage such as "searching, 12 of 50 points"
function searches.stage(list)
  local tried, budget, are_over, is_timed = 0, 0, true, false
  for _, search in ipairs(list) do
    tried, budget = tried + #search.cases, budget + search.block.search
    is_timed = is_timed or search.block.search_seconds ~= nil
    are_over = are_over and search.is_over == true
  end
  return are_over and "measuring the finalists again"
    or ("searching, up to point %d%s"):format(tried, is_timed and "" or " of " .. budget)
end

return searches
