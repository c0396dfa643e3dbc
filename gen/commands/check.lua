-- Checks the matrix and the settings, and writes nothing.

local plan = require("farm.plan")
local settings = require("core.settings")
local targets = require("farm.targets")

return function()
  for _, name in ipairs({ "JOBS", "REPEAT", "SHARDS", "TIMEOUT" }) do
    settings.count(name)
  end
  for _, name in ipairs({ "FORCE", "RETRY", "TELEMETRY" }) do
    settings.flag(name)
  end
  plan.cases(targets.bare(), 1)
end
