-- The examples that have a matrix. tests/compilers builds the worklist's programs, and tests/python runs Python's.

local Kernels = require("support.kernels")
local shell = require("core.shell")

-- Of the large spaces, a few points stand for the rest.
local ONLY = { transpose = "TILE=32 PAD=1", sum = "BLOCK=128 ITEMS=4", matmul = "TILE=32 PER=4 DEPTH=8" }
local BASELINES = { sum = "cub_sum", matmul = "cublas_matmul" }

describe("the example", function()
  for name in shell.capture("ls examples/*/matrix.lua"):gmatch("examples/(.-)/") do
    it(name .. " has a winner on cpu, where a library's baseline is skipped", function()
      local box, matrix = Kernels.new(), ("MATRIX=examples/%s/matrix.lua"):format(name)
      box:must(("-j2 matrix %s ONLY='%s'"):format(matrix, ONLY[name] or ""))
      assert.matches("checked for races and bad accesses.*\n%-D%u+=%d+", box:must("best"))
      if BASELINES[name] then
        box:must(("-j2 matrix %s ONLY=backend=%s"):format(matrix, BASELINES[name]))
        assert.same({ [""] = "ok", ["1"] = "skipped" }, box:cells(name, "baseline", "status"))
      end
    end)
  end
end)
