-- Runs commands as a Slurm job array, with the sbatch options in SLURM.

local devices = require("run.devices")
local fail = require("core.fail")
local fs = require("core.fs")
local hash = require("core.hash")
local owned = require("core.owned")
local Progress = require("core.progress")
local settings = require("core.settings")
local shell = require("core.shell")

local slurm = {}

slurm.options = settings.get("SLURM")

local FOLDER = "build/slurm"
---Exists while jobs of this folder may be in the queue, and holds their name, then any clusters.
local MARKER_NAME = FOLDER .. "/job-name"
local MARKER = settings.work .. "/" .. MARKER_NAME

---The clusters that sbatch submits to. squeue and scancel look only at the local one unless they are told.
---@return string clusters split by commas; empty for the local one
local function clusters_asked_for()
  local clusters, follows = settings.get("SBATCH_CLUSTERS") or settings.get("SLURM_CLUSTERS") or "", false
  for word in shell.capture("printf '%s\\n' " .. (slurm.options or "")):gmatch("[^\n]+") do
    clusters = follows and word or word:match("^%-%-clusters?=(.*)") or word:match("^%-M(.+)") or clusters
    follows = word == "-M" or word:find("^%-%-clusters?$") ~= nil
  end
  return clusters
end

---@param name string
---@param clusters string
---@param submit string an sbatch command, or nothing
---@param on_look fun()
local function watch(name, clusters, submit, on_look)
  for _, program in ipairs({ "sbatch", "squeue", "scancel" }) do
    if not shell.exists(program) then
      fail.with("cannot find Slurm's `%s`%s", program, submit == "" and "; if no job is left, delete " .. MARKER or "")
    end
  end
  local script, waiting = settings.root .. "/runners/jobs/slurm-watch.sh", 0
  owned.write(MARKER_NAME, clusters == "" and name or name .. " " .. clusters)
  local status = shell.stream("exec " .. shell.join({ "sh", script, name, clusters }) .. " " .. submit, function(states)
    waiting = states:find("RUNNING") and 0 or states:find("PENDING") and waiting + 1 or waiting
    if waiting == 3 then
      Progress.note("waiting in Slurm's queue as " .. name)
    end
    on_look()
  end)
  if status == 2 then
    fail.with("squeue keeps failing; the jobs called %s may still run, and the next run waits for them", name)
  elseif status > 2 then
    fail.interrupted()
  end
  os.remove(MARKER)
  if status == 1 then
    fail.with("sbatch refused SLURM='%s'", slurm.options)
  end
end

---@param path string
---@param on_line fun(line: string)
---@return fun() read_on passes on the whole lines that the file has gained
local function follower(path, on_line)
  local offset = 0
  return function()
    local file = io.open(path, "rb")
    if file then
      file:seek("set", offset)
      for line in (file:read("a") or ""):gmatch("([^\n]*)\n") do
        offset = offset + #line + 1
        on_line(line)
      end
      file:close()
    end
  end
end

---Runs `command N` for N from 1 to `count`, and waits for them all.
---@param command string
---@param count integer
---@param place string a folder in WORK, which gets the script and a log for each
---@param on_line fun(line: string) gets what they print
function slurm.run_array(command, count, place, on_line)
  local followers, folder = {}, settings.work .. "/" .. place
  for number = 1, count do
    owned.check(("%s/%d.log"):format(place, number))
  end
  owned.write(place .. "/job.sh", ('#!/bin/sh\nexec %s "$SLURM_ARRAY_TASK_ID"\n'):format(command))
  for number = 1, count do
    fs.write(("%s/%d.log"):format(folder, number), "")
    followers[number] = follower(("%s/%d.log"):format(folder, number), on_line)
  end
  local function read_on()
    for _, follow in ipairs(followers) do
      follow()
    end
  end
  local name = "wavemill-" .. hash(settings.work):sub(1, 8)
  local ours = { "--job-name=" .. name, "--array=1-" .. count, "--chdir=" .. folder, "--output=%a.log" }
  -- A requeued task would measure its finished points again.
  local fixed = shell.join(ours) .. " --open-mode=append --no-requeue " .. shell.quote(folder .. "/job.sh")
  watch(name, clusters_asked_for(), table.concat({ "sbatch --export=ALL", slurm.options, fixed }, " "), read_on)
  read_on()
end

---Waits for the jobs of a run that was killed, which still add rows to this folder.
function slurm.await_leftovers()
  local name, clusters = (owned.is_ours(MARKER_NAME) and fs.read(MARKER) or ""):match("^(%S+) ?(.*)")
  if name then
    Progress.note(("waiting for Slurm jobs called %s, if an earlier run left any; Ctrl-C cancels them"):format(name))
    watch(name, clusters, "", function() end)
  end
end

---@return string
local function probe_memo()
  local key = hash(slurm.options or "", clusters_asked_for(), settings.get("RUN_UNDER") or "")
  return settings.work .. "/" .. FOLDER .. "/devices-" .. key
end

---What the probe prints inside a job. It is remembered, so a run with nothing to do submits nothing.
---@param probe string its path
---@return string
function slurm.probe(probe)
  local memo = not settings.flag("FORCE") and fs.read(probe_memo())
  if memo and memo:sub(1, #probe) == probe then
    return memo:sub(#probe + 1)
  end
  Progress.note("asking Slurm which device its jobs get")
  local lines = {}
  slurm.run_array(shell.join({ "sh", "-c", devices.probe_command(probe) }), 1, FOLDER, function(line)
    lines[#lines + 1] = line
  end)
  local output = table.concat(lines, "\n")
  if output:find("%d\t") then
    fs.write(probe_memo(), probe .. "\n" .. output)
  end
  return output
end

---For when a job has met another device than the remembered one.
function slurm.forget_probe()
  os.remove(probe_memo())
end

return slurm
