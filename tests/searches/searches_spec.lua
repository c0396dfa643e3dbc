local Sandbox = require("support.sandbox")

describe("the searches", function()
  local box = Sandbox.new()
  local BOTH = 'backend = { "levels", "worklist" }, time_limit_ms = 1'

  local function measure(family, axes, more)
    local matrix = box:write("matrix.lua", ("return { %s { %s, %s } }"):format(family, BOTH, axes))
    local result = box:make(("matrix MATRIX=%s %s"):format(matrix, more or ""))
    local rows = box:read("results/" .. family .. ".csv") and box:rows(family)
    box:run("rm -rf " .. box.path .. "/results")
    return rows, result
  end

  local function expect(rows, count, cells)
    assert.equal(count, #rows)
    for _, row in ipairs(rows) do
      for column, cell in pairs(cells) do
        assert.equal(cell, row[column], ("%s of %s: %s"):format(column, row.backend, row.reason))
      end
    end
  end

  for wave, graphs in pairs({ [32] = '{ "random", "road" }', [64] = '{ "road", "rmat" }' }) do
    it("agree with a serial search on each graph, with waves of " .. wave, function()
      local axes = ("graph = %s, scale = { 1, 9 }"):format(graphs)
      local rows = measure("bfs", axes, "WAVEMILL_WAVE_SIZE=" .. wave)
      expect(rows, 8, { status = "ok" })
      for _, row in ipairs(rows) do
        assert.is_true(row.backend == "worklist" or row.visits == row.reached)
        assert.is_true(tonumber(row.visits) >= tonumber(row.reached))
        assert.is_true(row.graph ~= "road" or row.source_id == "0")
        assert.matches("^generated/bfs/", row.source_file)
      end
      axes = ("graph = %s, scale = 7, %s"):format(graphs, wave == 32 and "delta = 300" or 'weights = "log"')
      expect(measure("sssp", axes, "WAVEMILL_WAVE_SIZE=" .. wave), 4, { status = "ok", distance_type = "u32" })
    end)
  end

  it("find shortest paths with whole, real, zero and no weights", function()
    local function paths(edges, more)
      return measure("sssp", ("input = %q, %s"):format(box:write("weighted.txt", edges), more))
    end
    expect(paths("1 2 4294967290\n1 3 0\n3 1 0\n2 4 4\n4 2 9\n", "source = 1, delta = 7"), 2,
      { status = "ok", reached = "4", depth = "4294967294", distance_sum = "8589934584", delta_used = "7" })
    expect(paths("from to weight\na b 0.5\nb c 0.25\na c 1\nd a 0\n", 'source_name = "a", delta = { "auto", 0.1 }'), 4,
      { status = "ok", source_id = "a", depth = "0.75", distance_sum = "1.25", distance_type = "f32" })
    expect(paths("1 2\n2 3\n", "source = 1"), 2, { status = "ok", distance_sum = "3" })
  end)

  it("spare visits by running lower priorities first", function()
    local rows = measure("sssp", 'graph = "road", scale = 10, delta = { 500, 1e9 }', "ONLY=backend=worklist")
    assert.is_true(tonumber(rows[1].visits) < 1.4 * rows[1].reached)
    assert.is_true(tonumber(rows[2].visits) > 2 * rows[2].reached)
  end)

  it("search a file from a vertex in its own numbering, or else from its hub", function()
    local edges = "# edges\r\n10\t20\r\n20\t30\r\n20\t40\r\n40\t70\r\n"
    local input = ("input = %q"):format(box:write("a graph.txt", edges))
    expect(measure("bfs", input .. ", source = 10"), 2, { source = "10", reached = "5", distance_sum = "8" })
    expect(measure("bfs", input), 2, { source_id = "20", reached = "4", depth = "2", distance_sum = "4" })
    expect(measure("bfs", input .. ", source = 70"), 2, { status = "ok", reached = "1", depth = "0" })
  end)

  it("stop at a bad input, with its cause and no row", function()
    for _, case in ipairs({
      { "bfs", "1 2\n2 x\n", "bad.txt:2: " },
      { "bfs", "10 70\n", "no vertex 1; its ids lie between 10 and 70" },
      { "sssp", "1 2 -1\n", "bad.txt:1: the weight -1 is negative" },
      { "sssp", "1 2 4294967290\n2 3 5\n", "from vertex 1 to vertex 3 would overflow" },
    }) do
      local rows, result = measure(case[1], ("input = %q, source = 1"):format(box:write("bad.txt", case[2])))
      assert.is_false(result.ok)
      assert.matches(case[3], result.err, 1, true)
      assert.equal(0, #(rows or {}))
    end
  end)

  it("share a hub of 100,000 edges", function()
    local lines = {}
    for leaf = 1, 100000 do
      lines[leaf] = "0 " .. leaf
    end
    local input = ("input = %q"):format(box:write("star.txt", table.concat(lines, "\n")))
    expect(measure("bfs", input), 2, { status = "ok", reached = "100001", depth = "1" })
  end)

  it("count a tree as a serial search does", function()
    expect(measure("tree", 'shape = "binomial", root = 300, children = 4, chance = 0.24'), 2,
      { status = "ok", chance = "0.24", checked_against = "serial" })
    expect(measure("tree", 'shape = "binomial", root = 7, chance = 0'), 2, { nodes = "8", leaves = "7", depth = "1" })
    expect(measure("tree", 'shape = "geometric", depth_limit = 6'), 2, { status = "ok", depth = "6" })
  end)

  it("turn to depth-first when room runs low, and say so", function()
    local axes = 'shape = "geometric", depth_limit = 8, page = 256, capacity = { 16384, "auto" }'
    local rows = measure("tree", axes, "ONLY=backend=worklist WAVEMILL_WORKERS=2")
    expect(rows, 2, { status = "ok" })
    for _, row in ipairs(rows) do
      assert.equal(row.capacity == "auto" and "fifo" or "depth", row.order_used)
      assert.is_true(tonumber(row.peak_items) > 0)
    end
  end)

  it("report a lack of room, and refuse a tree past the limit", function()
    local rows = measure("tree", 'shape = "geometric", root = 100, depth_limit = 3, capacity = 1, page = 64')
    expect(rows, 2, { status = "skipped", reason = "it ran out of room at capacity 1" })
    assert.matches("may be endless", measure("tree", "chance = 0.9")[1].reason)
    assert.matches("past the limit of 2%^29", measure("tree", 'shape = "geometric", depth_limit = 30')[1].reason)
    assert.matches("chance must be from 0 to 1", select(2, measure("tree", "chance = 12.5")).err)
  end)

  it("name the line of a block size that neither backend takes", function()
    for size, problem in pairs({ [0] = "from 64 to 1024", [32] = "from 64 to 1024", [100] = "a multiple of 64" }) do
      local _, result = measure("bfs", "block_size = " .. size)
      assert.matches("matrix.lua:1: block_size must be " .. problem, result.err)
    end
  end)

  it("give the export of a winning worklist's knobs", function()
    local only = "best RESULTS=results/reference ONLY='family=tree queue=%s'"
    local line = assert(box:must(only:format("bq")):match("\nmake (export [^\n]*) TO="))
    assert.matches("QUEUE=bq ORDER=fifo BLOCK_SIZE=128 BLOCKS_PER_UNIT=6 KEEP=128 PARCEL=2048 LOCAL_BYTES=28672", line)
    assert.matches("over bq", box:must(("%s TO=%s/work.h"):format(line, box.path)))
    assert.not_matches("make export", box:must("best RESULTS=results/reference ONLY=backend=levels"))
  end)

  it("are charted, ranked by the least time, and compared", function()
    local only = " RESULTS=results/reference ONLY=family=bfs,tree"
    assert.matches("T3L[^\n]*\n[^\n]*worklist", box:must("best" .. only))
    box:must("plots" .. only)
    assert.matches("Tree search", box:read("plots/index.html"))
    box:must("compare BASE=results/reference/tree.csv NEW=results/reference/tree.csv")
  end)

  it("are stale for `best` once their graph's file is edited", function()
    box:write("edited.txt", "0 1\n1 2\n")
    box:must("matrix", 'return { bfs { backend = "levels", input = "edited.txt", time_limit_ms = 1 } }')
    assert.matches("edited.txt", box:must("best"))
    box:write("edited.txt", "0 1\n0 2\n")
    assert.matches("left out 1 stale row", box:make("best").err)
    box:run("rm -rf " .. box.path .. "/results")
  end)

  it("give no figure for a wrong kernel", function()
    box:edit("templates/bfs/worklist.h", "from.nearness - 1", "from.nearness - 1 - (args->targets[edge] == 77)")
    box:edit("templates/tree/parts/node.h", "tally->nodes++", "tally->nodes += depth != 3")
    for family, axes in pairs({ bfs = "scale = 8, source = 0", tree = "root = 99, chance = 0.1" }) do
      local rows = measure(family, axes, "ONLY=backend=worklist")
      expect(rows, 1, { status = "wrong" })
      assert.is_nil(tonumber(rows[1].ms or ""))
    end
  end)
end)

describe("the serial tree search", function()
  it("gives the published counts of T1 and T3", function()
    local box = Sandbox.new()
    local program = box.path .. "/count"
    local built = box:run("cc -O2 -I. tests/searches/count_trees.c runners/tree/serial.c -lm -o " .. program)
    assert(built.ok, built.err)
    assert.equal("4130071 10 3305118\n4112897 1572 3599034", box:run(program).out)
  end)
end)
