-- The schedule of a search. Each round's points are nominated a round early, so a host with cores to spare
-- compiles them while the round before is compiled and measured. The choices follow from the seed, the hints and the
-- results alone, so stored results replay them, and a larger budget goes on from where a smaller one ended.

local grid = require("search.grid")
local lists = require("core.lists")
local Model = require("search.model")
local Random = require("search.random")

---A grid of parameters, of which only some places may be points.
---@class Space
---@field names string[] of the parameters
---@field parameters any[][] the values of each, with the numbers in ascending order
---@field name_of fun(place: integer[]): string? equal for places that are one point; nil for no point
---@field places? integer[][] all that are points, where they are known

---@class Trial
---@field place integer[] an index into each parameter's values
---@field name string
---@field merit? number positive, and higher for a better point; nil if the point failed
---@field informed_by? integer how many trials had their merits when it was nominated

---@class Strategy
---@field trials Trial[] in the order of trying
---@field nominees Trial[] the next round, the most promising first
---@field private space Space
---@field private model Model
local Strategy = {}
Strategy.__index = Strategy

Strategy.FIRST_ROUND = 8
---How many points a round and its nominees have together. With 17, 50 points wait for three compiles in a row; each
---more costs accuracy, since it is chosen without the others' results. A long search can afford a share of its trials.
local LEAST_WINDOW, WINDOW_SHARE, MAX_WINDOW = 17, 1 / 4, 64

---@param space Space
---@param seed string
---@return Strategy
function Strategy.new(space, seed)
  local self = { space = space, model = Model.new(space, Random.new(seed)), trials = {}, nominees = {} }
  return setmetatable(self, Strategy)
end

---Has the first round begin with these places, as far as they are points.
---@param places integer[][]
function Strategy:hint(places)
  local seen = {}
  for _, place in ipairs(places) do
    local name = grid.holds(self.space.parameters, place) and self.space.name_of(place)
    if name and not seen[name] and #self.nominees < Strategy.FIRST_ROUND then
      self.nominees[#self.nominees + 1], seen[name] = { place = place, name = name, informed_by = 0 }, true
    end
  end
end

---The next round. Each trial of the earlier ones must have been given its merit.
---@param budget integer the most trials in all
---@return Trial[] round empty when the search is over
function Strategy:next_round(budget)
  local done, queue = #self.trials, self.nominees
  local size = done > 0 and queue[1] and #queue or Strategy.FIRST_ROUND
  local window = math.min(math.max(LEAST_WINDOW, math.floor(done * WINDOW_SHARE)), MAX_WINDOW)
  local count = math.min(window, budget - done) - #queue
  if count > 0 then
    local chosen = self.model:choose(self.trials, queue, count)
    for _, trial in ipairs(chosen) do
      trial.informed_by = done
    end
    queue = lists.concat(queue, chosen)
  end
  local last = math.min(#queue, budget - done)
  local round = table.move(queue, 1, math.min(size, last), 1, {})
  self.nominees = table.move(queue, #round + 1, last, 1, {})
  table.move(round, 1, #round, done + 1, self.trials)
  return round
end

---A whole search whose results are known.
---@param space Space
---@param seed string
---@param budget integer
---@param merits table<string, number> by name
---@param hints? integer[][]
---@return Trial[] trials
---@return Trial[][] rounds the same, by round
function Strategy.replay(space, seed, budget, merits, hints)
  local self, rounds = Strategy.new(space, seed), {}
  self:hint(hints or {})
  local round = self:next_round(budget)
  while round[1] do
    for _, trial in ipairs(round) do
      trial.merit = merits[trial.name]
    end
    rounds[#rounds + 1], round = round, self:next_round(budget)
  end
  return self.trials, rounds
end

return Strategy
