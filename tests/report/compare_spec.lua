local Sandbox = require("support.sandbox")
local sheets = require("support.sheets")

describe("make compare", function()
  local box = Sandbox.new()
  local three = { { succ_mops = 100 }, { succ_mops = 200, threads = 1024 }, { succ_mops = 400, threads = 2048 } }

  local function compare(base, new, more)
    return box:make(("compare BASE=%s NEW=%s %s"):format(box:write("a.csv", base), box:write("b.csv", new), more or ""))
  end

  local function against_three(rows, more)
    return compare(sheets.queue(three), sheets.queue(rows), more)
  end

  it("finds one point at half the speed, lists two as missing, and fails", function()
    local result = against_three({ { succ_mops = 100, threads = 1024 } })
    assert.is_false(result.ok)
    assert.matches("threads=1024 +200 +100 +%-50.0%% +slower", result.out)
    assert.matches("threads=512 +100 +missing", result.out)
    assert.matches("1 matched, 2 missing, 1 slower", result.out)
  end)

  it("marks a queue of relaxed order", function()
    local result = against_three({ { succ_mops = 100, fifo_order = "relaxed" } })
    assert.matches("backend=sfq threads=512 %(relaxed order%) +100 +100", result.out)
  end)

  it("passes what is faster, within noise, or slower by less than the threshold", function()
    local result = against_three({
      { succ_mops = 150 },
      { succ_mops = 184, threads = 1024, spread_pct = 15 },
      { succ_mops = 388, threads = 2048 },
    })
    assert.is_true(result.ok)
    assert.matches("%+50.0%% +faster.*%-8.0%% +within noise.*%-3.0%% +slower", result.out)
  end)

  it("lets no spread hide a slowdown, and fails what it cannot judge", function()
    local function side(ms, spread, mad)
      local header = "gpu_name,backend,problem,ms,spread_pct,mad_pct,samples,kernel,params,checked_against,status\n"
      return header .. ("A,k,p,%s,%s,%s,9,k,,reference,ok\n"):format(ms, spread, mad or "")
    end
    for _, case in ipairs({
      { side(1, 390), side(180, 180), "%+17900.0%% +slower", false },
      { side(1, 390), side(3, 180), "%+200.0%% +too noisy to judge", false },
      { side(1, 390, 2), side(3, 180, 2), "%+200.0%% +slower", false },
      { side(1, 390, 2), side(1.1, 180, 2), "%+10.0%% +within noise", true },
      { side(180, 180), side(1, 390), "faster", true },
    }) do
      local result = compare(case[1], case[2])
      assert.matches(case[3], result.out)
      assert.equal(case[4], result.ok)
    end
  end)

  it("counts every placement as a sample, and trusts few of them less", function()
    for placements, verdict in pairs({ [100] = "slower", [4] = "within noise", [1] = "within noise" }) do
      local function side(rate)
        return sheets.queue({ { succ_mops = rate, spread_pct = placements > 1 and 3 or 0, placements = placements } })
      end
      assert.matches("%-5.0%% +" .. verdict, compare(side(100), side(95)).out)
    end
  end)

  it("takes a point's repeated rows as repeats", function()
    local base = sheets.published({ { succ_mops = 100 }, { succ_mops = 101 }, { succ_mops = 50 } })
    local result = compare(base, sheets.published({ { succ_mops = 60 } }))
    assert.matches("100 %(median of 3, 1 outlier%) +60.0 +%-40.0%% +slower", result.out)
    local scattered = sheets.published({ { succ_mops = 100 }, { succ_mops = 130 }, { succ_mops = 60 } })
    assert.matches("%(median of 3%).*too noisy", compare(scattered, sheets.published({ { succ_mops = 60 } })).out)
  end)

  it("lets no repeat outvote a wrong one, nor an older build the newest", function()
    assert.matches("now fails", against_three({ { status = "wrong" }, { succ_mops = 99 }, { succ_mops = 98 } }).out)
    local newest = { succ_mops = 50, key = "bb", started_at = 1800000000 }
    local result = against_three({ newest, { succ_mops = 99 }, { succ_mops = 98 } })
    assert.matches("%-50.0%% +slower", result.out)
    assert.matches("several builds or setups for 1 point", result.err)
  end)

  it("matches a file that lacks an axis with that axis's default, on either side", function()
    local old = sheets.without("prefill", sheets.queue({ { succ_mops = 100 } }))
    local new = sheets.queue({ { succ_mops = 10, prefill = 50 }, { succ_mops = 200 } })
    local result = compare(old, new)
    assert.matches("prefill=0 +100 +200 .*1 matched, 1 added, 1 faster", result.out)
    assert.matches("does not record prefill,", result.err)
    assert.matches("1 matched, 1 missing, 1 slower", compare(new, old).out)
    assert.matches("1 matched, 1 faster", compare(old, sheets.queue({ { succ_mops = 200, prefill = 50 } })).out)
  end)

  it("compares a file that lacks status", function()
    local rows = { three[1], { threads = 1024, verdict = "violation" }, { threads = 2048 } }
    local result = compare(sheets.queue(three), sheets.without("status", sheets.queue(rows)))
    assert.matches("3 matched, 1 now fails, 1 now skipped, 1 within noise", result.out)
  end)

  it("takes THRESHOLD", function()
    assert.is_false(against_three({ { succ_mops = 97 } }, "THRESHOLD=2").ok)
    assert.is_true(against_three({ { succ_mops = 50 } }, "THRESHOLD=60").ok)
    assert.matches("THRESHOLD=few is not", against_three(three, "THRESHOLD=few").err)
  end)

  it("fails when a point has begun to fail", function()
    local result = against_three({ { status = "wrong", verdict = "violation" } })
    assert.is_false(result.ok)
    assert.matches("wrong +now fails", result.out)
  end)

  it("fails when no point matches, since that proves nothing", function()
    assert.matches("no point in common", against_three({ { succ_mops = 100, capacity = 8 } }).err)
  end)

  it("warns about different devices", function()
    local result = against_three({ { succ_mops = 100, gpu_name = "Card B" } })
    assert.is_true(result.ok)
    assert.matches("different devices, Card A and Card B", result.err)
  end)

  it("matches each device with itself where the files share one", function()
    local result = against_three({ { succ_mops = 100 }, { succ_mops = 1, gpu_name = "Card B" } })
    assert.is_true(result.ok)
    assert.matches("1 matched, 1 added, 2 missing, 1 within noise", result.out)
  end)

  it("matches the published format on the axes that it records", function()
    local result = compare(sheets.published(three), sheets.queue({ { succ_mops = 300, threads = 1024 } }))
    assert.matches("%+50.0%% +faster", result.out)
    assert.matches("does not record capacity", result.err)
  end)
end)
