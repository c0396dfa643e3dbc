-- Turns the trials' merits into what the model is fitted to.

local scores = {}

---A trial scores a power of its share of the best merit, and more for a high rank, which tells close leaders apart.
local SHARE_POWER, BY_RANK, RANK_OFFSET = 0.75, 0.25, 2
---A failed trial counts as this share of the worst that passed.
local FAILED_SHARE = 0.5

---@param trials Trial[]
---@return Trial[] ranking the best first, and the failed last
function scores.ranking(trials)
  local ranking, order = {}, {}
  for i, trial in ipairs(trials) do
    ranking[i], order[trial] = trial, i
  end
  table.sort(ranking, function(a, b)
    return (a.merit or 0) > (b.merit or 0) or (a.merit or 0) == (b.merit or 0) and order[a] < order[b]
  end)
  return ranking
end

---@param values number[] changed in place, to a mean of 0 and a standard deviation of 1
local function standardize(values)
  local mean, squares = 0, 1e-18
  for _, value in ipairs(values) do
    mean = mean + value / #values
  end
  for _, value in ipairs(values) do
    squares = squares + (value - mean) ^ 2
  end
  for i, value in ipairs(values) do
    values[i] = (value - mean) / math.sqrt(squares / #values)
  end
end

---The best half of `count` trials, and an even sample of the others.
---@param ranking Trial[] whose first has a merit
---@param count integer
---@return integer[][] places the best first
---@return number[] scores with a mean of 0 and a standard deviation of 1
function scores.of(ranking, count)
  local places, values, passed = {}, {}, #ranking
  while not ranking[passed].merit do
    passed = passed - 1
  end
  count = math.min(count, #ranking)
  local half = count // 2
  for i = 1, count do
    local rank = i <= half and i or half + (i - half) * (#ranking - half) // (count - half)
    local share = (ranking[rank].merit or FAILED_SHARE * ranking[passed].merit) / ranking[1].merit
    places[i] = ranking[rank].place
    values[i] = share ^ SHARE_POWER - BY_RANK * math.log(math.min(rank, passed + 1) - 1 + RANK_OFFSET)
  end
  standardize(values)
  return places, values
end

return scores
