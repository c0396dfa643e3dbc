-- make list

local plan = require("farm.plan")
local searches = require("farm.searches")
local targets = require("farm.targets")
local text = require("core.text")

return function()
  local models = targets.to_measure()
  for _, target in ipairs(models) do
    local cases, its_searches = plan.cases(target)
    local jobs = plan.jobs(cases, target)
    local unchosen = searches.retrace(its_searches, jobs, target)
    local pending = plan.pending(jobs)
    for _, job in ipairs(jobs) do
      print(("%-12s %s %s"):format(job.next_run and "to do" or job.stored.status, job.family.name, job.tuple))
    end
    local left = text.duration(plan.seconds(pending) / #target.devices)
    local line = ("%s, %d done, about %s of measuring left"):format(text.count(#jobs, "point"), #jobs - #pending, left)
    line = line .. (unchosen > 0 and (", and up to %d more for `search` to choose"):format(unchosen) or "")
    print(#models > 1 and line .. " on " .. target.device.name or line)
  end
end
