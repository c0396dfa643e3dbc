local Kernels = require("support.kernels")

describe("CUDA on cpu", function()
  it("takes shared memory, groups, copies and WMMA, computes as a GPU does, and ignores what is unused", function()
    local box = Kernels.new()
    assert(box:run("cp tests/races/files/language.c* " .. box.path).ok)
    box:must("-j2 matrix", [[return { kernel {
      name = "language", file = "language.cu", reference = "language.c", params = { TURNS = 4 },
      block = 64, grid = 2, shared = 256, time_limit_ms = 1, args = { output("i32", 128), input("i32", 64), i32(0) },
    } }]])
    local row = box:rows("language")[1]
    assert.same({ "reference", "races and bad accesses" }, { row.checked_against, row.checked_for })
  end)

  it("refuses an atomic that nvcc refuses, and a library that the kernel itself uses", function()
    local box = Kernels.new()
    box:write("lacks.cu", [[#include <cub/cub.cuh>
      __global__ void lacks(float *out) {
      #if WHAT == 1
        atomicMax(out, 1.0f);
      #else
        *out = cub::LaneId();
      #endif
      }]])
    box:make("-j2 matrix", [[return { kernel {
      name = "lacks", file = "lacks.cu", params = { WHAT = { 1, 2 } }, block = 1, grid = 1,
      args = { output("f32", 1) } } }]])
    local reasons = box:cells("lacks", "WHAT", "reason")
    assert.matches("lacks.cu:4:.*atomicMax", reasons["1"])
    assert.matches("lacks.cu:6:.*cub", reasons["2"])
  end)
end)
