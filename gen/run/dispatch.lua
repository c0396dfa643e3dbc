-- Has shards measured through Slurm, and shows the progress of any measuring.

local Bench = require("run.bench")
local Line = require("run.line")
local Progress = require("core.progress")
local results = require("store.results")
local shards = require("run.shards")
local slurm = require("run.slurm")
local tasks = require("core.tasks")

local dispatch = {}

---What is said of each row: one line, which dispatch.hear reads.
---@param job Job
---@param row Row
---@param runs integer
---@param news string?
---@return string
function dispatch.line_of(job, row, runs, news)
  local point = job.family.name .. " " .. job.tuple
  local warning = results.is_failure(row.status) and ("%s: %s: %s"):format(row.status, point, row.reason) or ""
  local what = news or job.source.path:match("([^/]*)%.cu?$")
  return ("@done %d %f %s\t%s"):format(runs, job.seconds, what:gsub("%c", " "), warning)
end

---@param progress Progress
---@param line string
function dispatch.hear(progress, line)
  local runs, seconds, what, warning = line:match("^@done (%d+) (%S+) ([^\t]*)\t(.*)")
  if not runs or warning ~= "" then
    Progress.note(warning or line)
  end
  for _ = 1, tonumber(runs) or 0 do
    progress:step(tonumber(seconds) or 0, what)
  end
end

---In a Slurm task.
---@param shard Shard
---@param say fun(line: string)
function dispatch.measure(shard, say)
  local line, bench = Line.new(shard.jobs, {}), Bench.new(shard)
  for _, job in ipairs(shard.jobs) do
    line:set_built(job)
  end
  tasks.run(function()
    bench:serve(line, {
      on_runs = function(...)
        say(dispatch.line_of(...))
      end,
    })
    bench:close()
  end)
end

---@param list Shard[] with runnable jobs only
---@param progress Progress
function dispatch.through_slurm(list, progress)
  shards.save(list)
  slurm.run_array(shards.command(), #list, shards.FOLDER, function(line)
    dispatch.hear(progress, line)
  end)
end

return dispatch
