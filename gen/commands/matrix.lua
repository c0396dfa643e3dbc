-- make matrix

local measure = require("farm.measure")
local plan = require("farm.plan")
local results = require("farm.results")
local sources = require("farm.sources")
local summary = require("farm.summary")
local targets = require("farm.targets")

---@return boolean
return function()
  local target = targets.to_run()
  local jobs = plan.jobs(plan.cases(target), target)
  plan.look_up(jobs, target.device)
  local pending = plan.pending(jobs)
  io.stderr:write(("%s (%s): %d of %d points to do\n"):format(target.device.name, target.platform, #pending, #jobs))

  -- Finished points keep their source on disk too, for the user to read.
  local written = {}
  for _, job in ipairs(jobs) do
    if job.stored and not job.skip and not written[job.source] then
      written[job.source] = true
      sources.write(job.source)
    end
  end
  plan.build(pending)
  measure.all(pending, target)
  return summary.print(jobs, results.write())
end
