-- Checks points by the best means that each allows.

local checker = require("kernel.races.checker")
local sanitizer = require("kernel.races.sanitizer")

---@param jobs Job[]
---@param target Target
---@param seconds number
---@param rows table<Job, Row>
---@return table<Job, Finding>
return function(jobs, target, seconds, rows)
  local findings = checker.run(jobs, target, seconds, rows)
  for _, job in ipairs(jobs) do
    if findings[job].obstacle then
      findings[job] = sanitizer.run(job, target, seconds, findings[job].obstacle)
    end
  end
  return findings
end
