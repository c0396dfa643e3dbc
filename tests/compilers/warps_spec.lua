-- No AMD card runs these tests, so the cpu platform stands in for HIP's calls on waves of 64 lanes.

local fs = require("core.fs")
local Sandbox = require("support.sandbox")

local MATRIX = [[return { kernel { name = "warps", file = "warps.cu", reference = "zeros.c", block = 128, grid = 1,
  args = { inout("i32", 128, 7) }, time_limit_ms = 1 } }]]

describe("a CUDA file's warps on AMD", function()
  local function box_with_files()
    local box = Sandbox.new()
    box:write("warps.cu", fs.read("tests/compilers/warps.cu"))
    box:write("zeros.c", "void reference(int *wrong) { for (int i = 0; i < 128; i++) wrong[i] = 0; }\n")
    return box
  end

  it("are the halves of a wave of 64", function()
    local box = box_with_files()
    box:must("matrix WAVEMILL_WAVE_SIZE=64", MATRIX)
    assert.equal("ok", box:rows("warps")[1].status)
  end)

  it("compile, and a HIP file keeps the whole wave", function()
    local box = box_with_files()
    local build = "build PLATFORM=amd ARCH=gfx90a"
    box:must(build, MATRIX)
    box:write("warps.cu", [[
#include <hip/hip_runtime.h>
#ifdef warpSize
#error "the wave is not HIP's"
#endif
extern "C" __global__ void warps(int *out) { __syncwarp(); *out = __shfl(*out, warpSize - 1); }
]])
    box:must(build)
  end)
end)
