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
---@field space BlockSpace
---@field elder? Search the last one before it that is akin to it
---@field has_begun? boolean it has chosen its first round
---@field is_over? boolean it has chosen all its points
---@field rated integer how many of its trials have been given their merits
---@field start? SearchStart how it began, where it has a device
---@field is_live? boolean this run measures its points, and does not only follow the stored rows
---@field clock? SearchClock of one with a `search_seconds`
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
  self.trials, self.made, self.rated = strategy.trials, {}, 0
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

---Whether what one of the two finds is likely to be good for the other: they differ only in their workloads.
---@param other Search
---@return boolean
function Search:is_akin(other)
  local mine, theirs = self.space, other.space
  return self.block.family == other.block.family and mine.fixed.backend == theirs.fixed.backend
    and table.concat(mine.names, " ") == table.concat(theirs.names, " ")
end

---@param places integer[][] to try first
function Search:hint(places)
  self.strategy:hint(places)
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
  self.has_begun = true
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
