-- make command

local fail = require("core.fail")
local lists = require("core.lists")
local plan = require("run.plan")
local runner = require("run.runner")
local selection = require("run.selection")
local settings = require("core.settings")
local shell = require("core.shell")
local targets = require("run.targets")

---@param cases Case[] two or more
---@return string words that would pick the first of them
local function narrower(cases)
  local first, words = cases[1], {}
  for _, axis in ipairs(first.family.axes) do
    local value, differs = first.point[axis.name], false
    for _, case in ipairs(cases) do
      differs = differs or case.point[axis.name] ~= value
    end
    if differs and value then
      words[#words + 1] = axis.name .. "=" .. value
    end
  end
  return table.concat(words, " ")
end

return function()
  local target = targets.to_measure()[1]
  local cases = selection.chosen(target)
  if #cases > 1 then
    fail.with("this matches %d points; pick one by adding to ONLY, such as '%s'", #cases, narrower(cases))
  end
  local job = plan.jobs(cases, target)[1]
  if job.skip then
    fail.with("this point is skipped: %s", job.skip)
  elseif not plan.build({ job }) then
    fail.with("this point does not build")
  end
  -- No time limit, since a profiler can make a point a hundred times slower.
  local folder = settings.work .. "/"
  print(shell.join(lists.concat({ folder .. job.runner.path }, runner.words(job, target, folder, 0))))
end
