local Sandbox = require("support.sandbox")
local shell = require("core.shell")
local targets = require("compilers.targets")

describe("an exported header", function()
  for _, arch in ipairs({ "sm_90", "gfx90a" }) do
    for _, pair in ipairs({ "batchq gwfq", "sfq ymc", "glfq bq" }) do
      it(("of %s shares a file, and serves two, on %s"):format(pair, arch), function()
        local box, target = Sandbox.new(), targets.all[arch]
        local words = { "sh tests/export/build.sh", shell.quote(box.path), pair, target.compiler, target.strict }
        local result = box:run(table.concat(words, " "))
        assert(result.ok, result.err)
        assert.is_string(box:read("program"))
      end)
    end
  end

  for _, backend in ipairs({ "batchq", "sfq", "bq", "glfq", "gwfq", "ymc" }) do
    it("of " .. backend .. " compiles under NVRTC", function()
      local box = Sandbox.new()
      box:must(("export BACKEND=%s NAME=q TO=%s/q.h"):format(backend, box.path))
      local source = box:write("user.cu", [[
#include "q.h"
extern "C" __global__ void user(q_queue *queue, uint64_t *value) { q_try_dequeue(queue, value); }
]])
      assert.matches(".entry user(", targets.nvrtc(source), 1, true)
    end)
  end

  it("builds the breadth-first search", function()
    local box = Sandbox.new()
    local result = box:run("make -s -C examples/bfs program ARCH=sm_90 QUEUES=batchq BUILD=" .. shell.quote(box.path))
    assert(result.ok, result.err)
    assert.is_string(box:read("sm_90-1048576-batchq/bfs"))
  end)
end)
