-- Builds the first round of MATRIX for ARCH as a run does, with no device, and then the searches' nominees.
-- Prints a line for each point: `full`, or `draft` and the names of the files that the draft read.

package.path = "gen/?.lua;" .. package.path
require("matrix.families").maker = require("kernel.maker")
local builder = require("build.builder")
local plan = require("run.plan")
local searches = require("run.searches")
local selection = require("run.selection")
local stamps = require("store.stamps")
local supply = require("run.supply")
local targets = require("run.targets")
local tasks = require("core.tasks")

local target = targets.to_build()
local cases, list = selection.chosen(target)
local jobs = plan.jobs(cases, target)
for _, job in ipairs(jobs) do
  job.is_searched = list[1] ~= nil
end

local function say(job)
  local words = { job.draft and "draft" or "full" }
  for name in stamps.names(job.draft and job.draft.stamp:match("^%x+") or "") do
    words[#words + 1] = name:match("[^/]*$")
  end
  print(table.concat(words, " ") .. " ")
end

tasks.run(function()
  supply.run(jobs, say, true)
  repeat -- a run measures meanwhile
    tasks.wait(function()
      return builder.load() == 0
    end)
    tasks.yield()
  until builder.load() == 0
  tasks.yield()
  supply.run(searches.ahead(list, target), say, true)
end)
