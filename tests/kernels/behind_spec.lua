local Kernels = require("support.kernels")

describe("a point that is far behind the leader", function()
  -- A launch of KIND 0 takes over 100 ms. The others are quick, and with RACY they race on a word of the scratch.
  local CODE = [[#include <time.h>
    __global__ void twice(float *y, const float *x, int *spare) {
      static timespec pause = { 0, 110000000 };
      if (KIND == 0 && threadIdx.x == 0) nanosleep(&pause, nullptr);
      if (KIND != 0 && RACY) *spare = threadIdx.x;
      y[threadIdx.x] = 2 * x[threadIdx.x];
    }]]
  local MATRIX = [[return { kernel {
    name = "twice", file = "twice.cu", reference = "twice.c", params = { KIND = { 0, 1, 2 }, RACY = %d },
    block = 2, grid = 1,
    args = { output("f32", 2), input("f32", 2), scratch("i32", 1) }, input_sets = { "positive" },
    cache = "warm", time_limit_ms = 1,
  } }]]

  local function measured(is_racy)
    local box = Kernels.new()
    box:write("twice.cu", CODE)
    box:write("twice.c", "void reference(float *y, float *x, int *s) { y[0] = 2 * x[0], y[1] = 2 * x[1]; }")
    -- This seed has the slow point measured last.
    box:make("-j2 matrix SEED=17", MATRIX:format(is_racy and 1 or 0))
    return box
  end

  it("is timed once and checked on the noise alone, as its row says", function()
    local box = measured(false)
    local slow = box:rows("twice")[1]
    assert.same({ "0", "ok", "far_behind", "noise", "1" },
      { slow.KIND, slow.status, slow.stopped, slow.input_sets, slow.samples })
    assert.equal("noise positive", box:cells("twice", "KIND", "input_sets")["1"])
    local alone = box:make("best ONLY=KIND=0 TO=-")
    assert.matches("not yet checked on all inputs", alone.out .. alone.err)
    assert.not_matches("#define KIND", alone.out)
  end)

  it("is measured in full before it wins, if those ahead of it turn out wrong", function()
    local box = measured(true)
    assert.same({ ["0"] = "ok", ["1"] = "wrong", ["2"] = "wrong" }, box:cells("twice", "KIND", "status"))
    assert.matches("stopped=far_behind", box:shell('cat "$box"/results/rows/twice/*.row'))
    local slow = box:rows("twice")[1]
    assert.same({ "noise positive", "" }, { slow.input_sets, slow.repeats })
    assert.matches("%-DKIND=0", box:must("best"))
  end)
end)
