local Kernels = require("support.kernels")

-- Each kernel takes a while longer as SLOW grows, so that the winner is known.
local SPIN = "for (volatile int k = 0; k < 20000 * (SLOW); k = k + 1) {}"

local function block(fields)
  return ([[(function()
    local block = { name = "k", file = "k.cu", block = 32, grid = 1, cache = "warm", time_limit_ms = 1,
      args = { output("f32", 32), input("f32", 32) } }
    for name, value in pairs({ %s }) do block[name] = value or nil end
    return (kernel(block))
  end)()]]):format(fields)
end

local function matrix(...)
  local blocks = { ... }
  for i, fields in ipairs(blocks) do
    blocks[i] = block(fields)
  end
  return "return { " .. table.concat(blocks, ",\n") .. " }"
end

local function with_kernel(body, parameters)
  local box = Kernels.new()
  local head = "__global__ void k(" .. (parameters or "float *y, const float *x") .. ")"
  box:write("k.cu", ("%s\n{ int i = threadIdx.x; %s }\n"):format(head, body))
  box:write("k.c", "void reference(float *y, const float *x) { for (int i = 0; i < 32; i++) y[i] = 2 * x[i]; }\n")
  return box
end

describe("what is ranked", function()
  it("is the same data for blocks whose arguments differ in order, against either block's reference", function()
    local box = with_kernel("y[i] = 2 * x[i];")
    box:write("zero.cu", "__global__ void k(int *, const float *x, float *y) { y[threadIdx.x] = Z * x[threadIdx.x]; }")
    local other = 'file = "zero.cu", params = { Z = { 0, 2 } }, '
      .. 'args = { scratch("i32", 4), input("f32", 32), output("f32", 32) }'
    local said = box:make("-j2 matrix", matrix("", other)).out
    assert.matches("2 different results, by Z: Z=none,2 %(2 points%); Z=0 ", said)
    box:must("plots")
    assert.matches("There is no winner, since", box:read("plots/index.html"))
    assert.matches("there is no winner", box:make("best TO=-").err)
    box:make("matrix", matrix('reference = "k.c"', other))
    assert.same({ [""] = "ok", ["0"] = "wrong", ["2"] = "ok" }, box:cells("k", "Z", "status"))
    assert.equal("reference", box:cells("k", "Z", "checked_against")["2"])
  end)

  it("parts the points whose expected results differ, where a header of the reference names why", function()
    local box = with_kernel("y[i] = WIDTH * x[i] + 0 * TILE;")
    box:write("k.cu", '#include "common.h"\n' .. box:read("k.cu"))
    box:write("common.h", "#define WIDTH (2 * RADIUS + 1)\n#define HALO (TILE + RADIUS)\n")
    box:write("k.cpp", '#include "common.h"\n#include <algorithm>\n'
      .. "void reference(float *y, float *x) { std::transform(x, x + 32, y, [](float v) { return WIDTH * v; }); }")
    box:must("-j2 matrix", matrix('reference = "k.cpp", params = { RADIUS = { 1, 2 }, TILE = { 1, 2 } }, '
      .. "where = function(p) return p.RADIUS + p.TILE < 4 end"))
    local shapes = "f32[32] f32[32] with RADIUS="
    assert.same({ ["1"] = shapes .. 1, ["2"] = shapes .. 2 }, box:cells("k", "RADIUS", "problem"))
    assert.matches("\n%-DRADIUS=1 %-DTILE=.*\n%-DRADIUS=2 %-DTILE=1$", box:must("best"))
  end)

  it("has partial sums as different problems, until a `compare` in Python or C joins them", function()
    local box = with_kernel("if (i < N) { y[i] = 0; for (int j = i; j < 30; j += N == 4 ? 8 : N) y[i] += x[j]; }")
    box:write("sum.py", "def compare(found, expected):\n    return abs(found[0].sum() - expected[0].sum()) < 0.01\n")
    box:write("sum.c", [[#include <stddef.h>
      int compare(void **found, void **expected, const size_t *counts, const size_t *others) {
        double sum = 0;
        for (size_t i = 0; i < counts[0]; i++) sum += ((float *)found[0])[i];
        for (size_t i = 0; i < others[0]; i++) sum -= ((float *)expected[0])[i];
        return sum < 0.01 && sum > -0.01;
      }]])
    local partial = 'params = { N = { 1, 2, 4 } }, '
      .. 'args = function(p) return { output("f32", p.N), input("f32", 32) } end'
    box:must("-j2 matrix", matrix(partial))
    assert.equal(3, select(2, box:must("best"):gsub("\n%-DN=", "")))
    for _, file in ipairs({ "sum.py", "sum.c" }) do
      box:make("matrix", matrix(("%s, trust = {}, compare = %q"):format(partial, file)))
      local outcomes = {}
      for _, row in ipairs(box:rows("k")) do
        outcomes[row.N] = row.stale == "0" and row.problem .. " " .. row.status .. row.reason or outcomes[row.N]
      end
      local rejected = "f32[32] wrong`compare` rejects its result on the noise inputs"
      assert.same({ ["1"] = "f32[32] ok", ["2"] = "f32[32] ok", ["4"] = rejected }, outcomes)
    end
  end)

  it("belongs to the block as it reads now", function()
    local box = with_kernel(SPIN .. " y[i] = 2 * x[i];")
    local items = {}
    for i = 1, 32 do
      items[i] = i
    end
    box:write_npy("x.npy", items)
    local usual = 'params = { SLOW = { 0, 9 } }, reference = "k.c", args = { output("f32", 32), input("x.npy") }, '
    box:must("-j2 matrix", matrix(usual))
    local function winner(fields)
      box:write("matrix.lua", matrix(usual .. fields))
      return box:make("best").out:match("%-DSLOW=(%d)$") or "none"
    end
    assert.equal("9", winner("where = function(p) return p.SLOW > 0 end"))
    assert.equal("9", winner("params = { SLOW = 9 }"))
    for _, edit in ipairs({ "grid = 2", "tolerance = 0", 'flags = "-O1"', "reference = false", 'backend = "new"' }) do
      assert.equal("none", winner(edit), edit)
    end
    assert.equal("0", winner(""))
    box:must("matrix MATRIX=" .. box:write("later.lua", matrix(usual .. "params = { SLOW = 9 }")))
    assert.equal("9", winner(""))
    items[32] = 0
    box:write_npy("x.npy", items)
    assert.matches("left out 2 stale rows", box:make("json").err)
  end)
end)

