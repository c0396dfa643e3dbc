-- make search

local fail = require("core.fail")
local read_space = require("import.space_file")
local settings = require("core.settings")
local Strategy = require("search.strategy")

local DEFAULT_BUDGET = 100

return function()
  local given = settings.get("REPLAY")
    or fail.with("name a measured space: make search REPLAY=space.csv; to search a device, put search = N in a block")
  local budget = settings.count("BUDGET") or DEFAULT_BUDGET
  local space = read_space(settings.resolve(given), given)
  print(space.header)
  for _, trial in ipairs(Strategy.replay(space, settings.get("SEED") or "1", budget, space.merits)) do
    print(space.lines[trial.name])
  end
end
