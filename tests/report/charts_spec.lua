local Sandbox = require("support.sandbox")
local sheets = require("support.sheets")

describe("make plots", function()
  local function plot(rows, more)
    local box = Sandbox.new()
    box:write("results/queue.csv", sheets.queue(rows))
    box:must("plots " .. (more or ""))
    return box
  end

  local function names(box, folder)
    local found = {}
    for _, file in ipairs(box:list("plots/" .. (folder or "card-a"))) do
      found[#found + 1] = file:match("^(.*)%.svg$")
    end
    return found
  end

  -- A chart's lines as { [label] = "x:figure x:figure" }, from the data that gnuplot was given.
  local function lines(box, name)
    local source, found, labels = assert(box:read("plots/card-a/" .. name .. ".gp")), {}, {}
    for label in source:match("array labels.-\n"):gmatch('"(.-)"') do
      labels[#labels + 1] = label
    end
    for series, x, figure in source:match("%$points.*"):gmatch("\n(%d+) (%S+) (%S+)") do
      local label = labels[tonumber(series)]
      found[label] = (found[label] and found[label] .. " " or "") .. x .. ":" .. figure
    end
    return found
  end

  local function svg(box, name)
    return assert(box:read("plots/card-a/" .. name .. ".svg"))
  end

  it("keeps the y title on the page beside wide ticks", function()
    local box = plot(sheets.grid({ backend = { "sfq" }, threads = { 512, 1024 } }, function(row)
      row.succ_mops = row.threads * 30000
    end))
    local left = svg(box, names(box)[1]):match("translate%(([%d.-]+),[%d.]+%) rotate%(270")
    assert.is_true(tonumber(left) >= 14)
  end)

  it("draws each workload in three formats, with the ceiling, units and thread ticks", function()
    local axes = { backend = { "sfq", "batchq", "ceiling" }, threads = { 512, 1024, 2048 }, mode = { "split" } }
    local box = plot(sheets.grid(axes, function(row)
      row.producer_percent, row.succ_mops = 25, row.threads * #row.backend
    end))
    assert.same({ "queue-speedup-threads-split-25", "queue-threads-split-25" }, names(box))
    assert.equal("512:1536 1024:3072 2048:6144", lines(box, "queue-threads-split-25").SFQ)
    for _, shown in ipairs({ ">512<", ">1K<", ">2K<", ">ceiling<", "(millions/s)", "25% producers", "acq_rel" }) do
      assert.matches(shown, svg(box, "queue-threads-split-25"), 1, true)
    end
    assert.matches("^\137PNG.*IEND", box:read("plots/card-a/queue-threads-split-25.png"))
    assert.matches("^%%PDF.*%%%%EOF", box:read("plots/card-a/queue-threads-split-25.pdf"))
  end)

  it("never joins rows that differ in another axis, in staleness or in their build", function()
    local box = plot({
      { threads = 512, succ_mops = 1 },
      { threads = 1024, succ_mops = 2 },
      { threads = 2048, succ_mops = 3, api = "wait" },
      { threads = 4096, succ_mops = 4, stale = 1 },
      { threads = 8192, succ_mops = 0.5, flags = "O0" },
      { threads = 512, succ_mops = 5, run_ms = 9 },
      { threads = 1024, succ_mops = 6, run_ms = 9 },
    })
    assert.same({
      ["SFQ (try)"] = "512:1 1024:2",
      ["SFQ (wait)"] = "2048:3",
      ["SFQ (try, stale)"] = "4096:4",
      ["SFQ (try, build 2)"] = "8192:0.5",
    }, lines(box, "queue-threads-balanced-500"))
    assert.same({ SFQ = "512:5 1024:6" }, lines(box, "queue-threads-balanced-9"))
    assert.matches("run 9 ms", svg(box, "queue-threads-balanced-9"))
  end)

  it("marks a relaxed order however long the name, and says once that all lines are stale", function()
    local box = plot(sheets.grid({ backend = { "glfq", ("long"):rep(20) }, threads = { 512, 1024 } }, function(row)
      row.succ_mops, row.stale, row.fifo_order = 1, 1, row.backend ~= "glfq" and "relaxed" or "strict"
    end))
    assert.matches(">G%-LFQ<.*>long[^<]*long %(relaxed order%)<", svg(box, "queue-threads-balanced"))
    assert.equal(1, select(2, svg(box, "queue-threads-balanced"):gsub("stale", "")))
  end)

  it("marks a failed point, breaks the line there, and draws no figure for it", function()
    local box = plot({
      { threads = 512, succ_mops = 10 },
      { threads = 1024, succ_mops = 99, status = "wrong", verdict = "violation" },
      { threads = 2048, succ_mops = 30, disturbed = "throttled: power cap" },
    })
    assert.same({ SFQ = "512:10 1024:NaN 2048:30" }, lines(box, "queue-threads-balanced"))
    assert.matches(">failed: no result<.*>disturbed run<", svg(box, "queue-threads-balanced"))
  end)

  it("draws the axes that the matrix varies, a heat map, and failed attempts", function()
    local box = plot(sheets.grid({ block_size = { 128, 256 }, chunk_ops = { 8, 64 } }, function(row)
      row.succ_mops, row.fail_mops = row.block_size + row.chunk_ops, row.block_size + row.chunk_ops == 320 and 7 or 0
    end))
    assert.same({
      "queue-attempts-balanced",
      "queue-block_size-k64-balanced",
      "queue-block_size-k8-balanced",
      "queue-chunk_ops-b128-balanced",
      "queue-chunk_ops-b256-balanced",
      "queue-heat-block_size-chunk_ops-balanced",
    }, names(box))
    assert.matches(">136<.*>192<.*>264<.*>320<", svg(box, "queue-heat-block_size-chunk_ops-balanced"))
  end)

  it("draws a backend's own axis, and one line where such an axis only follows x", function()
    local function batchq(axes)
      return plot(sheets.grid(axes, function(row)
        row.backend, row.layout, row.succ_mops = "batchq", "wide", row.capacity + (row.caution or 0)
        row.slots = 8 * row.capacity
      end))
    end
    local box = batchq({ capacity = { 64, 128 } })
    assert.same({ "queue-capacity-balanced" }, names(box))
    assert.same({ BatchQ = "64:64 128:128" }, lines(box, "queue-capacity-balanced"))
    box = batchq({ capacity = { 64 }, caution = { 0, 4, 32 } })
    assert.same({ BatchQ = "0:64 4:68 32:96" }, lines(box, "queue-caution-balanced"))
  end)

  it("spaces a wide range from 0 evenly, and gives each of a user's backends its own colour", function()
    local box = plot(sheets.grid({ backend = { "late", "liar" }, work_ns = { 0, 1000, 100000 } }, function(row)
      row.succ_mops = 7
    end))
    assert.equal("1:7 2:7 3:7", lines(box, "queue-work_ns-balanced").late)
    local first, second = box:read("plots/card-a/queue-work_ns-balanced.gp"):match("array colours.-= *%[(%d+), *(%d+)")
    assert.not_equal(assert(first), second)
  end)

  it("draws work between calls and active lanes, and ranks each of their values apart", function()
    local box = plot({
      { succ_mops = 8 },
      { succ_mops = 4, work_ns = 500 },
      { succ_mops = 1, active_lanes = 4 },
      { succ_mops = 2, active_lanes = 16 },
    })
    assert.same({ SFQ = "0:8 500:4" }, lines(box, "queue-work_ns-balanced"))
    assert.matches(">Work between calls %(ns%)<", svg(box, "queue-work_ns-balanced"))
    assert.same({ SFQ = "1:1 2:2 3:8" }, lines(box, "queue-active_lanes-balanced"))
    assert.matches(">4<.*>16<.*>all<.*>Active lanes a wave<", svg(box, "queue-active_lanes-balanced"))
    assert.matches("\nbalanced +SFQ +8.*\nbalanced, 500 ns of work +SFQ +4.*, 4 lanes a wave +SFQ +1", box:must("best"))
  end)

  it("keeps a backend's colour and marker whoever stands beside it", function()
    local function style_of_sfq(rival)
      local box = plot(sheets.grid({ backend = { "sfq", rival }, threads = { 512, 1024 } }, function(row)
        row.succ_mops = 1
      end))
      local source = box:read("plots/card-a/queue-threads-balanced.gp")
      local pattern = source:find('labels%[2%] = %["SFQ"') and "%[(%d+), " or ", (%d+)%]"
      return source:match("colours.-= (.-\n)"):match(pattern) .. source:match("markers.-= (.-\n)"):match(pattern)
    end
    assert.equal(style_of_sfq("batchq"), style_of_sfq("mine"))
  end)

  it("sets GPUs side by side, but never beside a cpu", function()
    local box = plot({
      { succ_mops = 1 },
      { succ_mops = 2, gpu_name = "Card B" },
      { succ_mops = 3, gpu_name = "Host", platform = "cpu" },
    })
    local chart = box:read("plots/all-devices/queue-devices-balanced.svg")
    assert.matches(">Card A<.*>Card B<", chart)
    assert.not_matches("Host", chart)
    assert.equal(1, #names(box, "host-cpu"))
  end)

  it("copes with one row, one failed row, and none", function()
    assert.matches(">12.5<", svg(plot({ { succ_mops = 12.5 } }), "queue-threads-balanced"))
    assert.matches("failed", svg(plot({ { status = "timeout" } }), "queue-threads-balanced"))
    assert.same({ "index.html" }, plot({}):list("plots"))
    local empty = Sandbox.new()
    assert.matches("no results yet", empty:make("plots").err)
    assert.matches("no results yet", empty:read("plots/index.html"))
  end)

  it("sets backends side by side as bars when only one of them sweeps an axis", function()
    local box = plot({
      { backend = "sfq", succ_mops = 1 },
      { backend = "batchq", succ_mops = 2 },
      { backend = "batchq", succ_mops = 3, prefill = 25 },
    })
    assert.same({ BatchQ = "0:2 25:3" }, lines(box, "queue-prefill-balanced"))
    assert.matches(">BatchQ<.*>SFQ<", svg(box, "queue-threads-balanced"))
  end)

  it("draws a ceiling over a single bar", function()
    local box = plot({ { succ_mops = 1 }, { backend = "ceiling", succ_mops = 3 } })
    assert.same({ SFQ = "1:1", ceiling = "0.5:3 1.5:3" }, lines(box, "queue-threads-balanced"))
  end)

  it("bounds the charts, says so, and deletes its own old ones only", function()
    local box = plot(sheets.grid({ run_ms = { 1, 2, 3 }, threads = { 512, 1024 } }, function(row)
      row.succ_mops = 1
    end))
    box:write("plots/card-a/mine.gp", "plot x")
    assert.matches("2 more were left out", box:make("plots CHARTS=1").err)
    assert.equal(1 + 4, #box:list("plots/card-a"))
  end)

  it("keeps a backend's bars in one series when only its default tile differs between them", function()
    local box = Sandbox.new()
    box:write("results/histogram.csv", [[
gpu_name,backend,kind,type,bins,channels,active_channels,items_per_thread,gbps,platform,status,key
Card A,tuned,even,i32,10,1,1,16,40,nvidia,ok,1
Card A,tuned,even,i64,10,1,1,8,50,nvidia,ok,2
]])
    box:must("plots")
    assert.same({ tuned = "1:40 2:50" }, lines(box, "histogram-types-even-c1-a1"))
    assert.matches("items per thread differs between bars", svg(box, "histogram-types-even-c1-a1"))
  end)

  it("draws the other families, with the copy as a line", function()
    local box = Sandbox.new()
    box:write("results/memory.csv", [[
gpu_name,backend,operation,type,block_size,items_per_thread,bytes,gbps,platform,status,key
Card A,copy,none,i32,,,1024,90,nvidia,ok,1
Card A,direct,none,u64,256,1,1024,40,nvidia,ok,2
Card A,direct,none,u64,256,2,1024,50,nvidia,ok,3
]])
    box:must("plots")
    assert.same({ direct = "1:40 2:50", copy = "0.95:90 2.05:90" }, lines(box, "memory-items-none-u64"))
  end)
end)
