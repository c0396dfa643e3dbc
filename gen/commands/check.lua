-- Checks the matrix, and writes nothing.

local plan = require("farm.plan")
local targets = require("farm.targets")

return function()
  plan.cases(targets.bare())
end
