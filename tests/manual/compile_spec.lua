-- The examples' kernels, compiled for cards that need not be here.

local Sandbox = require("support.sandbox")
local shell = require("core.shell")

-- Of the large spaces, one point of each block stands for the rest. A build also runs a Python reference, so
-- the size is the smallest.
local ONLY = {
  ["transpose/matrix.lua"] = { "TILE=32 ROWS=8 PAD=1" },
  ["sum/matrix.lua"] = { "BLOCK=128 ITEMS=4 n=1000", "backend=cub_sum n=1000" },
  ["matmul/matrix.lua"] = { "TILE=32 PER=4 DEPTH=8 n=100", "backend=cublas_matmul n=100" },
}

-- One folder for all, so that the runner is built once.
local box = Sandbox.new()

local function build(arch, matrix, only)
  local before = #box:list("build/modules")
  box:must(("-j2 build PLATFORM= ARCH=%s MATRIX=examples/%s ONLY='%s'"):format(arch, matrix, only))
  assert(#box:list("build/modules") > before, "nothing was compiled for " .. only)
end

describe("the example", function()
  for matrix in shell.capture("cd examples && ls */*.lua"):gmatch("%S+") do
    it(matrix .. " compiles for sm_90", function()
      for _, only in ipairs(ONLY[matrix] or { "" }) do
        build("sm_90", matrix, only)
      end
    end)
  end

  it("hip/matrix.lua compiles for gfx90a", function()
    build("gfx90a", "hip/matrix.lua", "BLOCK=64")
  end)
end)
