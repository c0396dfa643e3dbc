local Toy = require("support.toy")
local shell = require("core.shell")

-- The compile of size 2 ends only after a point has been started, or else fails.
local function with_slow_compile(box)
  box:write("slow.sh", ([[
    case "$*" in *-s2.c*) until [ -s toy.log ]; do sleep 0.05; done; sleep 0.3; echo compiled >>toy.log ;; esac
    exec sh %s/tests/farm/mocks/gpu_compiler.sh "$@"]]):format(shell.capture("pwd")))
  box:write("under.sh", Toy.PASS_PROBE .. 'echo >>runners.log; exec "$@"')
  return box.settings .. shell.join({
    "NVCC=sh " .. box.path .. "/slow.sh", "RUN_UNDER=sh under.sh", "COMPILE_TIMEOUT=20", "JOBS=2", "matrix",
  })
end

describe("a GPU", function()
  local MATRIX = [[return { toy { backend = "one", size = 1, n = 1 }, toy { backend = "one", size = 2, n = 2 } }]]

  it("measures a point while another compiles, and both in one runner", function()
    local box = Toy.on_gpus("nvidia", "A")
    box:must(with_slow_compile(box), MATRIX)
    assert.same({ "one 1 1", "compiled", "one 1 2" }, box:log())
    assert.same({ "ok 1.5", "ok 2.5" }, box:cells("status", "score"))
    assert.equal("\n", box:read("runners.log"))
  end)

  it("keeps no time that a busy host may have changed", function()
    local box = Toy.on_gpus("nvidia", "A")
    box:must(with_slow_compile(box) .. " TOY_HOST_BOUND=1", MATRIX)
    local log = box:log()
    assert.same({ "one 1 1", "compiled" }, { log[1], log[2] })
    assert.matches("one 1 1", table.concat(log, ",", 3))
    assert.equal(2, #box:row_files())
  end)

  it("follows one path of a search however much is compiled ahead, and leaves no compile half done", function()
    local paths = {}
    for i, jobs in ipairs({ 1, 6 }) do
      local box = Toy.on_gpus("nvidia", "A")
      box:must(box.settings .. "matrix JOBS=" .. jobs, Toy.block('backend = "one", size = range(1, 60), search = 18'))
      paths[i] = box:cells("trial", "size")
      assert.equal("", box:shell('find "$box" -name "*.part-*"'))
    end
    assert.equal(18, #paths[1])
    assert.same(paths[1], paths[2])
  end)
end)

describe("the user's cache", function()
  it("spares a new folder the runner's compiles, but not with another CC or a header that it overrides", function()
    local first, second, third = Toy.cold(), Toy.cold(), Toy.cold()
    local command, matrix = "-j2 matrix XDG_CACHE_HOME=" .. first.path .. "/cache", Toy.block('backend = "one"')
    first:must(command, matrix)
    assert.matches("compiling 1/1,", second:make(command, matrix).err)
    assert.same({ "ok" }, second:cells("status"))
    assert.not_matches("compiling 1/1,", Toy.cold():make(command .. " CC='cc -DOTHER'", matrix).err)
    third:edit("runners/common/device.h", "#include <stdint.h>", "#error edited")
    assert.matches("#error edited", third:make(command, matrix).err)
  end)

  it("drops what was compiled long ago, and nothing else", function()
    local box = Toy.cold()
    box:write("cache/wavemill/compiled/old.gch", "")
    box:write("cache/wavemill/sid/usr/bin/hipcc", "")
    box:shell("find $box/cache -exec touch -d '40 days ago' {} +")
    box:must("-j2 matrix XDG_CACHE_HOME=" .. box.path .. "/cache", Toy.block('backend = "one"'))
    assert.same({ "hipcc" }, box:list("cache/wavemill/sid/usr/bin"))
    assert.not_matches("old.gch", table.concat(box:list("cache/wavemill/compiled"), " "))
  end)

  it("holds cpu's headers precompiled, and drops a damaged copy without failing the compile", function()
    local box = Toy.new()
    box:write("k.cu", "__global__ void k(int *y) { *y = threadIdx.x; }\n")
    local compile = "XDG_CACHE_HOME=$box $LUA runners/jobs/compile-for-cpu.lua . g++ -std=gnu++17 -I. -fPIC -shared"
      .. " -include templates/platform/cuda/cpu/all.hpp $box/k.cu -MD -MF $box/k.d -o $box/k.so"
    box:shell(compile .. " && rm $box/k.so && truncate -c -s 4000 $box/wavemill/compiled/*.gch")
    assert.equal(1, #box:list("wavemill/compiled"))
    box:shell(compile .. " && test -s $box/k.so")
    assert.same({}, box:list("wavemill/compiled"))
  end)
end)

describe("make list", function()
  it("takes its estimate from the points that are done", function()
    local box = Toy.new()
    box:edit("tests/farm/toy/gen/families/toy.lua", "point.ms / 1000", "1000 + point.ms", "gen/families/toy.lua")
    local matrix = Toy.block('backend = "one", n = range(1, 8)')
    assert.matches("about 2 h", box:must("list", matrix))
    box:must("matrix ONLY=n=1,2,3,4")
    assert.matches("4 done, about %d+ s of", box:must("list"))
  end)
end)
