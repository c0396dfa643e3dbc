-- Points of the three families, each of which its runner checks against the host.

local direct = require("primitives.direct")
local fs = require("core.fs")
local Sandbox = require("support.sandbox")
local shell = require("core.shell")

local MASKS = 'local MASKS = { "full", "high32", "high4", "all_but_one", 0x40810205 }\n'

local box = Sandbox.new()

-- Measures the blocks in a folder without rows, and returns the rows of the family.
local function measure(family, blocks, settings)
  fs.remove_tree(box.path .. "/results")
  local matrix = MASKS .. "return {" .. blocks:gsub(" }\n", ", time_limit_ms = 1 },\n") .. "}"
  box:must("matrix CFLAGS=-O0 " .. (settings or ""), matrix)
  return box:rows(family)
end

local function expect(rows, ok, skipped)
  local found = { ok = 0, skipped = 0 }
  for _, row in ipairs(rows) do
    found[row.status] = found[row.status] + 1
    assert.equal(row.status == "ok", (tonumber(row.gbps) or 0) > 0)
    assert.equal(row.status == "ok", row.stopped == "steady" or row.stopped == "time_limit")
    assert.equal(row.status == "ok", row.reason == "")
    assert(row.stopped ~= "steady" or tonumber(row.spread_pct) <= 1)
  end
  assert.same({ ok = ok, skipped = skipped or 0 }, found)
end

describe("histogram", function()
  it("counts every layout of channels, with samples left over after the last vector", function()
    expect(measure("histogram", [[
      histogram { backend = { "tuned", "global" }, type = "u8", channels = 3, bins = 16, scale = 13, bytes = 70001 }
      histogram { backend = "tuned", type = "i16", channels = 4, active_channels = 3, kind = { "even", "range" },
        levels = "uneven", bins = { 10, 10000, 100000 }, entropy_reduction = { 0, 6 }, bytes = 30002 }
      histogram { backend = "tuned", type = "u128", channels = 3, active_channels = 2, block_size = 100,
        bins = { 256, 100000 }, entropy_reduction = 2, bytes = 30000 }
      histogram { backend = "global", type = "f16", kind = "range", levels = { "uniform", "uneven" }, bytes = 9000 }
    ]]), 18)
  end)

  it("benchmarks on a user's file, and again once it changes", function()
    local block = ('histogram { backend = "global", type = "f16", bins = 4, input = %q }\n')
      :format(box:write("own.bin", string.pack("I2I2I2I2", 0x3C00, 0x7E00, 0xBC00, 0x8000)))
    local first = measure("histogram", block)[1]
    assert.same({ "ok", "", "" }, { first.status, first.bytes, first.entropy_reduction })
    box:write("own.bin", "odd")
    local refused = box:make("matrix CFLAGS=-O0")
    assert.is_false(refused.ok)
    assert.matches("wavemill: [^\n]*own.bin has 3 bytes", refused.err)
    assert.same({ first.key }, { box:rows("histogram")[1].key, box:rows("histogram")[2] })
    local absent = box:make("matrix", 'return { histogram { backend = "tuned", input = "absent.bin" } }')
    assert.matches("matrix.lua:1: cannot read the input .*absent.bin", absent.err)
  end)

  it("finds an input from the matrix's folder, and lets `where` see its name as written", function()
    box:write("trial/own.txt", "1\n")
    box:write("own.txt", "1\n2\n")
    box:write("only-here.txt", "1\n")
    local function run(inputs)
      box:write("trial/m.lua", ([[return { histogram { backend = "global", type = "f16", input = { %s },
        where = function(p) return p.input == "own.txt" or p.input == "../own.txt" end } }]]):format(inputs))
      return box:run(("cd %s && %s/bin/wavemill -s matrix PLATFORM=cpu CFLAGS=-O0 MATRIX=trial/m.lua")
        :format(shell.quote(box.path), shell.quote(shell.capture("pwd"))))
    end
    assert.matches("starts at the matrix's folder", run('"only-here.txt"').err)
    assert.is_true(run('"own.txt", "../own.txt"').ok)
    local samples = {}
    for _, row in ipairs(box:rows("histogram")) do
      if row.input:find("own.txt$") then
        samples[row.input] = math.floor(500 * row.gbps * row.launch_us + 0.5)
      end
    end
    assert.same({ ["trial/own.txt"] = 1, ["own.txt"] = 2 }, samples)
  end)

  it("takes the samples of an image or a table, and not its header", function()
    local rows = measure("histogram", ([[
      histogram { backend = "global", type = "f16", input = %q }
      histogram { backend = "global", type = "f16", input = %q, column = "b" }
    ]]):format(box:write("own.pgm", "P5 3 1 255\nabc"), box:write("own.csv", "a,b\n1,2\n3,4\n5,6\n")))
    expect(rows, 2)
    for _, row in ipairs(rows) do
      assert.near(3 * 2, 1000 * row.gbps * row.launch_us, 0.1)
    end
  end)

  it("counts skewed samples in many bins, and times fresh bounds with or without a plan", function()
    local rows = measure("histogram", [[
      histogram { backend = "tuned", block_size = 64, bins = { 30000, 100000 }, scale = 7, bytes = 600000,
        distribution = { "random", "hot", "moving_hot", "power_law", "sorted" } }
      histogram { backend = { "tuned", "global" }, block_size = 64, bounds = "fresh", kind = { "even", "range" },
        levels = "uneven", bytes = 9000 }
    ]])
    expect(rows, 14)
    for _, row in ipairs(rows) do
      assert.equal(row.backend == "tuned", row.method:find("^no plan") ~= nil)
    end
  end)

  it("counts many levels in several passes or by a guide, and takes an upper bound that no double holds", function()
    local rows = measure("histogram", [[
      histogram { backend = "tuned", block_size = 64, kind = "range", levels = "uneven", bins = { 15000, 70000 },
        bytes = 600000 }
      histogram { backend = "tuned", block_size = 64, bins = (1 << 18) + 1, scale = (1 << 36) - 1, bytes = 9000 }
    ]])
    expect(rows, 3)
    local methods = { rows[1].method, rows[2].method, rows[3].method }
    table.sort(methods)
    assert.same({
      "no plan; f64 levels; many bins", "no plan; levels; many bins, with a guide",
      "no plan; levels; shared in several passes",
    }, methods)
  end)

  it("matches rows that have no bounds or distribution with those of the defaults", function()
    local columns = "gpu_name,platform,backend,kind,type,bins,scale,channels,active_channels,entropy_reduction,bytes,"
      .. "block_size,items_per_thread,time_limit_ms,status,gbps"
    local row = "Card,nvidia,tuned,even,i32,100000,1234,1,1,6,134217728,1024,16,100,ok,"
    box:write("old.csv", columns .. "\n" .. row .. "1240\n")
    box:write("new.csv", columns .. ",bounds,distribution\n" .. row .. "2480,reused,random\n"
      .. row .. "900,fresh,random\n" .. row .. "800,reused,sorted\n")
    local compared = box:make(("compare BASE=%s/old.csv NEW=%s/new.csv"):format(box.path, box.path))
    local printed = compared.out .. compared.err
    assert.matches("backend=tuned bounds=reused distribution=random[^\n]*1,240[^\n]*2,480", printed)
  end)

  it("skips what cannot run, with the reason", function()
    expect(measure("histogram", [[
      histogram { backend = "vendor" }
      histogram { backend = "tuned", channels = 2, active_channels = 3 }
      histogram { backend = "tuned", bytes = 3 }
    ]]), 0, 3)
  end)
end)

