-- The keys of rows: all that a point's result depends on.

local hash = require("core.hash")
local lists = require("core.lists")
local settings = require("core.settings")

local NONE = {}

local keys = {}

---@param device Device
---@return string device_key
---@return string tool_key a suffix, empty in an ordinary run
local function context_keys(device)
  local tool = settings.get("RUN_UNDER")
  local tool_key = (tool and hash(tool):sub(1, 8) or "") .. (settings.flag("ENERGY") and "e" or "")
  return hash(device.name, device.model, device.driver), tool_key
end

---@param job Job that is not skipped
---@return string
local function fingerprint_of(job)
  local fingerprint = job.family.fingerprint and job.family.fingerprint(job.point, job.backend) or ""
  for _, name in ipairs(job.helpers and lists.sorted_keys(job.helpers) or NONE) do
    fingerprint = fingerprint .. job.helpers[name].key
  end
  return fingerprint
end

---The keys hold until the next build, which may learn that a binary reads other files.
---@param jobs Job[]
---@param device Device
function keys.assign(jobs, device)
  local device_key, tool_key = context_keys(device)
  for _, job in ipairs(jobs) do
    if job.skip then
      job.key = hash(job.module.request, device_key, job.tuple, job.skip)
    else
      job.key = hash(job.module.key, job.runner.key, device_key, job.tuple, fingerprint_of(job)) .. tool_key
    end
  end
end

---One key that changes whenever any job's would. It is much quicker to make than theirs, since it covers
---only what each job does not share with the one before.
---@param jobs Job[]
---@param device Device
---@return string
function keys.of_all(jobs, device)
  local words, last = { context_keys(device) }, nil
  for _, job in ipairs(jobs) do
    if not last or job.module ~= last.module or job.runner ~= last.runner or job.family ~= last.family then
      words[#words + 1] = table.concat({ job.module.request, job.module.key, job.runner.key, job.tuple }, " ")
    else
      local axes, point, before = job.family.axes, job.point, last.point
      for i = 1, #axes do
        local name = axes[i].name
        if point[name] ~= before[name] then
          words[#words + 1] = name .. "=" .. tostring(point[name])
        end
      end
    end
    words[#words + 1], last = job.skip and "skip " .. job.skip or "run " .. fingerprint_of(job), job
  end
  return hash(table.concat(words, "\0"))
end

---@param target Target with a toolchain and a device
---@return string key of the tools and flags that all its points share
function keys.of_setup(target)
  local toolchain = assert(target.toolchain)
  local words = { toolchain.version, toolchain:kernel_flags(target.arch), assert(target.device).driver }
  for _, name in ipairs({ "CC", "CFLAGS", "LDFLAGS", "RUN_UNDER" }) do
    words[#words + 1] = settings.get(name) or ""
  end
  return hash(table.unpack(words))
end

return keys
