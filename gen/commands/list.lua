-- make list

local plan = require("farm.plan")
local targets = require("farm.targets")
local text = require("core.text")

return function()
  local target = targets.to_run()
  local jobs = plan.jobs(plan.cases(target), target)
  plan.look_up(jobs, target.device)
  for _, job in ipairs(jobs) do
    print(("%-12s %s %s"):format(job.stored and job.stored.status or "to do", job.family.name, job.tuple))
  end
  local pending = plan.pending(jobs)
  local left = text.duration(plan.seconds(pending, target))
  print(("%s, %d done, about %s of measuring left"):format(text.count(#jobs, "point"), #jobs - #pending, left))
end
