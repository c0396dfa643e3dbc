-- Chooses the points to try: Bayesian optimization, in rounds whose points can be compiled side by
-- side. Its choices follow from the seed and the results alone, so stored results replay it, and a
-- larger budget goes on from where a smaller one ended.

local Process = require("search.process")
local Random = require("search.random")

---A grid of parameters, of which only some places may be points.
---@class Space
---@field parameters any[][] the values of each, with the numbers in ascending order
---@field name_of fun(place: integer[]): string? equal for places that are one point; nil for no point
---@field places? integer[][] all that are points, where they are known

---@class Trial
---@field place integer[] an index into each parameter's values
---@field name string
---@field merit? number positive, and higher for a better point; nil if the point failed

---@class Strategy
---@field trials Trial[] in the order of choosing
---@field nominees Trial[] points that later rounds may try, the likeliest first
---@field private space Space
---@field private random Random
---@field private process Process
---@field private walk fun(): integer[]?
---@field private pool Trial[] points that the walk has found
---@field private pooled table<string, boolean> their names
---@field private taken table<string, boolean> by name
---@field private names table<string, string|false> by place
local Strategy = {}
Strategy.__index = Strategy

local FIRST_ROUND, LEAST_ROUND, ROUND_SHARE = 8, 4, 1 / 8
---The most trials that the model is fitted to, and that its weights are learnt from.
local MAX_FITTED, MAX_LEARNT = 128, 64
---Candidates are the neighbours of the best trials, mutations of them, and random points.
local PARENTS, MUTANTS, STRANGERS, MAX_NEIGHBOURS = 4, 100, 150, 16
---The places that a round looks at for random points: as a rule, for the first round, and before it gives up
---on finding even one.
local USUAL_DRAWS, FIRST_DRAWS, MAX_DRAWS = 20000, 200000, 1 << 22
---The neighbours of this many of the most promising candidates become candidates too.
local CLIMB = 3
---A trial scores its share of the best merit, and more for a high rank, which tells close leaders apart.
local BY_RANK, RANK_OFFSET = 0.4, 2

