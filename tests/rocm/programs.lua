-- What users build beside the backends, for one target: exported headers, the example and their own kernels.

local Sandbox = require("support.sandbox")
local targets = require("compilers.targets")

local function must(box, command)
  local result = box:run(command)
  assert(result.ok, result.err)
end

return function(arch, it)
  local compiler = targets.all[arch].compiler .. " " .. targets.all[arch].strict

  local function build(box, source)
    must(box, ("%s -I%s %s -o %s/program"):format(compiler, box.path, source, box.path))
  end

  local function export(box, name, settings)
    box:must(("export PLATFORM=amd NAME=%s TO=%s/%s.h %s"):format(name, box.path, name, settings))
  end

  for _, pair in ipairs({ "batchq gwfq", "sfq ymc", "glfq bq" }) do
    it("builds a program on the exported " .. pair, function()
      local box = Sandbox.new()
      must(box, ("sh tests/export/build.sh %s %s %s"):format(box.path, pair, compiler))
    end)
  end

  it("builds a program on an exported queue of any item", function()
    local box = Sandbox.new()
    export(box, "q", "BACKEND=batchq")
    build(box, "tests/export/fifo_program.c")
  end)

  it("builds a program on the exported worklist", function()
    local box = Sandbox.new()
    export(box, "work", "FAMILY=worklist")
    export(box, "other", "FAMILY=worklist QUEUE=glfq BLOCK_SIZE=256")
    build(box, "tests/export/worklist_program.c")
  end)

  it("builds programs on the exported histogram and reductions", function()
    local box = Sandbox.new()
    export(box, "wh", "FAMILY=histogram TYPE=f32")
    build(box, "-I. tests/histogram/calls.c")
    export(box, "sum", "FAMILY=reduce TYPE=f32")
    export(box, "top", "FAMILY=reduce OP=max TYPE=i64")
    build(box, "-I. tests/histogram/reductions.c")
  end)

  it("builds the breadth-first search of the examples", function()
    local box = Sandbox.new()
    must(box, ("make -s -C examples/bfs program PLATFORM=amd ARCH=%s QUEUES=batchq BUILD=%s"):format(arch, box.path))
  end)

  it("builds users' kernels from CUDA and from HIP", function()
    local box = Sandbox.new()
    box:must("build PLATFORM=amd CFLAGS=-Werror MATRIX=tests/kernels/files/features.lua ARCH=" .. arch)
    local stand_ins = "-I. -Itemplates/platform/cuda/on_amd -include cuda_runtime.h"
    must(box, ("%s %s -c tests/compilers/warps.cu -o %s/warps.o"):format(compiler, stand_ins, box.path))
  end)
end
