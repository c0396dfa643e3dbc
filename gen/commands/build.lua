-- make build

local plan = require("farm.plan")
local targets = require("farm.targets")

---@return boolean
return function()
  local target = targets.to_build()
  return plan.build(plan.jobs(plan.cases(target), target))
end
