-- What the rows of several sizes say together: the one configuration that is best over all of them, and which to
-- choose at a size that was not measured.

local datasets = require("report.analysis.datasets")
local lists = require("core.lists")
local results = require("store.results")
local winners = require("report.analysis.winners")

---The rows of one problem on one device, at each of its sizes.
---@class Sweep
---@field family KernelFamily
---@field sizes string[] their names
---@field rankings Row[][] for each size that has a winner, in ascending order: its rows, the fastest first
---@field has_failed table<string, boolean> by configuration, at some size

---@class Overall
---@field rows Row[] one for each size
---@field worst Row where it is furthest behind the winner
---@field loss number in percent of the winner's time there

local sized = {}

---@param family KernelFamily
---@param row Row
---@return string key that is equal for one configuration at every size
local function configuration_of(family, row)
  return datasets.key(row, lists.concat({ "backend" }, family.params))
end

---@param family KernelFamily
---@param rows Row[] current, of one problem
---@return Sweep
local function sweep_of(family, rows)
  local sweep = { family = family, sizes = {}, rankings = {}, has_failed = {} }
  for name in rows[1].sizes:gmatch("%S+") do
    table.insert(sweep.sizes, name)
  end
  for _, of_size in ipairs(datasets.group(rows, sweep.sizes)) do
    local timed = {}
    for _, row in ipairs(of_size) do
      timed[#timed + 1] = row.ms and row
      if results.is_failure(row.status) and row.status ~= datasets.UNCHECKED then
        sweep.has_failed[configuration_of(family, row)] = true
      end
    end
    sweep.rankings[#sweep.rankings + 1] = timed[1] and winners.rank(family, timed)
  end
  table.sort(sweep.rankings, function(a, b)
    for _, name in ipairs(sweep.sizes) do
      if a[1][name] ~= b[1][name] then
        return tonumber(a[1][name]) < tonumber(b[1][name])
      end
    end
    return false
  end)
  return sweep
end

---@param dataset { family: Family, rows: Row[] }
---@return Sweep[] one for each problem that has sizes, and a winner at some
function sized.sweeps(dataset)
  local current, sweeps = {}, {}
  for _, row in ipairs(dataset.rows) do
    if row.sizes and row.stale ~= "1" then
      current[#current + 1] = row
    end
  end
  for _, rows in ipairs(datasets.group(current, { "problem", "cache", "sizes" })) do
    local sweep = sweep_of(dataset.family --[[@as KernelFamily]], rows)
    sweeps[#sweeps + 1] = sweep.rankings[1] and sweep
  end
  return sweeps
end

---@param sweep Sweep
---@param row Row
---@return boolean whether it needs another check before it may be chosen
local function awaits(sweep, row)
  return sweep.family.awaits ~= nil and sweep.family.awaits(row) ~= nil
end

---The configuration with the least geometric mean of its times, among those that ran at every size. A baseline is
---what to beat, and is not among them.
---@param sweep Sweep
---@return Overall?
function sized.overall(sweep)
  local by_configuration, best, least = {}, nil, math.huge
  for _, ranking in ipairs(sweep.rankings) do
    for _, row in ipairs(ranking) do
      local key = configuration_of(sweep.family, row)
      by_configuration[key] = lists.concat(by_configuration[key] or {}, { row })
    end
  end
  for _, key in ipairs(lists.sorted_keys(by_configuration)) do
    local rows, sum = by_configuration[key], 0
    for _, row in ipairs(rows) do
      sum = sum + (awaits(sweep, row) and math.huge or math.log(tonumber(row.ms) --[[@as number]]))
    end
    if #rows == #sweep.rankings and not sweep.has_failed[key] and not rows[1].baseline and sum < least then
      best, least = { rows = rows, loss = -1 }, sum
    end
  end
  for i, row in ipairs(best and best.rows or {}) do
    local loss = 100 * (row.ms / sweep.rankings[i][1].ms - 1)
    if best and loss > best.loss then
      best.worst, best.loss = row, loss
    end
  end
  return best
end

---@param sweep Sweep
---@param ranking Row[] one of its own
---@return Row? row the fastest that has failed at no size, for the sizes that are nearest to this one
function sized.safe_choice(sweep, ranking)
  for _, row in ipairs(ranking) do
    if not sweep.has_failed[configuration_of(sweep.family, row)] and not awaits(sweep, row) then
      return row
    end
  end
end

---@param dataset Dataset
---@return string[] sentences one for each problem that has several sizes
function sized.sentences(dataset)
  local sentences, sweeps = {}, sized.sweeps(dataset)
  for _, sweep in ipairs(sweeps) do
    local overall, first = sized.overall(sweep), sweep.rankings[1][1]
    local which = sweeps[2] and (" of %s with a %s cache"):format(first.problem, first.cache) or ""
    local start = ("Over all %d sizes%s"):format(#sweep.rankings, which)
    if sweep.rankings[2] and overall then
      local row = overall.worst
      local params, size = datasets.words(row, sweep.family.params), datasets.words(row, sweep.sizes)
      local name = table.concat(lists.without({ row.backend, params }, { "" }), " with ")
      local title = "best"
      for _, other in ipairs(lists.concat(table.unpack(sweep.rankings))) do
        title = other.baseline and "the best of your own" or title
      end
      local loss = overall.loss < 0.05 and "it wins at each"
        or ("at its worst, %s, it takes %.1f%% longer than the winner"):format(size, overall.loss)
      sentences[#sentences + 1] = ("%s, %s is %s; %s."):format(start, name, title, loss)
    elseif sweep.rankings[2] then
      sentences[#sentences + 1] = start .. ", no configuration has run and passed at each."
    end
  end
  return sentences
end

return sized
