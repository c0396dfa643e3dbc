local Kernels = require("support.kernels")

describe("the checks of a user's kernel", function()
  it("make each fault cost only its own point", function()
    local box = Kernels.new()
    assert.is_false(box:make(("-j2 matrix TIMEOUT=2 MATRIX=%s/faults.lua"):format(box.path)).ok)
    local expected = {
      none = "^ok $",
      off = "^wrong item 9 of argument 1 is",
      unwritten = "^wrong item 5 of argument 1 is unwritten",
      after = "^wrong out of bounds: .* writes item 130 of argument 1, .* at faults.cu:17%. .*it writes out of bounds",
      before = "^wrong out of bounds: .* writes item %-1 of argument 1, .* at faults.cu:17%. .*it writes out of bounds",
      input = "^wrong write to an input: .* at faults.cu:19.*it changes item 0 of argument 2",
      later = "^wrong the first launch is right, but",
      hang = "^timeout ",
      crash = "^wrong out of bounds: thread 0 of block 0 writes .* at faults.cu:25%. Its run was crashed",
      broken = "^build_failed .*faults.cu:9:.*asked not to compile",
      huge = "^skipped a block needs 400000 bytes of shared memory",
    }
    local rows = box:rows("twice")
    assert.equal(12, #rows)
    for _, row in ipairs(rows) do
      local outcome = row.BLOCK == "64" and expected[row.FAULT] or "^skipped a block has 2048 threads"
      assert.matches(outcome, row.status .. " " .. row.reason)
      assert.equal(row.status == "ok", row.ms ~= "")
    end
    box:must("matrix", Kernels.twice('params = { FAULT = "off" }, tolerance = 2e-3'))
    assert.is_false(box:make("matrix", Kernels.twice("tolerance = 0")).ok)
  end)

  it("compare points with each other where there is no reference", function()
    local box = Kernels.new()
    box:must("matrix", Kernels.twice("reference = false"))
    assert.equal("nothing", box:rows("twice")[1].checked_against)
    local two = Kernels.twice('reference = false, params = { FAULT = { "none", "off" } }')
    assert.is_false(box:make("matrix", two).ok)
    assert.same({ none = "disputed", off = "disputed" }, box:cells("twice", "FAULT", "checked_against"))
    box:must("clean")
    local three = two:gsub('"off"', '"off", 0')
    assert.matches("2 different results, by FAULT: FAULT=0,none %(2 points%); FAULT=off %(1 point%)",
      box:make("-j2 matrix", three).out)
    assert.matches("there is no winner", box:make("best").err)
    box:must("matrix", (two:gsub('"off"', "0")))
    assert.equal("peers", box:cells("twice", "FAULT", "checked_against").none)
    assert.matches("no reference; it agrees with 1 other point", box:must("best"))
    box:make("matrix", (three:gsub("reference = false", '%0, trust = { FAULT = "off" }')))
    assert.same({ none = "wrong", ["0"] = "wrong", off = "ok" }, box:cells("twice", "FAULT", "status"))
    assert.matches("\n%-DFAULT=off$", box:must("best"))
  end)

  it("take the input and the expected output from .npy files", function()
    local box, x, y = Kernels.new(), {}, {}
    for i = 1, 128 do
      x[i], y[i] = i, 2 * i
    end
    box:write_npy("x.npy", x)
    box:write_npy("y.npy", y, "{'descr': '<f4', 'fortran_order': False, 'shape': (2, 64), }")
    box:must("matrix", Kernels.twice('reference = "y.npy", args = { output("f32", 128), input("x.npy"), i32(128) }'))
    assert.matches("@status=ok", box:run(("$(%s)"):format("make -s command PLATFORM=cpu WORK=" .. box.path
      .. " MATRIX=" .. box.matrix)).out)
    assert.equal("expected", box:rows("twice")[1].checked_against)
    x[100] = 7
    box:write_npy("x.npy", x)
    assert.matches("item 99 of argument 1 is 14[.0-9]*, not 200", box:make("matrix").out)
    for header, message in pairs({
      ["{'descr': '>f4', 'fortran_order': False, 'shape': (128,), }"] = "x.npy is big%-endian",
      ["{'descr': '<f4', 'fortran_order': True, 'shape': (2, 64), }"] = "x.npy is in Fortran order",
      ["{'descr': '<c8', 'fortran_order': False, 'shape': (64,), }"] = "x.npy holds <c8",
      ["{'descr': '<f4', 'fortran_order': False, 'shape': (129,), }"] = "x.npy is cut short",
    }) do
      box:write_npy("x.npy", x, header)
      assert.matches(message, box:make("matrix").err)
    end
  end)

  it("stop at a mistake in the block, before anything runs", function()
    local box = Kernels.new()
    box:write("defines.cu", "#undef FAULT\n#define FAULT none\n" .. box:read("faults.cu"))
    box:write("double.c", (box:read("faults.c"):gsub("float %*out", "double *out")))
    box:write("const.cu", "__global__ void twice(const float *, float *, int) {}")
    local out, input = 'output("f32", 128)', 'input("f32", 128)'
    for fields, message in pairs({
      [("reference = false, args = { %s, %s }"):format(out, input)] = "2 arguments, but the kernel takes more",
      [("args = { %s, %s, f32(128) }"):format(out, input)] = "argument 3 is one f32, but the kernel takes something",
      [('reference = false, args = { %s, input("i32", 128), i32(1) }'):format(out)] = "argument 2 is an input of i32",
      ['file = "const.cu"'] = "argument 1 is an output of f32, but the kernel takes no writable pointer",
      ['name = "thrice"'] = '"thrice" does not name one __global__ function of faults.cu',
      ['file = "defines.cu", params = { FAULT = "off" }'] = "the file defines FAULT itself",
      ['reference = "double.c"'] = "args does not match the function `reference`",
      ['file = "absent.cu"'] = "cannot read the file .*absent.cu",
      ["gird = 1"] = 'kernel has no field "gird"; did you mean "grid"',
      ["grid = 5 / 2"] = "grid must be a whole number, not 2.5; // divides",
      ["grid = function(p) return p.FALT end"] = 'no parameter "FALT"; did you mean "FAULT"',
      ["params = { status = 1 }"] = "a column or a setting status of its own",
      ["params = { A = true }"] = "write 0 and 1",
      ["args = { 5 }"] = "argument 1 is 5; give its type",
      ['args = { output("float", 1) }'] = 'output%(%) has no type "float"',
      ["args = { u8(256) }"] = "is 256, which does not fit u8",
      [("args = { %s }"):format(input)] = "nothing can be checked",
    }) do
      local result = box:make("matrix", Kernels.twice(fields))
      assert.is_false(result.ok)
      assert.matches("matrix.lua:%d+: [^\n]*" .. message, result.err)
    end
    local twins = Kernels.twice():gsub("return {", "local a = kernel(block); block.grid = 1; return { a,")
    assert.matches("another block has the point", box:make("matrix", twins).err)
    assert.is_nil(box:read("results/twice.csv"))
  end)
end)
