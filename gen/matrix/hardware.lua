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

return hardware
