local Sandbox = require("support.sandbox")
local sheets = require("support.sheets")

describe("make import", function()
  local two = { { succ_mops = "100.5" }, { succ_mops = "200.5", threads = 1024 } }

  local function import(box, content)
    return box:make("import FILE=" .. box:write("in.csv", content))
  end

  it("marks the published harness's rows as imported and unverified, with capacity unknown", function()
    local box = Sandbox.new()
    assert.matches("unknown for these rows: capacity", import(box, sheets.published(two)).out)
    local row = box:rows("queue")[2]
    assert.same(
      { "sfq", "SFQ", "1024", "200.5", "ok", "unverified", "1", "", "-1" },
      { row.backend, row.queue, row.threads, row.succ_mops, row.status, row.verdict, row.imported, row.capacity,
        row.producer_percent }
    )
  end)

  it("merges another machine's rows, and keeps their verdict", function()
    local box = Sandbox.new()
    import(box, sheets.queue(two))
    import(box, sheets.queue({ { gpu_name = "Card B", succ_mops = 7 } }))
    local rows = box:rows("queue")
    assert.same({ "Card A", "Card A", "Card B" }, { rows[1].gpu_name, rows[2].gpu_name, rows[3].gpu_name })
    assert.same({ "linearizable", "1" }, { rows[3].verdict, rows[3].imported })
  end)

  for name, format in pairs({ ours = sheets.queue, published = sheets.published }) do
    it("adds nothing the second time, nor from its own CSV: " .. name, function()
      local box = Sandbox.new()
      import(box, format(two))
      local csv = box:read("results/queue.csv")
      for _, again in ipairs({ format(two), format(two):gsub(",", "\t"):gsub("100%.5", "100.500"), csv }) do
        assert.matches("imported 0 queue rows, 2 already present", import(box, again).out)
      end
      assert.equal(csv, box:read("results/queue.csv"))
      assert.equal(2, #box:list("results/rows/queue"))
    end)
  end

  it("shows the newer of two builds of a point, whichever comes first", function()
    local box = Sandbox.new()
    local newer = { succ_mops = 2, started_at = 2000, key = "bb" }
    import(box, sheets.queue({ newer, { succ_mops = 1, started_at = 1000 } }))
    local rows = box:rows("queue")
    assert.same({ 1, "2" }, { #rows, rows[1].succ_mops })
  end)

  it("shows the median of repeated rows, also once the file has grown", function()
    local box, runs = Sandbox.new(), { { succ_mops = 100 }, { succ_mops = 101 }, { succ_mops = 50 } }
    local function shown()
      local rows = box:rows("queue")
      return { #rows, rows[1].succ_mops, rows[1].repeats, rows[1].outliers }
    end
    import(box, sheets.published(runs))
    assert.same({ 1, "100", "3", "1" }, shown())
    runs[4], runs[5] = { succ_mops = 102 }, { succ_mops = 103 }
    assert.matches("imported 2 queue rows, 3 already present", import(box, sheets.published(runs)).out)
    assert.matches("imported 0 queue rows", import(box, box:read("results/queue.csv")).out)
    assert.same({ 1, "101", "5", "1" }, shown())
  end)

  it("imports nothing from a file with one bad line", function()
    local box = Sandbox.new()
    local result = import(box, sheets.published(two):sub(1, -20))
    assert.is_false(result.ok)
    assert.matches("in.csv:3: ", result.err, 1, true)
    assert.same({}, box:list("results"))
  end)
end)
