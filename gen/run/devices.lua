-- Finds the devices, and picks those that DEVICES names.

local fail = require("core.fail")
local settings = require("core.settings")
local shell = require("core.shell")

---@class Device
---@field index integer among the visible devices
---@field name string the model, or GPU_NAME
---@field model string
---@field id string unique within the host
---@field arch string
---@field driver string
---@field wave_size integer
---@field probe string the path of the program that found it

---The runtimes act on these themselves, so the probe and the runners see the same devices.
local VISIBILITY = { "CUDA_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES" }

---One of the probe's, among whatever RUN_UNDER prints.
local LINE = "(%d+)" .. ("\t([^\t\n]*)"):rep(4) .. "\t(%d+)"

local devices = {}

---@return string
local function visibility()
  local words = ""
  for _, name in ipairs(VISIBILITY) do
    words = words .. (os.getenv(name) and (" with %s=%s"):format(name, os.getenv(name)) or "")
  end
  return words .. (settings.get("RUN_UNDER") and " under " .. settings.get("RUN_UNDER") or "")
end

---The probe starts as a runner does, since RUN_UNDER may be what gives it a device or its libraries.
---@param probe string its path
---@return string command
function devices.probe_command(probe)
  local command = "cd %s && timeout --foreground 120 %s %s </dev/null"
  return command:format(shell.quote(settings.work), settings.get("RUN_UNDER") or "", shell.quote(probe))
end

---@param probe string the path of runners/probe, built
---@param platform string
---@param output? string what it printed elsewhere; by default it runs here
---@return Device[] visible at least one
function devices.visible(probe, platform, output)
  output = output or shell.capture(devices.probe_command(probe))
  local found = {}
  for index, model, id, arch, driver, wave_size in output:gmatch(LINE) do
    local device = { index = tonumber(index), model = model, id = id, arch = arch, driver = driver, probe = probe }
    device.name, device.wave_size = settings.get("GPU_NAME") or model, tonumber(wave_size)
    found[#found + 1] = device
  end
  if #found == 0 then
    local cause = output:match("@reason=([^\n]*)") or output ~= "" and output or "none was found"
    local advice = "PLATFORM=cpu runs without a GPU, and `make build ARCH=...` compiles without one"
    fail.with("no %s device can be used%s (%s); %s", platform, visibility(), cause, advice)
  end
  return found
end

---@param visible Device[]
---@return Device[] chosen by default the first
function devices.chosen(visible)
  local wanted, chosen, taken = settings.get("DEVICES") or "0", {}, {}
  if wanted == "all" then
    return visible
  elseif not wanted:find("^[, ]*%d[%d, ]*$") then
    fail.with("DEVICES=%s is neither `all` nor a list such as 0,2", wanted)
  end
  for number in wanted:gmatch("%d+") do
    local device = visible[tonumber(number) + 1]
    if not device then
      fail.with("DEVICES=%s, but the visible devices are 0 to %d%s", wanted, #visible - 1, visibility())
    end
    chosen[#chosen + 1], taken[device] = not taken[device] and device or nil, true
  end
  return chosen
end

---@param a Device
---@param b Device
---@return boolean alike whether a row from one stands for the other
function devices.alike(a, b)
  return a.model == b.model and a.arch == b.arch and a.driver == b.driver
end

---@param list Device[]
---@return Device[][] groups
function devices.by_model(list)
  local groups = {}
  for _, device in ipairs(list) do
    local place = 1
    while groups[place] and not devices.alike(groups[place][1], device) do
      place = place + 1
    end
    groups[place] = groups[place] or {}
    table.insert(groups[place], device)
  end
  if #groups > 1 and settings.get("GPU_NAME") then
    local message = "GPU_NAME would give %s and %s one name; pick one model with DEVICES"
    fail.with(message, groups[1][1].model, groups[2][1].model)
  end
  return groups
end

return devices
