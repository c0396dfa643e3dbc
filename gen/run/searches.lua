-- Takes a target's searches from one round to the next, and then to their finals.
--
-- A search is steered by each point's first run alone. The finals add runs, so they change neither its
-- path nor what a later `make matrix` has to do.

local backlog = require("run.backlog")
local keys = require("run.keys")
local lists = require("core.lists")
local Merits = require("run.merits")
local plan = require("run.plan")
local SearchClock = require("store.search_clock")
local starts = require("run.search_starts")
local trials = require("store.trials")

local FINALISTS, FINAL_RUNS = 4, 5

local searches = {}

---The leading points, unless the leader is a finalist already.
---@param search Search
---@param stored Merits
---@return Job[]
local function next_finalists(search, stored)
  local jobs, order, finalists = search.cases --[[@as Job[] ]], {}, {}
  local has_begun = false
  for _, job in ipairs(jobs) do
    has_begun = has_begun or job.runs ~= nil
  end
  local merits = {}
  for i, job in ipairs(jobs) do
    if has_begun then
      merits[i] = stored:median(job)
    else
      merits[i] = search.trials[i].merit
    end
    if merits[i] then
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

---Keeps how a search began, and starts its clock.
---@param search Search
local function go_live(search)
  starts.keep(search.block.family, search.start)
  if search.clock then
    search.clock:start()
  end
end

---@param search Search
---@param target Target
---@return Case[] new
---@return boolean goes_on
local function begin(search, target)
  if target.device then
    search.start = starts.of(search, target)
    search:hint(search.start.hints)
    search.clock = search.block.search_seconds and SearchClock.new(search, target.device.name) or nil
  end
  if search.is_live then
    go_live(search)
  end
  return search:next_round()
end

---A search begins when the earlier ones that are akin to it are over, so that it can start from their results.
---@param search Search
---@return boolean
local function may_begin(search)
  local elder = search.elder
  return not elder or elder.is_over == true and may_begin(elder)
end

---@param search Search whose points so far have rows
---@param target Target
---@param stored Merits
---@return Case[] new
---@return boolean goes_on
local function next_round(search, target, stored)
  if not search.has_begun then
    return begin(search, target)
  end
  for i = search.rated + 1, #search.cases do
    search.trials[i].merit = stored:first(search.cases[i] --[[@as Job]])
  end
  search.rated = #search.cases
  if search.clock and search.clock:is_up(#search.cases) then
    return {}, false
  end
  return search:next_round()
end

---Chooses the first round of each search that need not wait for another. It writes nothing.
---@param list Search[]
---@param target Target
---@return Case[] new
function searches.open(list, target)
  local cases = {}
  for i, search in ipairs(list) do
    for _, earlier in ipairs(table.move(list, 1, i - 1, 1, {})) do
      search.elder = search:is_akin(earlier) and earlier or search.elder
    end
    if may_begin(search) then
      local new, goes_on = begin(search, target)
      cases, search.is_over = lists.concat(cases, new), not goes_on
    end
  end
  return cases
end

---Tells the searches that their points are about to be measured.
---@param list Search[]
function searches.start(list)
  for _, search in ipairs(list) do
    search.is_live = true
    if search.has_begun then
      go_live(search)
    end
  end
end

---@param list Search[] whose points so far have rows
---@param jobs Job[] the target's, which gain the new ones
---@param target Target
---@return Job[] next the new points, and the finalists; none when all is done
function searches.advance(list, jobs, target)
  local next_jobs, is_waiting, stored = {}, {}, Merits.new()
  for _, search in ipairs(list) do
    -- Searches of one family may share points, so each must see the rows of the others' before it goes on.
    local family, new, goes_on = search.block.family, {}, not search.is_over
    while goes_on and not new[1] and not is_waiting[family] and may_begin(search) do
      new, goes_on = next_round(search, target, stored)
    end
    keys.assign(plan.jobs(new, target), target.device)
    table.move(new, 1, #new, #jobs + 1, jobs)
    next_jobs = lists.concat(next_jobs, goes_on and new or next_finalists(search, stored))
    search.is_over, is_waiting[family] = not goes_on, is_waiting[family] or new[1] ~= nil
  end
  return next_jobs
end

---The points that the searches will try next, for a host that has cores to spare.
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
    if search.has_begun then
      trials.write(search.block.family, search.name, target.device.name, tried)
    end
    if search.clock then
      search.clock:save(#tried)
    end
  end
end

return searches
