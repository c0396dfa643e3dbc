-- How many compiles may run at once.

local fs = require("core.fs")
local settings = require("core.settings")
local shell = require("core.shell")

local KIB_PER_COMPILE = 1024 * 1024

local slots = {}

---@return integer
local function job_limit()
  local free_kib = tonumber((fs.read("/proc/meminfo") or ""):match("MemAvailable:%s*(%d+)")) or math.huge
  local container_bytes = tonumber(fs.read("/sys/fs/cgroup/memory.max") or "") or math.huge
  local by_memory = math.min(free_kib, container_bytes / 1024) / KIB_PER_COMPILE
  return math.max(1, math.floor(math.min(shell.cores(), by_memory)))
end

---@type integer?, string
local count, option

local function look()
  local options = (" " .. (settings.get("MAKEFLAGS") or "") .. " "):gsub(" %-%- .*", " ")
  local own = settings.count("JOBS") or options:find(" %-j ") and job_limit()
  count, option = own or tonumber(options:match(" %-j(%d+) ")) or 1, own and " -j" .. own or ""
end

---@return integer
function slots.count()
  if not count then
    look()
  end
  return assert(count)
end

---Make's -j is inherited, except that a bare one is bounded by cores and memory.
---@return string
function slots.make_option()
  slots.count()
  return option
end

return slots
