-- The platforms, and what a target's hardware and compiler offer.

---What the points are built for and run on.
---@class Target
---@field platform string
---@field arch? string
---@field wave_size? integer
---@field toolchain? Toolchain
---@field device? Device
---@field devices? Device[] those of its model that share the matrix, one for each shard

local hardware = {}

---Each platform's own header, which the others never read.
---@type table<string, string>
hardware.HEADERS = {
  amd = "templates/platform/amd.h",
  cpu = "templates/platform/cpu.h",
  nvidia = "templates/platform/nvidia.h",
}

---Whether kernels get WM_HAS_PAIR, 128-bit atomic loads and stores. An unknown NVIDIA target counts as recent.
---@param target Target
---@return boolean
function hardware.has_pair(target)
  local arch = tonumber((target.arch or ""):match("^sm_(%d+)"))
  local major, minor = (target.toolchain and target.toolchain.version or ""):match("^nvcc (%d+).(%d+)")
  local too_old = arch and arch < 70 or major and major * 100 + minor < 1203
  return target.platform ~= "amd" and not too_old
end

return hardware
