-- Splits jobs into shards, and passes a shard to a Slurm task in build/shards/.

local fail = require("core.fail")
local families = require("matrix.families")
local keys = require("run.keys")
local lists = require("core.lists")
local owned = require("core.owned")
local settings = require("core.settings")
local shell = require("core.shell")

local PLAIN_FIELDS = {
  "point", "tuple", "key", "inputs", "arguments", "cells", "seconds", "stored", "next_run", "last_run",
  "is_searched",
}

local shards = {}

shards.FOLDER = "build/shards"

---@param target Target
---@return Shard whole without jobs
function shards.new(target)
  local toolchain = assert(target.toolchain)
  return {
    target = { platform = target.platform, arch = target.arch, wave_size = target.wave_size, device = target.device },
    setup = {
      platform = target.platform,
      arch = target.arch,
      wave_size = tostring(target.wave_size),
      compiler = toolchain.version,
      flags = toolchain:kernel_flags(target.arch),
      setup = keys.of_setup(target),
      commit = settings.get("WAVEMILL_COMMIT") or shell.capture("sh setup/revision.sh"),
    },
    jobs = {},
  }
end

---@param whole Shard
---@param device Device
---@param jobs? Job[]
---@return Shard
function shards.on(whole, device, jobs)
  local all = whole.target
  local target = { platform = all.platform, arch = all.arch, wave_size = all.wave_size, device = device }
  return { target = target, setup = whole.setup, jobs = jobs or {} }
end

---Deals the jobs out, each to the shard with the least work so far.
---@param whole Shard
---@param devices Device[] one for each shard
---@return Shard[] parts those that got any
function shards.split(whole, devices)
  local parts, loads = {}, {}
  for i = 1, math.min(#devices, #whole.jobs) do
    parts[i], loads[i] = shards.on(whole, devices[i]), 0
  end
  for _, job in ipairs(whole.jobs) do
    local least = 1
    for i = 2, #parts do
      least = loads[i] < loads[least] and i or least
    end
    table.insert(parts[least].jobs, job)
    loads[least] = loads[least] + 1e-3 + job.seconds
  end
  return parts
end

---@param value any
---@return string
local function literal(value)
  if type(value) ~= "table" then
    return ("%q"):format(value)
  end
  local fields = {}
  for key, inner in pairs(value) do
    fields[#fields + 1] = ("[%q]=%s"):format(key, literal(inner))
  end
  return "{" .. table.concat(fields, ",") .. "}"
end

---@param list Shard[]
function shards.save(list)
  owned.remove_under(shards.FOLDER)
  for number, shard in ipairs(list) do
    local jobs = {}
    for i, job in ipairs(shard.jobs) do
      local plain = { family = { name = job.family.name }, backend = { name = job.backend.name } }
      for _, field in ipairs(PLAIN_FIELDS) do
        plain[field] = job[field]
      end
      plain.module, plain.runner = { path = job.module.path, stamp = job.module.stamp }, { path = job.runner.path }
      plain.source = { path = job.source.path, template_key = job.source.template_key }
      plain.helpers = {}
      for name, helper in pairs(job.helpers or {}) do
        plain.helpers[name] = { path = helper.path }
      end
      jobs[i] = literal(plain)
    end
    local content = "return {target=%s,setup=%s,jobs={\n%s}}\n"
    content = content:format(literal(shard.target), literal(shard.setup), table.concat(jobs, ",\n"))
    owned.write(("%s/%d.lua"):format(shards.FOLDER, number), content)
  end
end

---@param number string
---@return Shard
function shards.load(number)
  local shard = assert(loadfile(("%s/%s/%s.lua"):format(settings.work, shards.FOLDER, number), "t", {}))()
  local by_name = {}
  for _, family in ipairs(families.all()) do
    by_name[family.name] = family
  end
  for _, job in ipairs(shard.jobs) do
    job.family = by_name[job.family.name]
    job.backend = families.backend(job.family, job.backend.name)
      or fail.with("the template of %s has gone since this run began", job.backend.name)
  end
  return shard
end

---The command that measures a saved shard, less the shard's number. It needs nothing of ours in its
---environment.
---@return string
function shards.command()
  local words = { "env", "-C", settings.root, "WORK=" .. settings.work, "WAVEMILL_CWD=" .. settings.cwd }
  local lua = settings.get("LUA") or arg[-1]
  return shell.join(lists.concat(words, { lua, "gen/main.lua", "shard" }))
end

return shards
