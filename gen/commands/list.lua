-- make list

local plan = require("farm.plan")
local targets = require("farm.targets")
local text = require("core.text")

return function()
  local models = targets.to_measure()
  for _, target in ipairs(models) do
    local jobs = plan.jobs(plan.cases(target), target)
    plan.assign_keys(jobs, target.device)
    plan.look_up(jobs)
    local pending = plan.pending(jobs)
    for _, job in ipairs(jobs) do
      print(("%-12s %s %s"):format(job.next_run and "to do" or job.stored.status, job.family.name, job.tuple))
    end
    local left = text.duration(plan.seconds(pending) / #target.devices)
    local line = ("%s, %d done, about %s of measuring left"):format(text.count(#jobs, "point"), #jobs - #pending, left)
    print(#models > 1 and line .. " on " .. target.device.name or line)
  end
end
