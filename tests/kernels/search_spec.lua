local Sandbox = require("support.sandbox")
local Strategy = require("search.strategy")
local Toy = require("support.toy")

describe("the search", function()
  it("finds the peak of 10^8 places, past constraints and failed points", function()
    local space, peak = { parameters = {} }, { 3, 8, 5, 2, 9, 6, 4, 7 }
    for i = 1, #peak do
      space.parameters[i] = { 11, 12, 13, 14, 15, 17, 18, 19, 20, 21 }
    end
    function space.name_of(place)
      return place[1] < place[2] and table.concat(place, " ") or nil
    end
    local merits = setmetatable({}, {
      __index = function(_, name)
        local distance, i = 0, 0
        for value in name:gmatch("%d+") do
          i = i + 1
          distance = distance + math.abs(value - peak[i])
        end
        return not name:find("^1 ") and 1 / (1 + distance) or nil
      end,
    })
    local trials, best, seen = Strategy.replay(space, "1", 100, merits), 0, {}
    for _, trial in ipairs(trials) do
      assert.is_true(trial.place[1] < trial.place[2] and not seen[trial.name])
      best, seen[trial.name] = math.max(best, trial.merit or 0), true
    end
    assert.equal(100, #trials)
    assert.is_true(best >= 1 / 4) -- one random place in 50,000 is as near
  end)

  it("replays a measured space: by its seed, within its budget, and in the file's own lines", function()
    local box, lines, is_line = Sandbox.new(), { "a,Type,ms" }, {}
    for a = 1, 20 do
      for i, word in ipairs({ "float", "int" }) do
        lines[#lines + 1] = ("%d,%s,%s"):format(a, word, a % 7 == 0 and "" or ("%.2f"):format(math.abs(a - 12) + i))
        is_line[lines[#lines]] = true
      end
    end
    local replay = "search REPLAY=" .. box:write("space.csv", table.concat(lines, "\n") .. "\n")
    local tried, count = box:must(replay .. " BUDGET=22 SEED=3"), 0
    for line in tried:gmatch("\n([^\n]+)") do
      assert(is_line[line], line)
      is_line[line], count = nil, count + 1
    end
    assert.same({ "a,Type,ms", 22 }, { tried:match("[^\n]*"), count })
    assert.matches("\n12,float,1.00", tried)
    assert.equal(1, tried:find(box:must(replay .. " BUDGET=14 SEED=3"), 1, true))
    assert.not_equal(tried, box:must(replay .. " BUDGET=22 SEED=4"))
    assert.equal(40, select(2, box:must(replay .. " BUDGET=500"):gsub("\n", "")))
    box:write("space.csv", "a,ms\n1,2\n1,3\n")
    assert.matches("space.csv:3: an earlier row has the same parameters", box:make(replay).err)
  end)

  it("works in any family, measures its finalists again, resumes, and is charted", function()
    local box = Toy.new()
    local axes = [[backend = { "one", "two" }, n = range(1, 5000), input = range(1, 1000), fault = { "none", "crash" },
      where = function(p) return p.n % 2 == 0 end, search = ]]
    box:make("-j2 matrix", Toy.block(axes .. 14))
    local rows, numbers, repeated, failed = box:rows("toy"), {}, 0, 0
    for _, row in ipairs(rows) do
      assert.equal(0, row.n % 2)
      numbers[tonumber(row.trial)], failed = true, failed + (row.status == "crashed" and 1 or 0)
      repeated = repeated + (row.repeats == "5" and row.backend == "two" and 1 or 0)
    end
    assert.same({ 14, 14, 4, 14 + 4 * 4 }, { #rows, #numbers, repeated, #box:log() })
    assert.is_true(failed > 0)
    box:make("matrix")
    assert.equal(30, #box:log())
    assert.matches("16 points, 14 done, .* up to 4 more", box:must("list", Toy.block(axes .. 20)))
    box:make("matrix")
    assert.equal(20, #box:rows("toy"))
    box:must("plots CHARTS=1")
    assert.matches("best so far.*Points tried", box:shell('cat "$box"/plots/*/toy-search.gp | sort'))
    box:must("matrix ONLY='backend=one n=4 input=7 fault=none'")
    assert.equal("one 7 4", box:log()[#box:log()])
    local none = Toy.block('backend = "one", n = { 1, 2 }, search = 5, where = function() end')
    assert.matches("the search finds no point to try", box:make("matrix", none).err)
  end)

  it("ends when its seconds are up, and goes on only when it is given more", function()
    local box = Toy.new()
    local axes = 'backend = "one", n = range(1, 5000), search = 12, search_seconds = '
    for _ = 1, 2 do
      box:must("-j2 matrix", Toy.block(axes .. 1e-4))
      assert.equal(8, #box:rows("toy"))
    end
    box:must("-j2 matrix", Toy.block(axes .. 1e6))
    assert.equal(12, #box:rows("toy"))
    assert.matches("search_seconds takes one number above zero", box:make("matrix", Toy.block(axes .. 0)).err)
  end)
end)
