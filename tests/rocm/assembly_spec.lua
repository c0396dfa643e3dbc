local Sandbox = require("support.sandbox")
local shell = require("core.shell")

local function assembly(box, arch, source, flags)
  local command = "hipcc -x hip -std=c++17 -O3 --offload-arch=%s --cuda-device-only -S -I. %s %s -o %s/out.s"
  local result = box:run(command:format(arch, flags or "", shell.quote(source), box.path))
  assert(result.ok, result.err)
  return box:read("out.s")
end

-- Counts the write-backs of the L2, and those after which a write to global memory, a call or a return comes
-- before any wait for them. One that repeats a finished one, with no write between, has nothing to write.
local function write_backs(code)
  local total, unawaited, state = 0, 0, "dirty"
  for line in code:gmatch("\n\t([^\n]*)") do
    local name = line:match("^%S*")
    local writes = name:find("^global_[sa]t") or name:find("^flat_[sa]t")
    if name == "buffer_wbl2" then
      total, state = total + 1, state == "clean" and "clean" or "writing"
    elseif state == "writing" and line:find("^s_waitcnt.*vmcnt%(0%)") then
      state = "clean"
    elseif writes or name == "s_setpc_b64" or name == "s_swappc_b64" or name == "s_endpgm" then
      unawaited, state = unawaited + (state == "writing" and 1 or 0), "dirty"
    end
  end
  return total, unawaited
end

describe("on gfx942, a release waits for its write-back", function()
  -- The load leaves nothing in flight, which is when Clang drops the wait.
  local KERNEL = [[
#include "templates/platform/device.h"
extern "C" __global__ void publish(uint64_t *flag, uint64_t *data)
{
    *data = 1;
    if (wm_load64(flag + 8 + threadIdx.x, WM_RELAXED)) { %s; }
}
]]

  it("and this check sees one that does not", function()
    local box = Sandbox.new()
    local bare = 'asm volatile("buffer_wbl2 sc1" ::: "memory"); wm_store64(flag, 1, WM_RELAXED)'
    assert.same({ 1, 1 }, { write_backs(assembly(box, "gfx942", box:write("k.c", KERNEL:format(bare)))) })
  end)

  for _, order in ipairs({ "WM_RELEASE", "WM_ACQ_REL", "WM_SEQ_CST" }) do
    for _, call in ipairs({
      "wm_store64(flag, 1, ORDER)", "wm_add64(flag, 1, ORDER)", "wm_cas64(flag, 0, 1, ORDER)",
      "wm_exchange64(flag, 1, ORDER)", "wm_max64(flag, 1, ORDER)", "wm_fence(ORDER); wm_store64(flag, 1, WM_RELAXED)",
    }) do
      it("in " .. call:gsub("ORDER", order), function()
        local box = Sandbox.new()
        local source = box:write("k.c", KERNEL:format(call))
        local total, unawaited = write_backs(assembly(box, "gfx942", source, "-DORDER=" .. order))
        assert.same({ true, 0 }, { total > 0, unawaited })
      end)
    end
  end

  it("in every queue, and in the worklist", function()
    local box = Sandbox.new()
    box:must("generate PLATFORM=amd ARCH=gfx942", [[return {
      queue { backend = { "batchq", "bq", "glfq", "gwfq", "sfq", "ymc" }, ordering = "acq_rel", threads = 512 },
      worklist { backend = "blockwise" },
    }]])
    local sources = 0
    for source in shell.capture("ls " .. box.path .. "/generated/*/*.c"):gmatch("[^\n]+") do
      local total, unawaited = write_backs(assembly(box, "gfx942", source))
      assert.same({ source, true, 0 }, { source, total > 0, unawaited })
      sources = sources + 1
    end
    assert.equal(7, sources)
  end)
end)

describe("wm_after_update()", function()
  for _, arch in ipairs({ "gfx942", "gfx1100", "gfx1201" }) do
    require("compilers.after_update")(arch, it, assert)
  end
end)

describe("wm_ticks", function()
  local COUNTERS = { gfx942 = "s_memtime", gfx1100 = "MSG_RTN_GET_REALTIME", gfx1201 = "SHADER_CYCLES_HI" }
  for arch, counter in pairs(COUNTERS) do
    it("reads a wide counter on " .. arch, function()
      local box = Sandbox.new()
      local kernel = '#include "templates/platform/device.h"\n__global__ void k(uint64_t *out) { *out = wm_ticks(); }\n'
      assert.matches(counter, assembly(box, arch, box:write("k.c", kernel)))
    end)
  end
end)
