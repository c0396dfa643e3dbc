-- The search of one block on one target, round by round.

local fail = require("core.fail")
local points = require("matrix.points")
local Random = require("search.random")
local settings = require("core.settings")
local space_of = require("search.space")
local Strategy = require("search.strategy")

local CHECKED_PLACES = 1000

---@class Search
---@field block Block
---@field name string says which it is, in rows and charts
---@field cases Case[] in the order of trying
---@field trials Trial[] one for each case
---@field is_over? boolean it has chosen all its points
---@field private space BlockSpace
---@field private strategy Strategy
---@field private known table<string, Case>
---@field private made table<string, Case> by tuple, the nominees' too
---@field private only? Filter
local Search = {}
Search.__index = Search

---@param block Block with a `search`
---@param target Target
---@param known table<string, Case> its family's cases by tuple, which searches share and add to
---@param only? Filter
---@return Search
function Search.new(block, target, known, only)
  local seed, space = settings.get("SEED") or "1", space_of(block, target, only)
  local strategy = Strategy.new(space, seed)
  local self = { block = block, space = space, strategy = strategy, known = known, cases = {}, only = only }
  self.name = ("%s line %d%s seed %s"):format(block.file:match("[^/]*$"), block.line, block.label or "", seed)
    :gsub("%c", " ")
  self.trials, self.made = strategy.trials, {}
  return setmetatable(self, Search)
end

---Runs the block's functions at some places, to show their mistakes early.
function Search:check()
  local sizes = {}
  for i, values in ipairs(self.space.parameters) do
    sizes[i] = #values
  end
  local walk = Random.new(""):walk(sizes)
  for _ = 1, CHECKED_PLACES do
    local place = walk()
    if not place or self.space.name_of(place) then
      break
    end
  end
end

---@private
---@param trial Trial
---@return Case
function Search:case_of(trial)
  self.made[trial.name] = self.made[trial.name] or self.space.case_of(trial.place)
  return self.made[trial.name]
end

---@return Case[] nominees those that the matrix does not have yet, the likeliest first
function Search:nominees()
  local cases = {}
  for _, trial in ipairs(self.is_over and {} or self.strategy.nominees) do
    if not self.known[trial.name] then
      cases[#cases + 1] = self:case_of(trial)
    end
  end
  return cases
end

---Chooses the next round. The trials so far must have their merits.
---@return Case[] new the round's cases that the matrix did not have yet
---@return boolean goes_on false if the search is over
function Search:next_round()
  local new, round = {}, self.strategy:next_round(assert(self.block.search))
  for _, trial in ipairs(round) do
    local case = self:case_of(trial)
    if self.known[trial.name] then
      points.check_twins(self.known[trial.name], case, self.block)
    else
      self.known[trial.name], new[#new + 1] = case, case
    end
    self.cases[#self.cases + 1] = self.known[trial.name]
  end
  if not self.cases[1] and not self.only then
    local cause = self.space.skipped and "all are skipped, as in: " .. self.space.skipped
      or "`where` rejects all that it looked at"
    fail.at(self.block.file, self.block.line, "the search finds no point to try: %s", cause)
  end
  return new, round[1] ~= nil
end

return Search
