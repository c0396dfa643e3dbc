-- What the points are built for and run on.

local builder = require("farm.builder")
local fail = require("core.fail")
local platforms = require("farm.platforms")
local settings = require("core.settings")
local shell = require("core.shell")
local Toolchain = require("farm.toolchain")

---@class Device
---@field index integer
---@field name string the model, or GPU_NAME
---@field model string
---@field id string unique within the host
---@field arch string
---@field driver string
---@field wave_size integer

---@class Target
---@field platform string
---@field arch? string
---@field wave_size? integer
---@field toolchain? Toolchain
---@field device? Device

local targets = {}

---Only the platform; finding it writes nothing and needs no compiler.
---@return Target
function targets.bare()
  return { platform = platforms.choose() }
end

---@param toolchain Toolchain
---@return Device[]
function targets.devices(toolchain)
  local probe = toolchain:program("probe", { "runners/probe/probe.c", "runners/common/point.c" })
  if not builder.build({ probe }, true) then
    fail.with("cannot build for PLATFORM=%s; see `make doctor`", toolchain.platform)
  end
  local output = shell.capture("timeout --foreground 120 " .. shell.quote(settings.work .. "/" .. probe.path))
  local devices = {}
  for index, model, id, arch, driver, wave_size in output:gmatch("(%d+)\t(.-)\t(.-)\t(.-)\t(.-)\t(%d+)") do
    devices[#devices + 1] = {
      index = tonumber(index),
      name = settings.get("GPU_NAME") or model,
      model = model,
      id = id,
      arch = arch,
      driver = driver,
      wave_size = tonumber(wave_size),
    }
  end
  if #devices == 0 then
    local cause = output:match("@reason=([^\n]*)") or output
    local advice = "PLATFORM=cpu runs without a GPU, and `make build ARCH=...` compiles without one"
    fail.with("no %s device can be used (%s); %s", toolchain.platform, cause, advice)
  end
  return devices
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

---The first visible device.
---@param extra_flags? string as for Toolchain.new
---@return Target
function targets.to_run(extra_flags)
  local toolchain = Toolchain.new(platforms.choose(), extra_flags)
  return targets.of_device(toolchain, targets.devices(toolchain)[1])
end

---The architecture that ARCH names, or else the first visible device.
---@return Target
function targets.to_build()
  local platform, arch = platforms.choose(), settings.get("ARCH")
  if platform == "cpu" or not arch then
    return targets.to_run()
  elseif not arch:find(platform == "amd" and "^gfx[%w:+-]+$" or "^sm_%w+$") then
    fail.with("ARCH=%s is no %s target; try %s", arch, platform, platform == "amd" and "gfx90a" or "sm_90")
  end
  return { platform = platform, arch = arch, toolchain = Toolchain.new(platform) }
end

return targets
