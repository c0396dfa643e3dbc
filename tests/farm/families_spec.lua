local Toy = require("support.toy")

describe("a family", function()
  local function with_fields(box, fields)
    box:edit("tests/farm/toy/gen/families/toy.lua", 'unit = "points",', fields, "gen/families/toy.lua")
  end

  it("whose metric is better low is ranked, summed up and compared that way", function()
    local box = Toy.new()
    with_fields(box, 'unit = "ms", better = "lower",')
    local summary = box:must("matrix", Toy.block('backend = { "one", "two" }, size = { 1, 9 }'))
    assert.matches("one +2 +0 +0 +1.50 ms +size=1", summary)
    assert.matches("one +1.50 +%+66.7%% over two", box:must("best"))
    box:shell('cp "$box/results/toy.csv" "$box/base.csv"')
    box:write("templates/toy/one.h", "static int toy_answer(void) { return 0; }\n")
    box:must("matrix")
    local base, new = box.path .. "/base.csv", box.path .. "/results/toy.csv"
    assert.matches("%-66.7%% +faster", box:must(("compare BASE=%s NEW=%s"):format(base, new)))
    local result = box:make(("compare BASE=%s NEW=%s"):format(new, base))
    assert.is_false(result.ok)
    assert.matches("%+200.0%% +slower", result.out)
  end)

  it("gains the axes that a BACKEND.lua declares, for that backend alone", function()
    local box = Toy.new()
    box:write("templates/toy/one.h", "static int toy_answer(void) { return DEPTH; }\n")
    box:write("templates/toy/one.lua",
      'return { axes = { { name = "depth", default = 4, max = 8, macro = "DEPTH" } } }')
    box:must("matrix", 'return { toy { backend = { "one", "two" }, depth = { 2, 3 } }, toy { backend = "one" } }')
    assert.same({ "one 2 2.5", "one 3 3.5", "one 4 4.5", "two  2.5" }, box:cells("backend", "depth", "score"))
    assert.matches("depth must be from 1 to 8", box:make("matrix", Toy.block('backend = "one", depth = 9')).err)
    box:write("templates/toy/one.lua", 'return {\n axes = { { name = "depth" } } }')
    assert.matches("^templates/toy/one.lua:1: the axis depth needs a default", box:make("matrix").err)
  end)

  it("is built on another family's backend, and measured again when that changes", function()
    local box = Toy.new()
    box:write("templates/toy/one.lua", [[return {
      axes = { { name = "ring", backends_of = "queue", default = "bq" } },
      uses = function(point) return "queue", { backend = point.ring, capacity = 8 * point.size, threads = 12 } end,
    }]])
    box:write("templates/toy/one.h", "static int toy_answer(void) { return WQ_CAPACITY + (wq_bytes(1) > 0); }\n")
    box:must("matrix", Toy.block('backend = "one", ring = { "batchq", "glfq" }'))
    assert.same({ "batchq ok 9.5", "glfq skipped " }, box:cells("ring", "status", "score"))
    box:edit("templates/queue/batchq.h", "return WQ_SIZE_OF(", "return 0 * WQ_SIZE_OF(")
    assert.matches("left out 1 stale row", box:make("best").err)
    box:must("matrix")
    assert.equal("8.5", box:cells("score")[1])
  end)

  it("supplies its own verify and export", function()
    local box = Toy.new()
    box:write("gen/families/toy/verify.lua", [[local FAULT = os.getenv("TOY_FAULT") or "wrong"
    return { checks = function(backend, target)
      local case = require("matrix.points").of_values("toy", { backend = backend.name }, target)[1]
      case.suite, case.seconds, case.settings = "all", 1, { fault = backend.name == "two" and FAULT or "none" }
      return { case }
    end }]])
    local result = box:make("verify FAMILY=toy")
    assert.is_false(result.ok)
    assert.matches("^verified: one\nviolation: backend=two size=1: asked to be", result.out)
    result = box:make("verify FAMILY=toy BACKEND=two TOY_FAULT=hang TIMEOUT=1")
    assert.is_false(result.ok)
    assert.matches("^timeout: backend=two size=1: no result after 1 s; .*TIMEOUT= allows more", result.out)
    assert.matches("^crashed: ", box:make("verify FAMILY=toy BACKEND=two TOY_FAULT=memory").out)
    box:write("gen/families/toy/export.lua", 'return { prefix = "toy" }')
    box:write("templates/toy/export/header.m4", "wmg_constant(«TOY_SIZE», «size»)\nwmg_backend\n")
    box:must(("export BACKEND=two SIZE=5 NAME=my TO=%s/my.h"):format(box.path))
    assert.matches("#define MY_SIZE 5\n.*static int my_answer", box:read("my.h"))
    box:must("matrix", Toy.block('backend = "two"'))
    assert.matches("make export BACKEND=two SIZE=1 TO=two.h", box:must("best"))
  end)

  it("launches grids and blocks of three dimensions", function()
    local box = Toy.new()
    box:shell('cp -R tests/farm/cube/. "$box"')
    box:must("matrix", 'return { cube { backend = "plain" } }')
    assert.equal(tostring(2 * 3 * 4 * 5 * 6 * 7), box:rows("cube")[1].threads)
  end)
end)