describe("a kernel's parameters", function()
  it("mean what was typed, also after pandas", function()
    local box = with_kernel("y[i] = x[i] / DIV * UNROLL;")
    for fields, message in pairs({
      ["params = { DIV = 2 ^ 5 }"] = 'write 32 for the integer .* or "32.0" for the float',
      ["params = { DIV = 1 }, where = function(p) return p.DIV % 2 end"] = "where returns the number 1",
      ["params = { DIV = 1, UNROLL = 1, UNROL = { 1, 2 } }"] = "UNROL has several values, but no source",
      ['params = { DIV = 1, UNROLL = 1 }, trust = { DIV = 2 }'] = "trust has DIV = 2, which is not among",
    }) do
      assert.matches("matrix.lua:%d+: [^\n]*" .. message, box:make("-j2 matrix", matrix(fields)).err)
    end
    box:must("matrix", matrix('params = { DIV = "2.0", UNROLL = 64 }'))
    local saved = box:write("saved.csv", (box:read("results/k.csv"):gsub(",2.0,64,", ",2,64.0,")))
    assert.not_equal(box:read("results/k.csv"), box:read("saved.csv"))
    assert.matches("\n%-DDIV=2.0 %-DUNROLL=64$", box:must("best RESULTS=" .. saved))
  end)

  it("replace those of the kernel's own header of winners, which a link may name", function()
    local box = with_kernel(SPIN .. " y[i] = 2 * x[i];")
    box:write("k.cu", '#include "tuned.h"\n' .. box:read("k.cu"):gsub("SLOW", "SLOW + K_SLOW"))
    box:write("real.h", '/* Generated by wavemill with `make best` */\n'
      .. "#pragma once\n#define K_SLOW 5\n#define SLOW 5\n")
    box:shell('ln -s real.h "$box/tuned.h"')
    box:must("-j2 matrix", matrix('params = { SLOW = { 0, 9 } }, reference = "k.c"'))
    local times = box:cells("k", "SLOW", "source")
    assert.matches("#undef K_SLOW\n#define K_SLOW SLOW\n#undef SLOW\n#define SLOW 9", box:read(times["9"]))
    box:must(("best TO=%s/tuned.h"):format(box.path))
    assert.matches("#define SLOW 0\n", box:read("real.h"))
    assert.equal(box:read("real.h"), box:must("best TO=-") .. "\n")
    assert.matches("0 of 2 points to do", box:make("matrix").err)
  end)
end)

describe("trouble that is not the kernel's", function()
  it("leaves no row when the disk is full, and none of a reference's time counts against a point", function()
    local box = with_kernel("y[i] = 2 * x[i];")
    box:write("k.cu", box:read("k.cu") .. box:read("k.cu"):gsub("void k", "void other"))
    box:write("results/rows/k.outputs", "in the way")
    assert.matches("cannot lock .*k.outputs", box:make("matrix", matrix("")).err)
    assert.same({}, box:list("results/rows/k"))
    box:write("k.c", "#include <unistd.h>\n" .. box:read("k.c"):gsub("{", "{ usleep(300000);", 1))
    box:must("-j2 matrix TIMEOUT=1", matrix('reference = "k.c"', 'reference = "k.c", name = "other"'))
    assert.equal("noise positive negative large mixed ties sparse", box:rows("other")[1].input_sets)
  end)

  it("leaves out a set on which the trusted point crashes", function()
    local box = with_kernel("if (x[i] > 20) *(volatile int *)8 = 1; y[i] = 2 * x[i];")
    box:must("matrix", matrix("trust = {}"))
    assert.equal("noise positive negative mixed ties sparse", box:rows("k")[1].input_sets)
  end)
end)
