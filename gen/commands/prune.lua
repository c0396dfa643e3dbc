-- make prune

local lists = require("core.lists")
local owned = require("core.owned")
local plan = require("run.plan")
local searches = require("run.searches")
local selection = require("run.selection")
local settings = require("core.settings")
local slurm = require("run.slurm")
local targets = require("run.targets")
local text = require("core.text")

---@param needed table<string, boolean> paths in WORK
---@param binary Binary
local function mark(needed, binary)
  needed[binary.path], needed[binary.path .. ".log"] = true, true
  for _, part in ipairs(binary.needs) do
    mark(needed, part)
  end
end

return function()
  slurm.await_leftovers()
  local needed, removed = {}, 0
  for _, target in ipairs(settings.get("ARCH") and { targets.to_build() } or targets.to_measure()) do
    mark(needed, targets.probe(target.toolchain))
    local cases, its_searches = selection.all(target)
    local jobs = plan.jobs(cases, target)
    if its_searches[1] and target.device then
      searches.retrace(its_searches, jobs, target)
    end
    for _, job in ipairs(jobs) do
      local for_review = job.family.review_binaries and job.family.review_binaries(job, target) or {}
      for _, binary in ipairs(lists.concat(plan.binaries(job), for_review)) do
        if not needed[binary.path] then
          mark(needed, binary)
        end
      end
    end
  end
  for _, folder in ipairs({ "build/modules", "build/objects", "build/programs" }) do
    removed = removed + owned.remove_under(folder, function(path)
      return needed[path]
    end)
  end
  print(("removed %s that the matrix does not need"):format(text.count(removed, "built file")))
end
