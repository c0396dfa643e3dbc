local Sandbox = require("support.sandbox")
local sheets = require("support.sheets")
local Toy = require("support.toy")

describe("make stale", function()
  it("passes on saved rows until a template changes, and then names them, with no store or compiler", function()
    local measured, clone = Toy.new(), Toy.new()
    measured:must("matrix", Toy.block('backend = { "one", "two" }, n = { 1, 2 }'))
    clone:write("saved/toy.csv", measured:read("results/toy.csv"))
    clone:write("saved/deeper/toy.csv", measured:read("results/toy.csv"))
    local command = ("stale CC=false RESULTS=%s/saved"):format(clone.path)
    assert.equal("0 of 8 rows stale", clone:must(command))
    clone:write("templates/toy/two.h", "static int toy_answer(void) { return 7; }\n")
    local result = clone:make(command)
    assert.is_false(result.ok)
    assert.matches("^4 of 8 rows stale\n.*/deeper/toy.csv +2 +stale +backend=two\n.*saved/toy.csv +2 ", result.out)
    assert.equal("0 of 4 rows stale", clone:must(command .. " ONLY=backend=one"))
  end)

  it("fails on rows that it cannot judge, and where there are none", function()
    local box = Sandbox.new()
    local saved = box:write("saved/queue.csv", sheets.queue({
      { succ_mops = 1 },
      { succ_mops = 1, threads = 8, stale = 1 },
      { succ_mops = 1, backend = "bq", template_key = "0123456789abcdef" },
    }))
    local result = box:make("stale RESULTS=" .. saved)
    assert.is_false(result.ok)
    assert.matches("^2 of 3 rows stale; 1 unknown.* stale +backend=sfq threads=8\n.* stale +backend=bq\n", result.out)
    assert.is_false(box:make(("stale RESULTS=%s ONLY='backend=sfq threads=512'"):format(saved)).ok)
    box:write("empty/notes.txt", "")
    assert.matches("has no row to check", box:make(("stale RESULTS=%s/empty"):format(box.path)).err)
  end)
end)
