-- make list

local backlog = require("run.backlog")
local plan = require("run.plan")
local searches = require("run.searches")
local selection = require("run.selection")
local targets = require("run.targets")
local text = require("core.text")

return function()
  local models = targets.to_measure()
  for _, target in ipairs(models) do
    local cases, its_searches = selection.chosen(target)
    local jobs = plan.jobs(cases, target)
    local unchosen = searches.retrace(its_searches, jobs, target)
    local pending = backlog.pending(jobs)
    for _, job in ipairs(jobs) do
      print(("%-12s %s %s"):format(job.next_run and "to do" or job.stored.status, job.family.name, job.tuple))
    end
    local left = text.duration(backlog.seconds(jobs) / #target.devices)
    local line = ("%s, %d done, about %s of measuring left"):format(text.count(#jobs, "point"), #jobs - #pending, left)
    line = line .. (unchosen > 0 and (", and up to %d more for `search` to choose"):format(unchosen) or "")
    print(#models > 1 and line .. " on " .. target.device.name or line)
  end
end
