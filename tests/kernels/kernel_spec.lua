local Kernels = require("support.kernels")

describe("a user's kernel on cpu", function()
  it("runs CUDA and HIP files as they are, and is not measured again until a header changes", function()
    local box = Kernels.new("a b")
    local matrix = ("-j2 matrix MATRIX='%s/features.lua'"):format(box.path)
    box:must(matrix)
    assert.same({ float = "ok", double = "ok" }, box:cells("features", "REAL", "status"))
    assert.equal(tostring(2 * 256 + 4 + 256), box:cells("features", "REAL", "shared_bytes").float)
    assert.same({ cold = "reference", warm = "reference" }, box:cells("scale", "cache", "checked_against"))
    local row = box:rows("scale")[1]
    assert.near(2048 / row.ms / 1e6, tonumber(row.gbps), row.gbps / 1e4)
    assert.near(row.gbps / 4, tonumber(row.gflops), row.gbps / 1e4)
    assert.matches("0 of 4 points to do", box:make(matrix).err)
    box:write("parts/lanes.cuh", (box:read("parts/lanes.cuh"):gsub("by = 16", "by = 8")))
    assert.matches("left out 2 stale rows", box:make("best").err)
    assert.matches("wrong: .* 512 of 7168 items are wrong", box:make(matrix .. " ONLY=BLOCK=64").out)
  end)

  it("starts from new-kernel, and ends in flags, a header, charts and a CSV that others can read", function()
    local box = Kernels.new()
    local wavemill = ('root=$PWD; cd %s && "$root/bin/wavemill" -s PLATFORM=cpu '):format(box.path)
    assert.is_true(box:run(wavemill:gsub(" %-s .*", " new-kernel reduce")).ok)
    assert.matches("reduce.* exists already", box:run(wavemill .. "new-kernel NAME=reduce").err)
    box:write("reduce.lua", (box:read("reduce.lua"):gsub("100000", "3000"):gsub("bytes =", "time_limit_ms = 1, %0")))
    local result = box:run(wavemill .. "-j2 matrix best plots MATRIX=reduce.lua ONLY=BLOCK=64,256 TO=best.h")
    assert(result.ok, result.err)
    local rows = box:rows("reduce-kernel")
    assert.equal(4, #rows)
    table.sort(rows, function(a, b)
      return tonumber(a.ms) < tonumber(b.ms)
    end)
    local flags = ("\n-DBLOCK=%s -DITEMS=%s\n"):format(rows[1].BLOCK, rows[1].ITEMS)
    assert.matches(flags, result.out, 1, true)
    local expanded = box:run(("echo BLOCK REDUCE_KERNEL_ITEMS | cc -E -P -include %s/best.h -"):format(box.path))
    assert.equal(rows[1].BLOCK .. " " .. rows[1].ITEMS, expanded.out:match("[^\n]*$"))
    assert.matches("reduce.cu was not written by wavemill", box:run(wavemill .. "best TO=reduce.cu").err)
    local charts = box:run(("cd %s/plots/*cpu && echo *.svg"):format(box.path)).out
    assert.equal("reduce-kernel-block.svg reduce-kernel-heat.svg reduce-kernel-items.svg", charts)

    local other = Kernels.new()
    other:write("far.csv", (box:read("results/reduce-kernel.csv"):gsub("\r\n[^,]+,", "\r\nFar 9000,")))
    other:must(("import FILE=%s/far.csv"):format(other.path))
    other:must(("import FILE=%s/results/reduce-kernel.csv"):format(box.path))
    assert.matches(flags, other:must(("best TO=%s/both.h"):format(other.path)), 1, true)
    local expand = ("echo ITEMS | cc -E -P -include %s/both.h - "):format(other.path)
    assert.equal(rows[1].ITEMS, box:run(expand .. "-DTUNED_FOR_FAR_9000").out:match("[^\n]*$"))
    assert.matches("choose a device", box:run(expand).err)
    box:must("clean")
    assert.same({ {}, { "lock" } }, { box:list("generated"), box:list("build") })
  end)

  it("has a CSV whose columns may be moved, added or spelt in another case", function()
    local function best(header, ...)
      local box = Kernels.new()
      return box:make("best RESULTS=" .. box:write("k.csv", table.concat({ header, ... }, "\n")))
    end
    local rest = "GPU Name,Backend,Problem,MS,Kernel,Checked Against,Status,Params,Notes"
    local rows = { "8,x,A,k,p,2,k,peers,ok,Tile PAD,slow", "16,y,A,k,p,1,k,peers,ok,Tile PAD,quick" }
    assert.matches("\n%-DTile=16 %-DPAD=y$", best("TILE,pad," .. rest, table.unpack(rows)).out)
    assert.matches("k.csv:1: the header lacks the parameter PAD", best("TILE,other," .. rest, table.unpack(rows)).err)
    local alike = best("CACHE,cache,n,N," .. rest, "1,warm,2,3,A,k,p,2,k,peers,ok,CACHE n N,")
    assert.matches("a warm cache.*\n%-DCACHE=1 %-Dn=2 %-DN=3$", alike.out)
    assert.matches("lacks the parameter CACHE", best("cache," .. rest, "warm,A,k,p,2,k,peers,ok,CACHE,").err)
  end)

  it("is told when a macro has the name of a template's parameter", function()
    local box = Kernels.new()
    box:write("fill.cu", "template <typename T,\n int N = 4> __global__ void fill(T *out) { out[0] = N; }")
    for param, fields in pairs({
      T = 'name = "fill<T>", params = { T = "float" }',
      N = 'name = "fill<float, N>", params = { N = 2 }',
    }) do
      local matrix = 'return { kernel { file = "fill.cu", block = 1, grid = 1, args = { output("f32", 1) }, %s } }'
      local advice = ("matrix.lua:1: %s is a macro.* call it %s_"):format(param, param)
      assert.matches(advice, box:make("matrix", matrix:format(fields)).err)
    end
  end)

  it("gets a message that names what cpu lacks", function()
    local box = Kernels.new()
    box:write("lacks.cu", [[__global__ void lacks(int *out) {
      #if WHAT == 1
        asm volatile("mov.u32 %0, %%laneid;" : "=r"(*out));
      #else
        *out = __nvvm_exotic();
      #endif
      }]])
    box:make("-j2 matrix", [[return { kernel {
      name = "lacks", file = "lacks.cu", params = { WHAT = { 1, 2 } }, block = 1, grid = 1,
      args = { output("i32", 1) } } }]])
    local reasons = box:cells("lacks", "WHAT", "reason")
    assert.matches("lacks.cu:3:.*inline assembly does not run on cpu", reasons["1"])
    assert.matches("__nvvm_exotic.*docs/cpu.md", reasons["2"])
  end)

  it("may be a queue in CUDA C++, which gets its verdict", function()
    local box = Kernels.new()
    box:write("templates/queue/locked.h", box:read("locked.h"))
    box:write("templates/queue/locked.lua", 'return { language = "cuda", reports = { "EMPTY", "FULL", "BUSY" } }')
    local matrix = [[return { queue { backend = "locked", capacity = 64, block_size = 64, chunk_ops = 8, threads = 128,
      mode = "balanced", run_ms = 2, warmup_ms = 0 } }]]
    box:must("-j2 matrix", matrix)
    assert.equal("linearizable", box:rows("queue")[1].verdict)
    box:write("templates/queue/locked.h", (box:read("locked.h"):gsub("1%) %% WQ_CAPACITY%] = value", "%0 & ~1ull")))
    assert.is_false(box:make("matrix").ok)
    assert.equal("wrong", box:rows("queue")[1].status)
  end)
end)
