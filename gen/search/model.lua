-- Says which points are most worth trying: Bayesian optimization, by the expected improvement.

local prior_of = require("search.prior")
local Process = require("search.process")
local Sampler = require("search.sampler")
local scores = require("search.scores")

---A point that may be chosen.
---@class Candidate: Belief
---@field name string
---@field is_climbed? boolean its neighbours are candidates too

---@class Model
---@field private space Space
---@field private sampler Sampler
---@field private process Process
---@field private prior? fun(place: integer[]): number
---@field private best? number the leader's score; nil until a point has passed
---@field private candidates Candidate[]
---@field private seen table<string, boolean> the names of those, and of the points that are taken
local Model = {}
Model.__index = Model

---The most trials that the model is fitted to, and that its weights are learnt from.
local MAX_FITTED, MAX_LEARNT = 128, 64
---Candidates are random points, the neighbours of the best trials, and mutations of the best.
local FIRST_STRANGERS, STRANGERS, NEIGHBOURED, MUTATED, MUTANTS = 300, 100, 4, 8, 40
---The neighbours of this many of the most promising candidates are added at once, and of one more for each choice.
local CLIMBS = 2
---What the model's deviations are multiplied by, with and without results, since it trusts itself too much.
local DOUBT, FIRST_DOUBT = 1.7, 2.3
---How many deviations below its forecast a point is taken to score while its result is out.
local PESSIMISM = 0.1

---@param space Space
---@param random Random
---@return Model
function Model.new(space, random)
  local self = { space = space, sampler = Sampler.new(space, random), process = Process.new(space.parameters) }
  return setmetatable(self, Model)
end

---@private
---@param ranking Trial[] whose first has a merit
---@param count integer
---@return integer[][] places
---@return number[] surprises
---@return number best the score of the first
function Model:observations(ranking, count)
  local places, values = scores.of(ranking, count)
  local surprises, level = {}, 0
  for _, place in ipairs(places) do
    level = level + self.prior(place) / #places
  end
  for i, place in ipairs(places) do
    surprises[i] = values[i] + level - self.prior(place)
  end
  return places, surprises, values[1] + level
end

---@private
---@param ranking Trial[]
function Model:fit(ranking)
  local process = self.process
  if ranking[1] and ranking[1].merit then
    local places, surprises = self:observations(ranking, MAX_LEARNT)
    process:learn(places, surprises)
    places, surprises, self.best = self:observations(ranking, MAX_FITTED)
    process:fit(places, surprises)
  else
    process:fit({}, {})
    self:assume(table.move(ranking, math.max(1, #ranking - MAX_FITTED + 1), #ranking, 1, {}))
  end
end

---Taking the forecast for a result turns the next choices away from this point.
---@private
---@param belief Belief
function Model:believe(belief)
  local forecast = math.min(belief.mean, self.best or math.huge)
  self.process:observe(belief, forecast - PESSIMISM * self.process:deviation(belief))
end

---@private
---@param trials Trial[] that have no score
function Model:assume(trials)
  for _, trial in ipairs(trials) do
    self:believe(self.process:belief(trial.place, self.prior(trial.place)))
  end
end

---@private
---@param place integer[]
---@param name? string|false
function Model:offer(place, name)
  name = name or self.sampler:name_of(place)
  if name and not self.seen[name] then
    local candidate = self.process:belief(place, self.prior(place)) --[[@as Candidate]]
    self.candidates[#self.candidates + 1], candidate.name, self.seen[name] = candidate, name, true
  end
end

---@private
---@param place integer[]
function Model:offer_neighbours(place)
  for _, neighbour in ipairs(self.sampler:neighbours(place)) do
    self:offer(neighbour)
  end
end

---@private
---@param is_for_climbing? boolean pass over those that are climbed
---@return integer? index of the most promising candidate
function Model:leader(is_for_climbing)
  local process, best, leader, most = self.process, self.best, nil, -math.huge
  for i, candidate in ipairs(self.candidates) do
    local deviation = process:deviation(candidate) * (best and DOUBT or FIRST_DOUBT)
    local promise = candidate.mean + deviation
    if best then
      -- A softplus, which is close to z Φ(z) + φ(z).
      promise = deviation * math.log(1 + math.exp(math.min(1.75 * (candidate.mean - best) / deviation, 500)))
    end
    if promise > most and not (is_for_climbing and candidate.is_climbed) then
      leader, most = i, promise
    end
  end
  return leader
end

---@private
---@param candidate? Candidate
function Model:climb(candidate)
  if candidate and not candidate.is_climbed then
    candidate.is_climbed = true
    self:offer_neighbours(candidate.place)
  end
end

---@private
---@param ranking Trial[]
---@param strangers Trial[]
function Model:gather(ranking, strangers)
  for _, stranger in ipairs(strangers) do
    self:offer(stranger.place, stranger.name)
  end
  if self.best then
    local parents = table.move(ranking, 1, math.min(MUTATED, #ranking), 1, {})
    for i = 1, math.min(NEIGHBOURED, #ranking) do
      self:offer_neighbours(ranking[i].place)
    end
    for _ = 1, MUTANTS do
      self:offer(self.sampler:mutant(parents))
    end
    for _ = 1, CLIMBS do
      self:climb(self.candidates[self:leader(true)])
    end
  end
end

---Asking for fewer gives the first of the same points.
---@param done Trial[] with their merits
---@param pending Trial[] chosen already, with no results yet
---@param count integer
---@return Trial[] chosen other points, the most promising first; fewer only if no more are found
function Model:choose(done, pending, count)
  local ranking, chosen = scores.ranking(done), {}
  self.candidates, self.seen = {}, {}
  for _, trials in ipairs({ done, pending }) do
    for _, trial in ipairs(trials) do
      self.seen[trial.name] = true
    end
  end
  local strangers = self.sampler:strangers(self.prior and STRANGERS or FIRST_STRANGERS, self.seen)
  self.prior = self.prior or prior_of(self.space, strangers)
  self:fit(ranking)
  self:assume(pending)
  self:gather(ranking, strangers)
  while #chosen < count and self.candidates[1] do
    self:climb(self.candidates[self:leader()])
    local candidate = table.remove(self.candidates, self:leader())
    chosen[#chosen + 1] = { place = candidate.place, name = candidate.name }
    self:believe(candidate)
    for _, other in ipairs(self.candidates) do
      self.process:update(other)
    end
  end
  return chosen
end

return Model
