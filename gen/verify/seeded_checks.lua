-- Makes the checks that a family's verify.lua lists.

local fail = require("core.fail")
local lists = require("core.lists")
local settings = require("core.settings")
local spelling = require("core.spelling")

local MEMORIES = { "sc", "card", "strict", "weak" }

local checks = {}

---@param case Case
---@param suite string
---@param seconds number
---@param more table<string, Value> for the runner
---@return Check
function checks.of(case, suite, seconds, more)
  local check = { family = case.family, backend = case.backend, point = case.point, tuple = case.tuple }
  more.suite, check.suite, check.settings, check.seconds = suite, suite, more, seconds
  return check --[[@as Check]]
end

---Deals seeds 1 to `count` out over the cases. A seed always lands on the same case, so that SEED=
---alone replays it.
---@param cases Case[]
---@param suite string
---@param count integer
---@param seconds number for one seed
---@return Check[]
function checks.seeded(cases, suite, count, seconds)
  local list, only = {}, settings.count("SEED")
  local memory = settings.get("MEMORY")
  if memory and not lists.contains(MEMORIES, memory) then
    fail.with("unknown MEMORY=%s; %s", memory, spelling.suggest(memory, MEMORIES))
  end
  for i, case in ipairs(cases) do
    local share = only and ((only - i) % #cases == 0 and 1 or 0) or (count - i) // #cases + 1
    if share > 0 then
      local more = { first_seed = only or i, seed_step = #cases, seeds = share, memory = memory }
      list[#list + 1] = checks.of(case, suite, share * seconds, more)
    end
  end
  return list
end

return checks
