local Sandbox = require("support.sandbox")
local sheets = require("support.sheets")

describe("make best", function()
  local function best(rows, more)
    local box = Sandbox.new()
    box:write("saved/queue.csv", sheets.queue(rows))
    return box:make(("best RESULTS=%s/saved %s"):format(box.path, more or ""))
  end

  local rows = {
    { backend = "sfq", succ_mops = 95 },
    { backend = "sfq", succ_mops = 100, capacity = 4096 },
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
    assert.matches("split, 25%% producers +SFQ +51.0 +within noise of BatchQ.*it was wrong at 1 point", result.out)
    assert.matches("make export BACKEND=batchq CAPACITY=4096 BLOCK_SIZE=256 CHUNK_OPS=64 ORDERING=acq_rel", result.out)
    assert.matches("^Queue on Card A: the fastest for each workload, measured with blocks of 256 threads, "
      .. "64 iterations per launch, acq_rel ordering, [^=\n]* and [^=\n]*\n", result.out)
    assert.matches("left out 1 stale row", result.err)
  end)

  it("takes a ratio only of rows with the same interface, threads and capacity, and says what differs", function()
    local out = best({
      { backend = "batchq", succ_mops = 900, api = "block", threads = 4096 },
      { backend = "batchq", succ_mops = 110, api = "wait" },
      { backend = "sfq", succ_mops = 100, api = "wait", block_size = 128, flags = "O0" },
      { backend = "batchq", succ_mops = 60, threads = 1024 },
      { backend = "glfq", succ_mops = 20, threads = 1024 },
      { backend = "glfq", succ_mops = 30 },
    }).out
    assert.matches("api block +BatchQ +900 +no comparable run [^\n]* SFQ reaches 100 Mops/s with wait calls and "
      .. "512 threads\n", out)
    assert.matches("wait +BatchQ +110 +%+10.0%% over SFQ [^\n]* SFQ ran with blocks of 128 threads; "
      .. "SFQ differs in flags\n", out)
    assert.matches("api try +BatchQ +60.0 +3.00× G%-LFQ +block_size=256 threads=1024 ", out)
    assert.not_matches("9.00×", out)
  end)

  it("lets no build win that was wrong at another point, whatever ONLY keeps", function()
    local flawed = {
      { succ_mops = 500 },
      { succ_mops = 200, capacity = 8 },
      { backend = "bq", succ_mops = 100 },
      { mode = "burst", status = "wrong", verdict = "violation" },
    }
    for _, only in ipairs({ "", "ONLY=mode=balanced" }) do
      local result = best(flawed, only)
      assert.matches("SFQ +200 [^\n]*capacity=8 %(it was wrong at 1 point%)", result.out)
      assert.not_matches("CAPACITY=65536", result.out)
      assert.matches("1 row of sfq cannot win, since the same build was wrong", result.err)
    end
    flawed[4].status = "timeout"
    assert.matches("SFQ +500 [^\n]*%(it failed at 1 point%)", best(flawed).out)
  end)

  it("warns on the page of every winner that was wrong somewhere", function()
    local box = Sandbox.new()
    box:write("results/queue.csv", sheets.queue({
      { succ_mops = 500 },
      { backend = "bq", mode = "burst", succ_mops = 100 },
      { capacity = 8, status = "wrong", verdict = "violation" },
      { backend = "bq", capacity = 8, status = "wrong", verdict = "violation" },
    }))
    box:must("plots CHARTS=1")
    assert.matches("Note: it was wrong at 1 point.*wins too, but it was wrong at 1 point", box:read("plots/index.html"))
  end)

  it("opens the page with sentences, not with key=value", function()
    local box = Sandbox.new()
    box:write("results/queue.csv", sheets.queue({
      { backend = "batchq", succ_mops = 110, block_size = 128 },
      { succ_mops = 100 },
    }))
    box:must("plots CHARTS=1")
    local page = box:read("plots/index.html")
    assert.matches("BatchQ is fastest at 110 Mops/s, which is 10.0% faster than SFQ.", page, 1, true)
    assert.matches("It ran with blocks of 128 threads. SFQ ran with blocks of 256 threads.", page, 1, true)
  end)

  it("falls back to the conditions that a rival shares, even if the winner loses there", function()
    local out = best({ rows[1], rows[3], rows[4] }).out
    assert.matches("BatchQ +130 +5.3%% behind SFQ when both have a capacity of 65,536 +capacity=4096", out)
  end)

  it("marks a queue of relaxed order, and names the fastest strict one after it", function()
    local loose = { backend = "MyQueue", succ_mops = 400, fifo_order = "relaxed" }
    local out = best({ loose, { succ_mops = 100, fifo_order = "strict" }, { backend = "gwfq", succ_mops = 50 } }).out
    assert.matches("\nbalanced +MyQueue %(relaxed order%) +400 +4.00× SFQ\n", out)
    assert.matches("\nbalanced, strict order +SFQ +100 +2.00× G%-WFQ\n", out)
    assert.matches("make export BACKEND=sfq", out)
    out = best({ loose, { succ_mops = 100, api = "wait" } }).out
    assert.matches("%(relaxed order%)[^\n]*the fastest with strict order is SFQ, at 100 Mops/s with wait calls", out)
    assert.matches("no backend with strict order measured", best({ loose }).out)
    assert.matches("SFQ +800 +2.00× MyQueue %(relaxed order%)", best({ loose, { succ_mops = 800 } }).out)
  end)

  it("calls the vendor's library by its name on each platform", function()
    local box = Sandbox.new()
    box:write("results/reduce.csv", [[
gpu_name,backend,op,type,mask,gbps,platform,status,key
Green,vendor,add,i32,full,40,nvidia,ok,1
Red,vendor,add,i32,full,50,amd,ok,2
]])
    assert.matches("on Green.* CUB +40.0.*on Red.* rocPRIM +50.0", box:must("best"))
    box:must("plots")
    assert.matches(">rocPRIM<.*>CUB<", box:shell('cat "$box"/plots/all-devices/*.svg'))
  end)

  it("says once what holds of many winners", function()
    local result = best(sheets.grid({ prefill = { 0, 10, 20, 30 } }, function(row)
      row.succ_mops, row.template_key, row.verdict = 5, "0123456789abcdef", "unverified"
      row.disturbed = row.prefill > 0 and "hot" or nil
    end))
    for phrase, count in pairs({ unverified = 1, ["disturbed: hot"] = 1, ["%(note 2%)"] = 3, template = 1 }) do
      assert.equal(count, select(2, (result.out .. result.err):gsub(phrase, "")), phrase)
    end
    assert.matches("the templates of 4 of 4 rows have changed", result.err)
  end)

  it("writes Markdown and LaTeX", function()
    assert.matches("|\n|---|---|---:|---|---|\n| balanced | BatchQ | 130 |", best(rows, "FORMAT=markdown").out, 1, true)
    assert.matches("\nbalanced & BatchQ & 130 &[^&]* %+30.0\\%% over SFQ &", best(rows, "FORMAT=latex").out)
    assert.matches('did you mean "latex"', best(rows, "FORMAT=latx").err)
  end)

  it("ranks only the rows that ONLY keeps", function()
    assert.matches("balanced +SFQ +95", best(rows, "ONLY='capacity=65536 mode=balanced'").out)
    assert.matches('did you mean "capacity"', best(rows, "ONLY=capcity=8").err)
  end)

  it("says so when there is nothing to rank", function()
    assert.matches("no current, successful row", best({ rows[5], rows[7] }).err)
    assert.matches("no current, successful row", Sandbox.new():make("best").err)
  end)
end)
