-- How near the search comes to the optimum of measured spaces, as the mean over seeds:
--
--     lua benchmarks/search.lua SEEDS SPACE.csv...
--
-- SEEDS is a count, or FIRST-LAST.

package.path = "gen/?.lua;" .. package.path
local read_space = require("import.space_file")
local Strategy = require("search.strategy")

local BUDGETS = { 50, 100 }

local first, last = arg[1]:match("^(%d+)%-(%d+)$")
first, last = tonumber(first) or 1, tonumber(last or arg[1])
local overall = { 0, 0 }
for i = 2, #arg do
  local space, optimum, means = read_space(arg[i], arg[i]), 0, { 0, 0 }
  for _, merit in pairs(space.merits) do
    optimum = math.max(optimum, merit)
  end
  local start = os.clock()
  for seed = first, last do
    local trials, best = Strategy.replay(space, tostring(seed), BUDGETS[2], space.merits), 0
    for b, budget in ipairs(BUDGETS) do
      for n = 1, math.min(budget, #trials) do
        best = math.max(best, trials[n].merit or 0)
      end
      means[b] = means[b] + best / optimum / (last - first + 1)
    end
  end
  overall = { overall[1] + means[1] / (#arg - 1), overall[2] + means[2] / (#arg - 1) }
  local seconds = (os.clock() - start) / (last - first + 1)
  print(("%.3f %.3f  %.2f s a search  %s"):format(means[1], means[2], seconds, arg[i]:match("[^/]*$")))
end
print(("%.3f %.3f  the mean, after %d and %d points"):format(overall[1], overall[2], BUDGETS[1], BUDGETS[2]))
