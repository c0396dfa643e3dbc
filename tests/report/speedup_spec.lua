local noise = require("report.analysis.noise")
local Sandbox = require("support.sandbox")
local sheets = require("support.sheets")

describe("a speed-up chart", function()
  local box = Sandbox.new()

  -- A chart's points as { ["label x"] = { ratio, low, high } }, from the data that gnuplot was given.
  local function points(name)
    local source, found, labels = assert(box:read("plots/card-a/" .. name .. ".gp")), {}, {}
    for label in source:match("array labels.-\n"):gmatch('"(.-)"') do
      labels[#labels + 1] = label
    end
    for series, x, ratio, above, below in source:gmatch('\n(%d+) (%S+) (%S+) (%S+) %d "[^"]*" (%S+)') do
      ratio = tonumber(ratio)
      found[labels[tonumber(series)] .. " " .. x] = ratio and { ratio, ratio - below, ratio + above } or "failed"
    end
    return found, source
  end

  local function plot(rows, more)
    box:write("results/queue.csv", sheets.queue(rows))
    return box:make("plots " .. (more or ""))
  end

  local rows = {
    { backend = "bq", succ_mops = 10, placements = 5, spread_pct = 4 },
    { backend = "bq", succ_mops = 20, threads = 1024, placements = 5 },
    { backend = "bq", succ_mops = 40, threads = 2048, placements = 5 },
    { backend = "glfq", succ_mops = 30, placements = 10, spread_pct = 3 },
    { backend = "glfq", succ_mops = 25, placements = 10, block_size = 128 },
    { backend = "glfq", succ_mops = 10, threads = 1024 },
    { backend = "glfq", threads = 2048, status = "timeout" },
    { backend = "glfq", succ_mops = 999, threads = 4096 },
    { backend = "glfq", succ_mops = 999, api = "wait" },
    { backend = "glfq", succ_mops = 999, block_size = 64, stale = 1 },
  }

  it("holds each backend's fastest against the baseline's like row, with an interval if it has samples", function()
    assert.is_true(plot(rows).ok)
    local found, source = points("queue-speedup-threads-balanced")
    -- By hand: t is 2.776 for five placements and 2.262 for ten, and 0.4% a row is not sampled.
    local variances = 2.776 ^ 2 * math.log(1.0016) / 5 + 2.262 ^ 2 * math.log(1.0009) / 10
    local margin = math.sqrt(variances + 2 * (1.96 * 0.004) ^ 2)
    assert.equal(3, found["G-LFQ 512"][1])
    assert.near(3 / math.exp(margin), found["G-LFQ 512"][2], 1e-6)
    assert.near(3 * math.exp(margin), found["G-LFQ 512"][3], 1e-6)
    assert.same({ 0.5, 0.5, 0.5 }, found["G-LFQ 1024"])
    assert.equal("failed", found["G-LFQ 2048"])
    assert.is_nil(found["G-LFQ 4096"])
    for _, phrase in ipairs({ "speed-up over BQ", "95% confidence", "interval at 1 point", "fastest block size" }) do
      assert.matches(phrase, source, 1, true)
    end
  end)

  it("is over the backend that BASELINE names, by either of its names", function()
    for _, name in ipairs({ "glfq", "g-lfq" }) do
      assert.is_true(plot(rows, "BASELINE=" .. name).ok)
      assert.equal(2, points("queue-speedup-threads-balanced")["BQ 1024"][1])
    end
    assert.matches('no backend "glf".*did you mean "glfq"', plot(rows, "BASELINE=glf").err)
    assert.matches("no current result under the same conditions", plot({ rows[1], rows[9] }, "BASELINE=bq").err)
  end)

  it("is above 1 for the shorter time, where time is the metric", function()
    box = Sandbox.new()
    box:write("results/bfs.csv", [[
gpu_name,backend,graph,scale,ms,spread_pct,samples,platform,status,key
Card A,levels,road,16,8,1,7,nvidia,ok,1
Card A,worklist,road,16,2,1,7,nvidia,ok,2
]])
    box:must("plots")
    assert.equal(4, points("bfs-speedup-road")["worklist 1"][1])
  end)

  it("has intervals that hold the true ratio at least 95 times in 100, and are not far wider", function()
    math.randomseed(1)
    local function measured(truth, count, takes_median)
      local samples, mean, squares = {}, 0, 0
      for i = 1, count do
        local normal = math.sqrt(-2 * math.log(1 - math.random())) * math.cos(2 * math.pi * math.random())
        samples[i] = truth * (1 + 0.05 * normal)
        mean = mean + samples[i] / count
      end
      for _, sample in ipairs(samples) do
        squares = squares + (sample - mean) ^ 2
      end
      table.sort(samples)
      local row = { spread_pct = tostring(100 * math.sqrt(squares / (count - 1)) / mean) }
      row[takes_median and "samples" or "placements"] = tostring(count)
      return row, takes_median and samples[(count + 1) // 2] or mean
    end
    for _, case in ipairs({ { 3 }, { 40 }, { 7, true } }) do
      local held, held_by_half = 0, 0
      for _ = 1, 4000 do
        local a, fast = measured(30, case[1], case[2])
        local b, slow = measured(10, case[1], case[2])
        local miss, allowed = math.abs(math.log(fast / slow / 3)), math.log((noise.interval(a, b, not case[2])))
        held, held_by_half = held + (miss <= allowed and 1 or 0), held_by_half + (miss <= allowed / 2 and 1 or 0)
      end
      assert.is_true(held >= 0.95 * 4000 and held_by_half < 0.95 * 4000, held .. " " .. held_by_half)
    end
  end)
end)
