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

  it("passes what is faster, within noise, or slower by less than the threshold", function()
    local result = against_three({
      { succ_mops = 150 },
      { succ_mops = 184, threads = 1024, spread_pct = 15 },
      { succ_mops = 388, threads = 2048 },
    })
    assert.is_true(result.ok)
    assert.matches("%+50.0%% +faster.*%-8.0%% +within noise.*%-3.0%% +slower", result.out)
  end)

  it("counts every placement as a sample, and trusts few of them less", function()
    for placements, verdict in pairs({ [100] = "slower", [10] = "within noise", [1] = "within noise" }) do
      local function side(rate)
        return sheets.queue({ { succ_mops = rate, spread_pct = placements > 1 and 3 or 0, placements = placements } })
      end
      assert.matches("%-5.0%% +" .. verdict, compare(side(100), side(95)).out)
    end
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
