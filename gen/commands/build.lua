-- make build

local plan = require("run.plan")
local selection = require("run.selection")
local targets = require("run.targets")

---@return boolean
return function()
  local target = targets.to_build()
  return plan.build(plan.jobs(selection.chosen(target), target))
end
