-- What the points are built for and run on.

local builder = require("build.builder")
local devices = require("run.devices")
local fail = require("core.fail")
local platforms = require("build.platforms")
local settings = require("core.settings")
local slurm = require("run.slurm")
local Toolchain = require("build.toolchain")

local DEFAULT_SHARDS = 4
local MAX_SHARDS = 1000

local targets = {}

---Only the platform; finding it writes nothing and needs no compiler.
---@return Target
function targets.bare()
  return { platform = platforms.choose() }
end

---@param toolchain Toolchain
---@return Binary
function targets.probe(toolchain)
  return toolchain:program("probe", { "runners/probe/probe.c", "runners/common/point.c" })
end

---@param toolchain Toolchain
---@return string path
local function built_probe(toolchain)
  local probe = targets.probe(toolchain)
  if not builder.build({ probe }, { is_quiet = true }) then
    fail.with("cannot build for PLATFORM=%s; see `make doctor`", toolchain.platform)
  end
  return settings.work .. "/" .. probe.path
end

---@param toolchain Toolchain
---@return Device[] visible on this host
function targets.devices(toolchain)
  return devices.visible(built_probe(toolchain), toolchain.platform)
end

---@param toolchain Toolchain
---@param device Device
---@return Target
function targets.of_device(toolchain, device)
  return {
    platform = toolchain.platform,
    arch = toolchain.platform ~= "cpu" and settings.get("ARCH") or device.arch,
    wave_size = device.wave_size,
    toolchain = toolchain,
    device = device,
  }
end

---The first device of this host that DEVICES names.
---@param extra_flags? string as for Toolchain.new
---@return Target
function targets.to_run(extra_flags)
  local toolchain = Toolchain.new(platforms.choose(), extra_flags)
  return targets.of_device(toolchain, devices.chosen(targets.devices(toolchain))[1])
end

---@param toolchain Toolchain
---@return Device[] stand_ins the device that Slurm gives a job, once for each shard
local function slurm_devices(toolchain)
  local count, probe, stand_ins = settings.count("SHARDS") or DEFAULT_SHARDS, built_probe(toolchain), {}
  if settings.get("DEVICES") then
    fail.with("with SLURM, each shard takes the first device of its job; use SHARDS instead of DEVICES")
  elseif count > MAX_SHARDS then
    fail.with("SHARDS=%d is more than the limit of %d", count, MAX_SHARDS)
  end
  local device = devices.visible(probe, toolchain.platform, slurm.probe(probe))[1]
  for i = 1, count do
    stand_ins[i] = device
  end
  return stand_ins
end

---One target for each model that gets the matrix: those in DEVICES, or the one that SLURM gives.
---@return Target[]
function targets.to_measure()
  local toolchain, list = Toolchain.new(platforms.choose()), {}
  local all = slurm.options and slurm_devices(toolchain) or devices.chosen(targets.devices(toolchain))
  for i, group in ipairs(devices.by_model(all)) do
    list[i] = targets.of_device(toolchain, group[1])
    list[i].devices = group
  end
  return list
end

---The architecture that ARCH names, or else that of the first device to measure on.
---@return Target
function targets.to_build()
  local platform, arch = platforms.choose(), settings.get("ARCH")
  if platform == "cpu" or not arch then
    return targets.to_measure()[1]
  elseif not arch:find(platform == "amd" and "^gfx[%w:+-]+$" or "^sm_%w+$") then
    fail.with("ARCH=%s is not a target for %s; try %s", arch, platform, platform == "amd" and "gfx90a" or "sm_90")
  end
  return { platform = platform, arch = arch, toolchain = Toolchain.new(platform) }
end

return targets
