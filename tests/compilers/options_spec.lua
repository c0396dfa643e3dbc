-- Exported headers under the options that programs are built with. tests/gpu/checks/export_options.sh runs them.

local Sandbox = require("support.sandbox")
local targets = require("compilers.targets")

local NVCC, HIPCC = targets.all.sm_90.compiler, targets.all.gfx90a.compiler

local function exported(settings)
  local box = Sandbox.new()
  box:must(("export %s TO=%s/x.h"):format(settings, box.path))
  return box
end

describe("a debug build", function()
  local USES = {
    ["BACKEND=batchq NAME=q"] = [[
__global__ void get(q_fifo<int> fifo, int *item) { q_fifo_try_dequeue(fifo, item); }
int main() { q_fifo<int> fifo; return q_fifo_create(&fifo, 1024, 256); }]],
    ["FAMILY=histogram TYPE=f32 NAME=h"] = "int main() { return h_even(0, 0, 0, 1, 0, 1, 0); }",
  }

  -- The time to build follows the size of the code.
  for settings, use in pairs(USES) do
    it("stays small for " .. settings, function()
      local box = exported(settings)
      box:write("use.cu", '#include "x.h"\n' .. use .. "\n")
      box:shell(NVCC .. ' -G -rdc=true -ptx "$box"/use.cu -o "$box"/use.ptx')
      assert.is_true(#box:read("use.ptx") < 4 << 20)
    end)
  end
end)

describe("the histogram's code for flushed subnormals", function()
  for compiler, flushing in pairs({
    [NVCC .. " -ptx"] = { "-ftz=true", "--use_fast_math" },
    [HIPCC .. " -O3 --cuda-device-only -S"] = { "-fgpu-flush-denormals-to-zero" },
  }) do
    it("is chosen just where " .. compiler:match("%a+") .. " flushes them", function()
      local box = Sandbox.new()
      box:write("k.cu", '#include "templates/platform/ieee.h"\n'
        .. "__global__ void k(int *out) { *out = wm_flushes_floats() ? 123456 : 654321; }\n")
      local function flushes(option)
        local code = box:shell(('%s %s -I. "$box"/k.cu -o -'):format(compiler, option))
        code = code:gsub("0x1e240", "123456"):gsub("0x9fbf1", "654321")
        return { code:find("123456") ~= nil, code:find("654321") ~= nil }
      end
      assert.same({ false, true }, flushes(""))
      for _, option in ipairs(flushing) do
        assert.same({ true, false }, flushes(option))
      end
    end)
  end
end)

describe("the histogram is exact on the cpu platform under -ffast-math", function()
  local BUILD = [[
cc -O1 -I. -c tests/histogram/floats.c -o "$box"/floats.o &&
cc -O1 -ffast-math -fno-strict-aliasing -D_GNU_SOURCE -I. -DWT_BITS_TYPE=uint%d_t -DWT_BYTES=%d -DWT_SIGNED=1 \
  -DWT_FLOAT=1 -DWH_CHANNELS=1 -DWH_ACTIVE=1 -DWH_BLOCK_SIZE=64 -DWH_ITEMS=8 \
  tests/histogram/floats_call.c "$box"/floats.o %s -pthread -lm -o "$box"/floats && "$box"/floats]]

  for _, bits in ipairs({ 32, 64 }) do
    it("for f" .. bits, function()
      assert.matches("^0 wrong", Sandbox.new():shell(BUILD:format(bits, bits // 8, require("histogram.cpu_sources"))))
    end)
  end
end)
