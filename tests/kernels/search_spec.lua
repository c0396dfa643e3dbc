local hash = require("core.hash")
local hints = require("search.hints")
local Sandbox = require("support.sandbox")
local Strategy = require("search.strategy")
local Toy = require("support.toy")

-- 64 × 64 points, named "X Y", which are best at 23 40.
local function plane()
  local values = {}
  for i = 1, 64 do
    values[i] = i
  end
  local merits = setmetatable({}, {
    __index = function(_, name)
      local x, y = name:match("(%d+) (%d+)")
      return 1 / (5 + math.abs(x - 23) + math.abs(y - 40))
    end,
  })
  local function name_of(place)
    return table.concat(place, " ")
  end
  return { names = { "block_x", "block_y" }, parameters = { values, values }, name_of = name_of }, merits
end

local function names_of(trials)
  local names = {}
  for i, trial in ipairs(trials) do
    names[i] = trial.name
  end
  return names
end

-- Stores a wrong copy of each ok row, as a review does that finds a fault.
local function overturn_all(box)
  for _, file in ipairs(box:row_files()) do
    local key = file:match("^(%x+)%-ok%-[%d.]+%.row")
    if key then
      local body = box:read("results/rows/toy/" .. file):gsub("status=ok", "status=wrong"):gsub("end %x+\n$", "")
      box:write(("results/rows/toy/%s-wrong-%.6f.row"):format(key, os.time() + 9), body .. "end " .. hash(body) .. "\n")
    end
  end
end

-- The values of n in the rows of one input, in the order of trying.
local function path_of(box, input)
  local path = {}
  for _, row in ipairs(box:rows("toy")) do
    if row.input == input and row.trial ~= "" then
      path[tonumber(row.trial)] = row.n
    end
  end
  return path
end

describe("the search", function()
  it("nominates each round a round early, so that 50 points wait for three compiles in a row", function()
    local space, merits = plane()
    local strategy, nominated, depths = Strategy.new(space, "1"), nil, { [0] = 0 }
    for _, size in ipairs({ 8, 9, 8, 9, 8, 8, 0 }) do
      local round, depth = strategy:next_round(50), 0
      assert.same({ size, nominated or names_of(round) }, { #round, names_of(round) })
      for _, trial in ipairs(round) do
        trial.merit, depth = merits[trial.name], math.max(depth, depths[trial.informed_by] + 1)
      end
      depths[#strategy.trials], nominated = round[1] and depth or depths[50], names_of(strategy.nominees)
    end
    assert.equal(3, depths[50])
    local path = names_of(strategy.trials)
    assert.same({ table.unpack(path, 1, 21) }, names_of(Strategy.replay(space, "1", 21, merits)))
  end)

  it("begins with powers of two in shapes of middling size, and leaves them for a better point", function()
    local space, merits = plane()
    local trials, best = Strategy.replay(space, "1", 70, merits), 0
    local x, y = table.unpack(trials[1].place)
    assert.is_true(x & x - 1 == 0 and y & y - 1 == 0 and x * y >= 32 and x * y <= 512)
    for _, trial in ipairs(trials) do
      best = math.max(best, trial.merit)
    end
    assert.is_true(best >= 1 / 7) -- no power of two gives more than 1 / 12
  end)

  it("takes hints from its sources in turn, as far as they are points of its own", function()
    local space, merits = plane()
    local function at(x, y)
      return { block_x = x, block_y = y }
    end
    local places = hints.of(space, { { at(3, 5), at(99, 5), at(7, 9), at(11, 13) }, { at(3, 5), at(6, 6) } })
    assert.same({ { 3, 5 }, { 6, 6 }, { 7, 9 }, { 11, 13 } }, places)
    table.insert(places, 2, { 65, 1 })
    local path = names_of(Strategy.replay(space, "1", 6, merits, places))
    assert.same({ 6, "3 5", "6 6", "7 9", "11 13" }, { #path, table.unpack(path, 1, 4) })
  end)

  it("finds the peak of 10^8 places, past constraints and failed points", function()
    local space, peak = { names = {}, parameters = {} }, { 3, 8, 5, 2, 9, 6, 4, 7 }
    for i = 1, #peak do
      space.names[i], space.parameters[i] = "p" .. i, { 11, 12, 13, 14, 15, 17, 18, 19, 20, 21 }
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
      repeated = repeated + (row.repeats == "5" and 1 or 0)
      assert.is_true(row.repeats == "5" or row.backend == "one" or row.status == "crashed")
    end
    assert.same({ 14, 14, 4, 14 + 4 * 4 }, { #rows, #numbers, repeated, #box:log() })
    assert.is_true(failed > 0)
    box:make("matrix")
    assert.equal(30, #box:log())
    assert.matches("17 points, 14 done, .* up to 3 more", box:must("list", Toy.block(axes .. 20)))
    box:make("matrix")
    assert.equal(20, #box:rows("toy"))
    box:must("plots CHARTS=1")
    assert.matches("best so far.*Points tried", box:shell('cat "$box"/plots/*/toy-search.gp | sort'))
    overturn_all(box)
    assert.matches("\n20 points, 20 done", box:must("list"))
    box:must("matrix ONLY='backend=one n=4 input=7 fault=none'")
    assert.equal("one 7 4", box:log()[#box:log()])
    local none = Toy.block('backend = "one", n = { 1, 2 }, search = 5, where = function() end')
    assert.matches("the search finds no point to try", box:make("matrix", none).err)
  end)

  it("starts from the nearest problems, stored or searched just before, and keeps to that start", function()
    local box = Toy.new()
    local known = 'toy { backend = "one", input = 100, n = 77 }, toy { backend = "one", input = 4, n = 1234 }, '
      .. 'toy { backend = "two", input = 3, n = 5 }'
    local function search(input)
      return ('toy { backend = "one", input = %d, n = range(1, 5000), search = 3 }'):format(input)
    end
    box:must("-j2 matrix", "return { " .. known .. " }")
    box:must("-j2 matrix", ("return { %s, %s }"):format(search(3), search(200)))
    local first, second = path_of(box, "3"), path_of(box, "200")
    assert.same({ "1234", "77" }, { first[1], first[2] })
    assert.same({ "77", "1234", first[3] }, second)
    assert.not_equal("5", first[3])
    local measured = #box:log()
    box:must("matrix", ('return {\n toy { backend = "one", input = 2, n = 9 }, %s }'):format(search(3)))
    box:must("matrix")
    assert.equal(measured + 1, #box:log())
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