describe("reduce", function()
  it("is right for every operation and mask", function()
    expect(measure("reduce", [[
      reduce { backend = { "sync", "atomic" }, op = { "add", "min", "xor" }, type = { "i64", "f16" },
        mask = MASKS, bytes = 5000 }
      reduce { backend = "sync", op = { "max", "and", "or" }, type = "i32", mask = MASKS, bytes = 5000 }
      reduce { backend = "atomic", op = "add", type = "f64", mask = MASKS, bytes = 5000 }
    ]]), 56, 24)
  end)

  it("gives the known results", function()
    local function results(op, settings)
      return direct.run(box, "reduce-sync-" .. op, { settings:gsub(" ", "\t") .. "" })[1].results
    end
    box:must("build CFLAGS=-O0", [[return { reduce { backend = "sync", op = { "add", "and", "or" } } }]])
    local sparse = "type=i32 mask=21 lanes=0x15 values=12,1,10,1,14,1"
    assert.equal("8", results("and-i32", "op=and " .. sparse))
    assert.equal("14", results("or-i32", "op=or " .. sparse))
    local values = {}
    for lane = 1, 45 do
      values[lane] = lane
    end
    assert.equal("528,507", results("add-i32", "op=add type=i32 mask=full values=" .. table.concat(values, ",")))
  end)

  it("is right in waves of 64", function()
    expect(measure("reduce", [[
      reduce { backend = { "sync", "atomic" }, op = "add", type = "i64", bytes = 9000,
        mask = { "full", "high32", "all_but_one", 0x8000000100000001 } }
    ]], "WAVEMILL_WAVE_SIZE=64"), 8)
  end)

  it("builds 64 bits and floats from the hardware's reduction", function()
    expect(measure("reduce", [[
      reduce { backend = "sync", op = { "add", "min", "max" }, type = "i64", mask = MASKS, bytes = 5000 }
      reduce { backend = "sync", op = "max", type = "f32", mask = MASKS, bytes = 5000 }
    ]], "CFLAGS='-O0 -DWM_EMULATE_WAVE_REDUCE'"), 16, 4)
  end)
end)

describe("memory", function()
  it("is right for every backend and operation, with a partial last tile", function()
    expect(measure("memory", [[
      memory { backend = "copy", bytes = 1001 }
      memory { backend = { "direct", "vectorized", "striped", "transpose" }, type = "u8", items_per_thread = 6,
        block_size = 45, bytes = 1001 }
      memory { backend = { "vectorized", "striped" }, operation = { "block_scan", "custom" }, type = { "i128", "f16" },
        block_size = 320, items_per_thread = 2, bytes = 25000 }
      memory { backend = "transpose", operation = "block_scan", type = "f32", block_size = { 100, 128, 1024 },
        bytes = 25000 }
      memory { backend = "transpose", type = "u64", block_size = 100, items_per_thread = 3, bytes = 9000, operation =
        { "atomics_no_collision", "atomics_inter_warp_collision", "atomics_inter_block_collision" } }
    ]]), 19)
  end)

  it("is right in waves of 64", function()
    expect(measure("memory", [[
      memory { backend = "transpose", operation = "block_scan", type = "f32", block_size = { 100, 1024 },
        bytes = 25000 }
      memory { backend = "striped", operation = "atomics_inter_warp_collision", block_size = 100, bytes = 9000 }
    ]], "WAVEMILL_WAVE_SIZE=64"), 3)
  end)

  it("skips a tile that shared memory cannot hold", function()
    local rows = measure("memory", [[
      memory { backend = "transpose", type = "u128", block_size = 1000, items_per_thread = 5, bytes = 1000 }
    ]])
    expect(rows, 0, 1)
    assert.matches("shared memory", rows[1].reason)
  end)
end)
