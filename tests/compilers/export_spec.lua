local fs = require("core.fs")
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

  local manual = fs.read("docs/exports.md")

  local function exported(backend)
    local box = Sandbox.new()
    if backend == "mine" then
      box:must("new-queue NAME=mine")
    end
    box:must(("export BACKEND=%s NAME=q TO=%s/q.h"):format(backend, box.path))
    return box
  end

  for _, backend in ipairs({ "batchq", "sfq", "bq", "glfq", "gwfq", "ymc", "mine" }) do
    it("of " .. backend .. " compiles under NVRTC, with the manual's CuPy kernel", function()
      local source = exported(backend):write("user.cu", '#include "q.h"\n' .. manual:match('"""(.-)"""') .. [[
extern "C" __global__ void plain(q_queue *queue, uint64_t *value) { q_try_dequeue(queue, value); }
extern "C" __global__ void name_them(void **kernels)
{
    kernels[0] = (void *)q_fifo_bytes_kernel<task>, kernels[1] = (void *)q_fifo_init_kernel<task>;
    kernels[2] = (void *)q_fifo_fill_kernel<task>, kernels[3] = (void *)q_fifo_drain_kernel<task>;
    kernels[4] = (void *)q_fifo_size_kernel<task>;
}
]])
      local ptx = targets.nvrtc(source)
      for _, kernel in ipairs({ "plain", "halve", "q_fifo_init_kernel", "q_fifo_fill_kernel", "q_fifo_size_kernel" }) do
        assert.matches("%.entry [%w_]*" .. kernel, ptx)
      end
    end)
  end

  for _, case in ipairs({
    { "batchq", "sm_90", "tests/export/fifo_program.c" },
    { "batchq", "gfx90a", "tests/export/fifo_program.c" },
    { "mine", "sm_90", "tests/export/fifo_program.c" },
    { "bq", "sm_90", "benchmarks/fifo.cu" },
    { "gwfq", "gfx90a" },
    { "ymc", "gfx1030" },
  }) do
    local backend, arch, program = table.unpack(case)
    it(("of %s builds %s on %s"):format(backend, program or "the manual's program", arch), function()
      local box, target = exported(backend), targets.all[arch]
      local source = program or box:write("manual.c", manual:match("```cpp\n(.-)```"))
      local words = shell.join({ "-I" .. box.path, source, "-o", box.path .. "/program" })
      local result = box:run(table.concat({ target.compiler, target.strict, words }, " "))
      assert(result.ok, result.err)
    end)
  end

  for _, arch in ipairs({ "sm_90", "gfx90a" }) do
    it("of the worklist serves a program, twice over, on " .. arch, function()
      local box, target = Sandbox.new(), targets.all[arch]
      box:must(("export FAMILY=worklist NAME=work TO=%s/work.h"):format(box.path))
      box:must(("export FAMILY=worklist NAME=other QUEUE=glfq BLOCK_SIZE=256 TO=%s/other.h"):format(box.path))
      local words = { target.compiler, target.strict, "-I" .. box.path, "tests/export/worklist_program.c -o" }
      local result = box:run(table.concat(words, " ") .. " " .. box.path .. "/program")
      assert(result.ok, result.err)
    end)
  end

  it("of the worklist launches on the caller's stream, whatever error the program left pending", function()
    local box = Sandbox.new()
    box:must(("export FAMILY=worklist NAME=work TO=%s/work.h"):format(box.path))
    local command = "%s -w --extended-lambda -I%s tests/export/worklist_launches.c -o %s/program && %s/program"
    local result = box:run(command:format(targets.all.sm_90.compiler, box.path, box.path, box.path))
    assert(result.ok, result.err)
    assert.matches("^10 x 256 on 5 with 1000; 1 x 128 on 5 with 7; 3 x 128 on 0 with 64; 60 x 128 on 5", result.out)
  end)

  it("of the worklist compiles the manual's kernel under NVRTC", function()
    local box = Sandbox.new()
    box:must(("export FAMILY=worklist NAME=work TO=%s/work.h"):format(box.path))
    local kernel = require("core.fs").read("docs/worklist.md"):match('"""(.-)"""')
    assert.matches(".entry count_leaves(", targets.nvrtc(box:write("user.cu", '#include "work.h"' .. kernel)), 1, true)
  end)

  it("of the worklist links with a large function of another file, beside a shared table", function()
    local box = Sandbox.new()
    box:must(("export FAMILY=worklist NAME=work TO=%s/work.h"):format(box.path))
    box:must(("export FAMILY=worklist NAME=ranked ORDER=priority TO=%s/ranked.h"):format(box.path))
    local command = "%s -rdc=true -I%s tests/export/worklist_orders.c tests/export/worklist_callee.c -o %s/program"
    local result = box:run(command:format(targets.all.sm_90.compiler, box.path, box.path))
    assert(result.ok, result.err)
  end)

  for example, target in pairs({ sssp = "PLATFORM=amd ARCH=gfx90a", tsp = "ARCH=sm_90" }) do
    it("builds the example " .. example, function()
      local box = Sandbox.new()
      local result = box:run(("make -s -C examples/%s program %s BUILD=%s"):format(example, target, box.path))
      assert(result.ok, result.err)
      assert.is_string(box:read(("%s-priority/%s"):format(target:match("ARCH=(.*)"), example)))
    end)
  end

  it("builds the breadth-first search", function()
    local box = Sandbox.new()
    local result = box:run("make -s -C examples/bfs program ARCH=sm_90 QUEUES=batchq BUILD=" .. shell.quote(box.path))
    assert(result.ok, result.err)
    assert.is_string(box:read("sm_90-1048576-batchq/bfs"))
  end)
end)
