-- Lets families check their rows once all are measured, and before a winner is named.

local backlog = require("run.backlog")
local lists = require("core.lists")

---@param jobs Job[] with their keys; each is given its stored row
---@param target Target
---@param free_device fun()
---@return Job[] again those that must be measured again, before the review can go on
return function(jobs, target, free_device)
  local by_review, reviewed, again = {}, {}, {}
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
    again = lists.concat(again, review(job_lists, target, free_device))
  end
  return again
end
