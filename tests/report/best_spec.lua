local Sandbox = require("support.sandbox")
local sheets = require("support.sheets")

describe("make best", function()
  local function best(rows, more)
    local box = Sandbox.new()
    box:write("saved/queue.csv", sheets.queue(rows))
    return box:make(("best RESULTS=%s/saved %s"):format(box.path, more or ""))
  end

  local rows = {
    { backend = "sfq", succ_mops = 100 },
    { backend = "batchq", succ_mops = 90 },
    { backend = "batchq", succ_mops = 130, capacity = 4096 },
    { backend = "ceiling", succ_mops = 900, verdict = "none" },
    { backend = "sfq", succ_mops = 800, capacity = 8, stale = 1 },
    { backend = "sfq", succ_mops = 700, capacity = 16, status = "wrong", verdict = "violation" },
    { backend = "sfq", succ_mops = 51, mode = "split", producer_percent = 25, spread_pct = 5 },
    { backend = "batchq", succ_mops = 50, mode = "split", producer_percent = 25, spread_pct = 5 },
  }

  it("names each workload's winner and lead, and never a ceiling, a stale row or a wrong one", function()
    local result = best(rows)
    assert.matches("balanced +BatchQ +130 +%+30.0%% over SFQ +capacity=4096", result.out)
    assert.matches("split, 25%% producers +SFQ +51.0 +within noise of BatchQ.*it failed at 1 point", result.out)
    assert.matches("make export BACKEND=batchq CAPACITY=4096 BLOCK_SIZE=256 CHUNK_OPS=64 ORDERING=acq_rel", result.out)
    assert.matches("^Queue on Card A: block_size=256 chunk_ops=64 ordering=acq_rel", result.out)
    assert.matches("left out 1 stale row", result.err)
  end)

  it("writes Markdown and LaTeX", function()
    assert.matches("|\n|---|---|---:|---|---|\n| balanced | BatchQ | 130 |", best(rows, "FORMAT=markdown").out, 1, true)
    assert.matches("\nbalanced & BatchQ & 130 & +30.0\\% over SFQ &", best(rows, "FORMAT=latex").out, 1, true)
    assert.matches('did you mean "latex"', best(rows, "FORMAT=latx").err)
  end)

  it("ranks only the rows that ONLY keeps", function()
    assert.matches("balanced +SFQ +100", best(rows, "ONLY='capacity=65536 mode=balanced'").out)
    assert.matches('did you mean "capacity"', best(rows, "ONLY=capcity=8").err)
  end)

  it("says so when there is nothing to rank", function()
    assert.matches("no current, successful row", best({ rows[4], rows[6] }).err)
    assert.matches("no current, successful row", Sandbox.new():make("best").err)
  end)
end)
