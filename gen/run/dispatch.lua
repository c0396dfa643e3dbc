-- Has shards measured, here, side by side on several devices, or through Slurm, and shows progress.

local backlog = require("run.backlog")
local measure = require("run.measure")
local Progress = require("core.progress")
local results = require("store.results")
local shards = require("run.shards")
local shell = require("core.shell")
local slurm = require("run.slurm")

local dispatch = {}

---What a process that measures says of each row: one line, which `listener` reads.
---@param shard Shard
---@param say fun(line: string)
function dispatch.measure(shard, say)
  measure.run(shard, function(job, row, runs)
    local point = job.family.name .. " " .. job.tuple
    local warning = results.is_failure(row.status) and ("%s: %s: %s"):format(row.status, point, row.reason) or ""
    say(("@done %d %f %s %s"):format(runs, job.seconds, job.source.path:match("([^/]*)%.cu?$"), warning))
  end)
end

---@param progress Progress
---@return fun(line: string)
local function listener(progress)
  return function(line)
    local runs, seconds, stem, warning = line:match("^@done (%d+) (%S+) (%S+) (.*)")
    if not runs or warning ~= "" then
      Progress.note(warning or line)
    end
    for _ = 1, tonumber(runs) or 0 do
      progress:step(tonumber(seconds) or 0, stem)
    end
  end
end

---@param list Shard[]
---@param on_line fun(line: string)
local function side_by_side(list, on_line)
  local commands = {}
  for number in ipairs(list) do
    commands[number] = ("%s %d >&3 2>&3"):format(shards.command(), number)
  end
  shards.save(list, false)
  -- A pipeline runs them at once; `&` would make them deaf to Ctrl-C.
  shell.stream("exec 3>&1; " .. table.concat(commands, " | "), on_line)
end

---@param list Shard[] with runnable jobs only
---@return integer missed how many runs gave no row, because their process or Slurm job ended early
function dispatch.all(list)
  local runs, seconds = 0, 0
  for _, shard in ipairs(list) do
    seconds = seconds + backlog.seconds(shard.jobs)
    for _, job in ipairs(shard.jobs) do
      runs = runs + job.last_run - job.next_run + 1
    end
  end
  local progress = Progress.new("measuring", runs, seconds, #list)
  if #list > 0 and slurm.options then
    shards.save(list, true)
    slurm.run_array(shards.command(), #list, shards.FOLDER, listener(progress))
  elseif #list > 1 then
    side_by_side(list, listener(progress))
  elseif list[1] then
    dispatch.measure(list[1], listener(progress))
  end
  return runs - progress.done
end

return dispatch
