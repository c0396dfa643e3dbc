-- Lets families check their rows after a round of measuring, and before anything is decided from them.

local backlog = require("run.backlog")

---@param jobs Job[] with their keys; each is given its stored row
---@param target Target
return function(jobs, target)
  local by_review, reviewed = {}, {}
  for _, job in ipairs(jobs) do
    local family = job.family
    if family.review then
      by_review[family.review] = by_review[family.review] or {}
      local own = by_review[family.review]
      own[family], reviewed[#reviewed + 1] = own[family] or {}, job
      table.insert(own[family], job)
    end
  end
  backlog.look_up(reviewed)
  for review, job_lists in pairs(by_review) do
    review(job_lists, target)
  end
end
