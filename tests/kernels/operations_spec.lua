local Kernels = require("support.kernels")

describe("a host function", function()
  it("is checked as a whole against the baseline, and its errors are the point's reason", function()
    local box = Kernels.new()
    assert.is_false(box:make("-j2 matrix", box:read("operations.lua")).ok)
    local statuses, reasons = box:cells("faulty", "FAULT", "status"), box:cells("faulty", "FAULT", "reason")
    assert.same({
      [""] = "ok", none = "ok", cached = "ok", side_stream = "ok", forgot = "wrong",
      lost_launch = "wrong", past_end = "wrong",
      error = "crashed", thrown = "crashed", wide = "skipped",
    }, statuses)
    assert.matches("^race between streams", reasons.forgot)
    assert.matches("argument 1 is unwritten", reasons.lost_launch)
    assert.matches("out of bounds.*item 100 of argument 1", reasons.past_end)
    assert.matches("it returns an error: invalid argument", reasons.error)
    assert.matches("it throws: no plan", reasons.thrown)
    assert.equal("baseline", box:cells("faulty", "FAULT", "checked_against").none)
    assert.matches("× the baseline, steady", box:must("best"))
  end)

  it("over several sizes has a winner for each, one for all, and a callable that picks among the right ones", function()
    local box = Kernels.new()
    local matrix = [[local sizes = { n = { %s } }
      return {
        kernel { name = "op", entry = "picky", file = "operations.cu", params = { LIKES = { 8, 64 } }, sizes = sizes,
          args = function(p) return { output("f32", p.n), input("f32", p.n), scratch("f32", p.n), i32(p.n) } end,
          cache = "warm", time_limit_ms = 5 },
        kernel { name = "op", entry = "steady", file = "operations.cu", baseline = true, sizes = sizes,
          args = function(p) return { i32(p.n), input("f32", p.n), output("f32", p.n) } end,
          cache = "warm", time_limit_ms = 5 },
      }]]
    box:make("-j2 matrix", matrix:format("8, 64"))
    local before = box:must("best TO=-")
    assert.matches("#define OP_N8_LIKES 8\n.*#define OP_N64_LIKES 64\n", before)
    assert.not_matches("compiling", box:make("-j2 matrix", matrix:format("8, 64, 4000")).err:match("^(.-)measuring"))
    local said = box:must("best TO=" .. box.path .. "/tuned.h")
    assert.matches("n=4000  steady [^\n]* the baseline wins: [%d.]+× picky", said)
    assert.matches("Over all 3 sizes, picky with LIKES=64 is the best of your own; at its worst, n=8,", said)
    assert.matches("#define OP_N8_LIKES 8\n.*#define OP_N64_LIKES 64\n", box:read("tuned.h"))
    box:must("plots")
    assert.matches("steady%%2C the baseline.*op against n%.", box:read("plots/index.html"))
    box:write("choose.c", [[#include <stdio.h>
      #include "tuned.h"
      int main(void) { printf("%d %s %d %d", op_choose(8).LIKES, op_choose(9).backend, op_choose(70).LIKES,
        op_choose(1e6).baseline); }]])
    local chosen = box:run(("cd %s && cc choose.c -o choose && ./choose"):format(box.path))
    assert.equal("8 steady 64 1", chosen.out .. chosen.err)

    assert.matches("op_tuned, with 3 variants", box:must("export FAMILY=op TO=" .. box.path .. "/op.h"))
    box:write("op.c", [[void reference(float *y, float *x, float *s, int n) { while (n--) y[n] = 2 * x[n] + 1; }]])
    box:must("-j2 matrix", [[return { kernel { name = "op_tuned", file = "op.h", reference = "op.c",
      sizes = { n = { 8, 9, 70, 5000 } }, cache = "warm", time_limit_ms = 1,
      args = function(p) return { output("f32", p.n), input("f32", p.n), scratch("f32", p.n), i32(p.n) } end } }]])
    assert.same({ ["8"] = "ok", ["9"] = "ok", ["70"] = "ok", ["5000"] = "ok" }, box:cells("op_tuned", "n", "status"))
  end)
end)

describe("a kernel's file and arguments", function()
  local CODE = [[#include <absent_library.h>
    struct Shape { int n; float scale; const float *x; };
    __global__ void k(float *y, Shape s, float2 shift, const float *bias, bool negate) {
    #pragma unroll UNROLL
      for (int i = 0; i < s.n; i++) y[i] = (negate ? -1 : 1) * s.scale * s.x[i] + shift.y + (bias ? 100 : 0);
    }
    void host_only() { absent_library_start(); }]]
  local MATRIX = [[return { kernel { name = "k", file = "k.cu", params = { UNROLL = 4 }, block = 1, grid = 1,
    reference = %s, cache = "warm", time_limit_ms = 1,
    args = { output("f32", 32), struct { %s, input("f32", 32) }, vector { f32(1), f32(5) }, null, bool(true) } } }]]

  it("may hold structs, vectors, null and bool, an unroll by a parameter, and code for an absent library", function()
    local box = Kernels.new()
    box:write("k.cu", CODE)
    box:write("k.py", "def reference(y, s, shift, bias, negate):\n"
      .. "    assert bias is None and negate is True\n    y[:] = -s[1] * s[2] + shift[1]\n")
    box:write("k.c", "struct s { int n; float a, *x; }; struct v { float x, y; };\n"
      .. "void reference(float *y, struct s s, struct v v, void *b, _Bool n)"
      .. "{ while (s.n--) y[s.n] = 5 - 3 * s.x[s.n]; }")
    local said = box:make("-j2 matrix", MATRIX:format('"k.py"', "i32(32), f32(3)"))
    assert.is_true(said.ok, said.err .. said.out)
    assert.matches("absent_library.h: No such file or directory; the kernel compiles without it", said.err)
    box:must("-j2 matrix", MATRIX:format('"k.c"', "i32(32), f32(3)"))
    assert.same({ reference = "ok" }, box:cells("k", "checked_against", "status"))
    local swapped = box:make("matrix", MATRIX:format("nil", "f32(3), i32(32)"))
    assert.matches("argument 2 is a struct of 3 members and 16 bytes, but", swapped.err)
  end)

  it("may take for ever to compile without holding up another point", function()
    local box = Kernels.new()
    assert(box:run("mkfifo " .. box.path .. "/never").ok)
    box:write("k.cu", '#define PATH "' .. box.path .. '/never"\n#if STUCK\n#include PATH\n#endif\n'
      .. "__global__ void k(float *y, const float *x) { y[threadIdx.x] = x[threadIdx.x]; }")
    box:make("-j2 matrix COMPILE_TIMEOUT=3", [[return { kernel { name = "k", file = "k.cu", block = 32, grid = 1,
      params = { STUCK = { 0, 1 } }, args = { output("f32", 32), input("f32", 32) }, time_limit_ms = 1 } }]])
    assert.same({ ["0"] = "ok", ["1"] = "build_failed" }, box:cells("k", "STUCK", "status"))
    assert.matches("did not finish.*COMPILE_TIMEOUT", box:cells("k", "STUCK", "reason")["1"])
  end)
end)
