local Toy = require("support.toy")

describe("make matrix", function()
  local FOUR = Toy.block('backend = { "one", "two" }, n = { 1, 2 }')

  local function snapshot(box)
    return box:shell('cd "$box" && ls -lR --full-time results generated build/modules build/programs toy.log')
  end

  it("ends with a table, and does nothing the second time, even after a touch", function()
    local box = Toy.new()
    local table_of_bests = box:must("-j matrix", FOUR)
    assert.matches("toy +two +2 +0 +0 +2.50 points", table_of_bests)
    local before = snapshot(box)
    for _, between in ipairs({ "true", 'touch "$box"/templates/toy/* "$box"/runners/toy/*' }) do
      box:shell(between)
      local again = box:make("-j matrix")
      assert.matches("0 of 4 points to do", again.err)
      assert.equal(table_of_bests, again.out)
      assert.equal(before, snapshot(box))
    end
  end)

  it("builds and measures only what a new value adds, and keeps rows that leave the matrix", function()
    local box = Toy.new()
    box:must("matrix", FOUR)
    local result = box:make("matrix", Toy.block('backend = "one", size = { 1, 3 }, n = { 2, 5 }'))
    assert.matches("compiling 1/1,", result.err)
    assert.equal(4 + 3, #box:log())
    assert.same(
      { "one 1 1", "one 1 2", "one 1 5", "one 3 2", "one 3 5", "two 1 1", "two 1 2" },
      box:cells("backend", "size", "n")
    )
  end)

  it("redoes only the points of an edited template, and marks its other rows stale", function()
    local box = Toy.new()
    box:must("matrix", FOUR)
    local original = box:read("templates/toy/one.h")
    box:write("templates/toy/one.h", (original:gsub("return 1", "return 7")))
    assert.matches("left out 2 stale rows", box:make("best").err)
    box:must("matrix ONLY=n=1")
    assert.same({ "one 1 1" }, { table.unpack(box:log(), 5) })
    assert.same({ "7.5 0", "1.5 1", "2.5 0", "2.5 0" }, box:cells("score", "stale"))
    assert.equal(5, #box:row_files())

    box:write("templates/toy/one.h", original)
    box:must("matrix")
    assert.equal(5, #box:log())
    assert.same({ "1.5 0", "1.5 0", "2.5 0", "2.5 0" }, box:cells("score", "stale"))
  end)

  it("lists what is done and what is left", function()
    local box = Toy.new()
    box:must("matrix ONLY='backend=two n=2'", Toy.block('backend = { "one", "two" }, n = { 1, 2 }, ms = 1'))
    assert.matches("to do +toy backend=two[^\n]*n=1\nok +toy backend=two.*4 points, 1 done", box:must("list"))
    assert.matches("no point of the matrix matches", box:make("matrix ONLY=n=9").err)
    assert.matches("ONLY takes words", box:make("matrix ONLY=two").err)
  end)

  it("measures again under FORCE=1, and keeps the replaced row on disk", function()
    local box = Toy.new()
    box:must("matrix", Toy.block('backend = "one", fault = "vary"'))
    box:must("matrix FORCE=1")
    assert.same({ "20.0" }, box:cells("score"))
    assert.equal(2, #box:row_files())
  end)

  it("shows the median of REPEAT runs, and makes only the runs that are missing", function()
    local box = Toy.new()
    box:must("matrix", Toy.block('backend = "one", fault = "vary"'))
    box:must("matrix REPEAT=3")
    box:must("matrix REPEAT=3")
    assert.equal(3, #box:log())
    assert.same({ "20.0 3 50.000" }, box:cells("score", "repeats", "repeat_spread_pct"))
    box:must("matrix FORCE=1")
    assert.same({ "40.0 " }, box:cells("score", "repeats"))
  end)

  it("shuffles by SEED, keeping a family's groups together", function()
    local function order(seed)
      local box = Toy.new()
      box:must("matrix SEED=" .. seed, Toy.block('backend = { "one", "two" }, input = { 1, 2, 3 }, n = range(1, 8)'))
      return box:log()
    end
    local first, backend_changes, input_changes = order(1), 0, 0
    assert.same(first, order(1))
    assert.not_same(first, order(2))
    for i = 2, #first do
      backend_changes = backend_changes + (first[i]:match("%a+") ~= first[i - 1]:match("%a+") and 1 or 0)
      input_changes = input_changes + (first[i]:match(" %d") ~= first[i - 1]:match(" %d") and 1 or 0)
    end
    assert.equal(2, input_changes)
    assert.is_true(backend_changes > 15)
  end)

  it("prints one point's command, which runs anywhere", function()
    local box = Toy.new("a b")
    assert.matches("matches 4 points.*backend=one n=1", box:make("command", FOUR).err)
    local command = box:must("command ONLY='backend=two n=2'")
    assert.matches("@score=2.5.*@status=ok", box:shell('cd "$box/gen" && ' .. command))
  end)

  it("prunes the binaries that the matrix has dropped; neither that nor clean loses a result", function()
    local box = Toy.new()
    box:must("matrix", FOUR)
    local csv = box:read("results/toy.csv")
    assert.matches("removed 1 built file ", box:must("prune", Toy.block('backend = "two", n = { 1, 2 }')))
    assert.not_matches("compiling", box:make("matrix FORCE=1 ONLY=n=1").err)
    assert.not_equal(csv, box:read("results/toy.csv"))
    csv = box:read("results/toy.csv")
    box:must("clean")
    assert.same({ csv, 5 }, { box:read("results/toy.csv"), #box:row_files() })
  end)

  it("bounds a bare -j by the cores", function()
    local box = Toy.new()
    box:write("cc", [[case $* in *generated/*)
      touch "$0.busy$$"; ls "$0".busy* | wc -l >>"$0.counts"; sleep 0.3; rm "$0.busy$$" ;;
    esac; exec cc "$@"]])
    -- nproc heeds OMP_NUM_THREADS.
    local settings = "OMP_NUM_THREADS=3 CC='sh " .. box.path .. "/cc'"
    box:must("-j build " .. settings, Toy.block('backend = "one", size = range(1, 9)'))
    local most = tonumber(box:shell('sort -n "$box/cc.counts" | tail -n 1'))
    assert.is_true(most == 2 or most == 3, most)
  end)
end)