---@param space Space
---@param seed string
---@return Strategy
function Strategy.new(space, seed)
  local self = { space = space, random = Random.new(seed), trials = {}, pool = {}, pooled = {}, taken = {}, names = {} }
  local sizes = {}
  self.nominees = {}
  for i, values in ipairs(space.parameters) do
    sizes[i] = #values
  end
  self.process, self.walk = Process.new(space.parameters), self.random:walk(space.places and { #space.places } or sizes)
  if space.places then
    local walk = self.walk
    self.walk = function()
      local index = walk()
      return index and space.places[index[1]]
    end
  end
  return setmetatable(self, Strategy)
end

---@private
---@param count integer
---@return Trial[] strangers random points that are not taken; none once there is no more
function Strategy:strangers(count)
  local found, seen, draws = {}, {}, 0
  ---@param trial Trial
  local function offer(trial)
    if not self.taken[trial.name] and not seen[trial.name] then
      found[#found + 1], seen[trial.name] = trial, true
    end
  end
  local pool, enough = self.pool, self.trials[1] and USUAL_DRAWS or FIRST_DRAWS
  while #found < count and draws < ((found[1] or pool[#self.trials + 1]) and enough or MAX_DRAWS) do
    local place = self.walk()
    local name = place and self.space.name_of(place)
    if not place then
      break
    elseif name and not self.pooled[name] then
      pool[#pool + 1], self.pooled[name] = { place = place, name = name }, true
      offer(pool[#pool])
    end
    draws = draws + 1
  end
  local start = self.random:up_to(#pool + 1)
  for i = 1, #pool do
    if #found < count then
      offer(pool[(start + i) % #pool + 1])
    end
  end
  return found
end

---@private
---@return Trial[] ranking the best first
function Strategy:ranking()
  local ranking, order = {}, {}
  for i, trial in ipairs(self.trials) do
    ranking[i], order[trial] = trial, i
  end
  table.sort(ranking, function(a, b)
    return (a.merit or 0) > (b.merit or 0) or (a.merit or 0) == (b.merit or 0) and order[a] < order[b]
  end)
  return ranking
end

---The best half of `count` trials, and an even sample of the others.
---@param ranking Trial[]
---@param count integer
---@return integer[][] places
---@return number[] scores with a mean of 0
local function observations(ranking, count)
  local places, scores, mean = {}, {}, 0
  count = math.min(count, #ranking)
  local half = math.floor(count / 2)
  for i = 1, count do
    local rank = i <= half and i or half + math.floor((i - half) * (#ranking - half) / (count - half))
    local share = (ranking[rank].merit or 0) / ranking[1].merit
    scores[i] = share - BY_RANK * math.log((rank + RANK_OFFSET) / #ranking)
    places[i], mean = ranking[rank].place, mean + scores[i] / count
  end
  for i = 1, count do
    scores[i] = scores[i] - mean
  end
  return places, scores
end

---@param place integer[]
---@param parameter integer
---@param value integer
---@return integer[]
local function changed(place, parameter, value)
  local copy = table.move(place, 1, #place, 1, {})
  copy[parameter] = value
  return copy
end

---Offers the places that differ from one in a single parameter.
---@private
---@param place integer[]
---@param offer fun(place: integer[])
function Strategy:neighbours(place, offer)
  for parameter, values in ipairs(self.space.parameters) do
    for i = 1, math.min(#values, MAX_NEIGHBOURS) do
      local value = i
      if #values > MAX_NEIGHBOURS then
        local reach = math.ceil((#values) ^ (i / MAX_NEIGHBOURS))
        value = place[parameter] + self.random:up_to(2 * reach + 1) - reach - 1
      end
      if values[value] then
        offer(changed(place, parameter, value))
      end
    end
  end
end

---@private
---@param ranking Trial[]
---@param count integer
---@return Trial[]
function Strategy:most_promising(ranking, count)
  local process, random, parameters = self.process, self.random, self.space.parameters
  process:learn(observations(ranking, MAX_LEARNT))
  local places, scores = observations(ranking, MAX_FITTED)
  process:fit(places, scores)

  local beliefs, names, seen, climbed = {}, {}, {}, {}
  ---@param place integer[]
  local function offer(place)
    local key = table.concat(place, " ")
    if self.names[key] == nil then
      self.names[key] = self.space.name_of(place) or false
    end
    local name = self.names[key]
    if name and not self.taken[name] and not seen[name] then
      local belief = process:belief(place)
      beliefs[#beliefs + 1], names[belief], seen[name] = belief, name, true
    end
  end
  ---@param passed_over table<Belief, boolean>
  ---@return integer?
  local function leader(passed_over)
    local best, most = nil, -1
    for i, belief in ipairs(beliefs) do
      local gain = not passed_over[belief] and process:improvement(belief, scores[1]) or -1
      if gain > most then
        best, most = i, gain
      end
    end
    return best
  end

  for i = 1, math.min(PARENTS, #ranking) do
    self:neighbours(ranking[i].place, offer)
  end
  for _ = 1, MUTANTS do
    local place = ranking[random:up_to(math.min(2 * PARENTS, #ranking))].place
    for _ = 1, 1 + random:up_to(2) do
      local parameter = random:up_to(#parameters)
      place = changed(place, parameter, random:up_to(#parameters[parameter]))
    end
    offer(place)
  end
  for _, stranger in ipairs(self:strangers(math.max(STRANGERS, count))) do
    offer(stranger.place)
  end
  for _ = 1, CLIMB do
    local belief = beliefs[leader(climbed)]
    if belief then
      climbed[belief] = true
      self:neighbours(belief.place, offer)
    end
  end

  local chosen = {}
  while #chosen < count and beliefs[1] do
    local belief = table.remove(beliefs, leader({}))
    chosen[#chosen + 1] = { place = belief.place, name = names[belief] }
    -- Taking the forecast for a result turns the round's other points away from this one.
    process:observe(belief, math.min(belief.mean, scores[1]))
    for _, other in ipairs(beliefs) do
      process:update(other)
    end
  end
  return chosen
end

---The next round. Each trial of the earlier ones must have been given its merit.
---@param budget integer the most trials in all
---@return Trial[] round empty when the search is over
function Strategy:next_round(budget)
  local done, ranking = #self.trials, self:ranking()
  local size = done == 0 and FIRST_ROUND or math.max(LEAST_ROUND, math.floor(done * ROUND_SHARE))
  local count = math.min(size, budget - done)
  self.nominees = {}
  if count <= 0 then
    return {}
  end
  local has_lead = ranking[1] and (ranking[1].merit or 0) > 0 and self.space.parameters[1]
  local wanted = done + count < budget and count + size or count
  local likely = has_lead and self:most_promising(ranking, wanted) or self:strangers(wanted)
  local round = table.move(likely, 1, count, 1, {})
  self.nominees = table.move(likely, count + 1, #likely, 1, {})
  for _, trial in ipairs(round) do
    self.trials[#self.trials + 1], self.taken[trial.name] = trial, true
  end
  return round
end

---A whole search whose results are known.
---@param space Space
---@param seed string
---@param budget integer
---@param merits table<string, number> by name
---@return Trial[]
function Strategy.replay(space, seed, budget, merits)
  local self = Strategy.new(space, seed)
  repeat
    local round = self:next_round(budget)
    for _, trial in ipairs(round) do
      trial.merit = merits[trial.name]
    end
  until not round[1]
  return self.trials
end

return Strategy
