-- Replays the search on measured spaces, and gives the means over seeds:
--
--     lua benchmarks/search.lua [--hinted] SEEDS SPACE.csv...
--
-- SEEDS is a count, or FIRST-LAST. For each space it prints how near the search comes to the optimum, and the seconds
-- that choosing the points takes. With --hinted, each search starts from a search of 50 points in another of the
-- spaces that has the same parameters. Last comes the simulated wall time of 50 points.

package.path = "gen/?.lua;" .. package.path
local hints = require("search.hints")
local Random = require("search.random")
local read_space = require("import.space_file")
local scores = require("search.scores")
local Strategy = require("search.strategy")

local BUDGETS, USUAL_BUDGET = { 8, 16, 25, 50, 100 }, 50
---A compile's seconds are log-normal, with this median and this deviation of their logarithm.
local COMPILE_SECONDS, COMPILE_SPREAD, MEASURE_SECONDS = 1.85, 0.4, 0.05
local CORES, SIMULATIONS = { 1, 4, 8, 16, 32 }, 1000

---@param random Random
---@return number
local function compile_seconds(random)
  local normal = -6
  for _ = 1, 12 do
    normal = normal + random:up_to(1 << 20) / (1 << 20)
  end
  return COMPILE_SECONDS * math.exp(COMPILE_SPREAD * normal)
end

---A point's compile takes the first core that is free once the point is nominated. A round begins when the one before
---is measured, and its points are measured one at a time, as they are built.
---@param rounds Trial[][]
---@param cores integer
---@param random Random
---@return number seconds
local function wall_time(rounds, cores, random)
  local free, known_at, count, now = {}, { [0] = 0 }, 0, 0
  for core = 1, cores do
    free[core] = 0
  end
  for _, round in ipairs(rounds) do
    local built = {}
    for i, trial in ipairs(round) do
      table.sort(free)
      free[1] = math.max(free[1], known_at[trial.informed_by]) + compile_seconds(random)
      built[i] = free[1]
    end
    table.sort(built)
    for _, time in ipairs(built) do
      now = math.max(now, time) + MEASURE_SECONDS
    end
    count = count + #round
    known_at[count] = now
  end
  return now
end

---@param space MeasuredSpace
---@param seed string
---@return Point[] points those that pass in a search of it, the best first
local function leaders_of(space, seed)
  local points = {}
  for _, trial in ipairs(scores.ranking(Strategy.replay(space, seed, USUAL_BUDGET, space.merits))) do
    if trial.merit then
      local point = {}
      for i, name in ipairs(space.names) do
        point[name] = space.parameters[i][trial.place[i]]
      end
      points[#points + 1] = point
    end
  end
  return points
end

---@param space MeasuredSpace
---@param others MeasuredSpace[] to take hints from, in turn
---@param first integer
---@param last integer
---@return number[] figures the share of the optimum after each budget, then the seconds of a search
local function figures_of(space, others, first, last)
  local optimum, figures, seeds = 0, {}, last - first + 1
  for _, merit in pairs(space.merits) do
    optimum = math.max(optimum, merit)
  end
  for seed = first, last do
    local places = others[1] and hints.of(space, { leaders_of(others[seed % #others + 1], "other " .. seed) })
    local start, best = os.clock(), 0
    local trials = Strategy.replay(space, tostring(seed), BUDGETS[#BUDGETS], space.merits, places)
    for b, budget in ipairs(BUDGETS) do
      for n = 1, math.min(budget, #trials) do
        best = math.max(best, trials[n].merit or 0)
      end
      figures[b] = (figures[b] or 0) + best / optimum / seeds
    end
    figures[#BUDGETS + 1] = (figures[#BUDGETS + 1] or 0) + (os.clock() - start) / seeds
  end
  return figures
end

local is_hinted = arg[1] == "--hinted" and table.remove(arg, 1)
local first, last = arg[1]:match("^(%d+)%-(%d+)$")
first, last = math.tointeger(first or 1), math.tointeger(last or arg[1])
assert(first and last and arg[2], "usage: lua benchmarks/search.lua [--hinted] SEEDS SPACE.csv...")
local spaces, means = {}, {}
for i = 2, #arg do
  spaces[i - 1] = read_space(arg[i], arg[i])
end
local line = ("%7.3f"):rep(#BUDGETS + 1) .. "  "
print(("%7d"):rep(#BUDGETS):format(table.unpack(BUDGETS)) .. "      s")
for i, space in ipairs(spaces) do
  local others = {}
  for _, other in ipairs(is_hinted and spaces or {}) do
    if other ~= space and other.header == space.header then
      others[#others + 1] = other
    end
  end
  local figures = figures_of(space, others, first, last)
  for f, figure in ipairs(figures) do
    means[f] = (means[f] or 0) + figure / #spaces
  end
  print(line:format(table.unpack(figures)) .. arg[i + 1]:match("[^/]*$") .. (others[1] and ", hinted" or ""))
end
print(line:format(table.unpack(means)) .. "the mean")

local _, rounds = Strategy.replay(spaces[1], "1", USUAL_BUDGET, spaces[1].merits)
for _, cores in ipairs(CORES) do
  local random, seconds = Random.new(""), 0
  for _ = 1, SIMULATIONS do
    seconds = seconds + wall_time(rounds, cores, random) / SIMULATIONS
  end
  print(("%d points in %d rounds, on %2d cores: %5.1f s"):format(USUAL_BUDGET, #rounds, cores, seconds))
end
