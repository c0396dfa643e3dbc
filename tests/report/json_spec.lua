local Sandbox = require("support.sandbox")
local sheets = require("support.sheets")
local shell = require("core.shell")

local COMPARE = "/usr/share/benchmark/compare.py"
local with_compare = require("support.needs")({ COMPARE }, it, pending)

describe("make json", function()
  -- Prints a Python expression of `context` and of `b`, the benchmarks.
  local function read(box, file, expression)
    local script = "import json, sys; d = json.load(open(sys.argv[1])); context, b = d['context'], d['benchmarks']; "
    local result = box:run(shell.join({ "python3", "-c", script .. "print(" .. expression .. ")", box.path .. file }))
    return assert(result.ok and result.out, result.err)
  end

  local function primitives()
    local box = Sandbox.new()
    box:write("results/histogram.csv", [[
gpu_name,backend,kind,type,bins,scale,channels,active_channels,entropy_reduction,bytes,block_size,items_per_thread,]]
      .. [[bounds,gbps,launch_us,platform,arch,status,key
Red,vendor,even,i64,10,12345,1,1,2,134217728,,,reused,800,160,amd,gfx90a,ok,1
Red,vendor,even,u8,16,16,4,3,6,134217728,,,reused,800,160,amd,gfx90a,ok,2
Red,tuned,even,i64,10,7,1,1,5,1024,512,8,fresh,800,160,amd,gfx90a,ok,3
]])
    box:write("results/memory.csv", [[
gpu_name,backend,operation,type,block_size,items_per_thread,bytes,gbps,launch_us,platform,arch,status,key
Red,transpose,none,u64,256,4,134217728,1000,268,amd,gfx90a,ok,1
]])
    return box
  end

  it("gives rocPRIM's points their names and rates there, and tells all others from them", function()
    local box = primitives()
    box:must("json")
    assert.equal(table.concat({
      '{"lvl":"device","algo":"histogram_even","value_type":"long long","entropy":54,"bins":10,"cfg":"default_config"}',
      '{"lvl":"device","algo":"multi_histogram_even","value_type":"unsigned char","channels":4,"active_channels":3,'
        .. '"entropy":0,"bins":16,"cfg":"default_config"}',
      '{"lvl":"device","algo":"histogram_even","value_type":"long long","bins":10,'
        .. '"cfg":{"backend":"tuned","bs":512,"ipt":8},"scale":7,"entropy_reduction":5,"bytes":1024,"bounds":"fresh"}',
      "",
    }, "/manual_time"), read(box, "/results/json/red/histogram.json", "''.join(x['name'] for x in b)"))
    local rates = "context['hdp_gcn_arch_name'], *(b[0][k] for k in ('real_time', 'time_unit', 'label')), "
      .. "b[0]['bytes_per_second'] / 1e9, b[0]['items_per_second'] / 1e9"
    assert.equal("gfx90a 160 us rocPRIM 800.0 100.0", read(box, "/results/json/red/histogram.json", rates))
    assert.equal("gfx90a 268 us transpose 500.0 62.5", read(box, "/results/json/red/memory.json", rates))
    for format, name in pairs({
      human = "device,memory,block_primitives_transpose,no_operation,uint64_t,<256,4>",
      txt = "{lvl:device,algo:memory,subalgo:block_primitives_transpose,operation:no_operation,key_type:uint64_t,"
        .. "cfg:{bs:256,ipt:4}}",
    }) do
      box:must("json NAME_FORMAT=" .. format)
      assert.equal(name .. "/manual_time", read(box, "/results/json/red/memory.json", "b[0]['name']"))
    end
  end)

  it("keeps text as text, puts failures last, and leaves out stale and skipped rows", function()
    local box, name = Sandbox.new(), 'a "b" \\ é\t'
    box:write("results/queue.csv", sheets.queue({
      { threads = 1, status = "timeout", reason = "no\nanswer" },
      { threads = 2, succ_mops = 250, backend = name .. "q", fifo_order = "relaxed" },
      { threads = 3, succ_mops = 1, stale = 1 },
      { threads = 4, status = "skipped" },
    }))
    local result = box:make("json")
    assert.matches("left out 1 stale row", result.err)
    assert.matches("1 benchmark; left out 1 failed point", result.out)
    local file = "/results/json/card-a/queue.json"
    local fields = "*map(json.loads(b[0]['name'][:-len('/manual_time')]).get, ('backend', 'caveat'))"
    assert.equal(name .. "q relaxed order", read(box, file, fields))
    assert.equal("1 4000 250000000", read(box, file, "len(b), b[0]['real_time'], b[0]['items_per_second']"))
  end)

  it("gives every reference row a name of its own and a time", function()
    local box = Sandbox.new()
    local files = 0
    for file, count in box:must("json RESULTS=results/reference"):gmatch("(/results/json/%S+): (%d+)") do
      files = files + 1
      assert.equal(count, read(box, file, "len({x['name'] for x in b if x['real_time'] > 0})"))
    end
    assert.is_true(files >= 6)
  end)

  with_compare("is read by Google Benchmark's compare.py", function()
    local box = Sandbox.new()
    for side, figure in pairs({ old = 100, new = 125 }) do
      local csv = box:write(side .. ".csv", sheets.queue({ { succ_mops = figure }, { threads = 8, status = "wrong" } }))
      box:must(("json RESULTS=%s TO=%s/%s"):format(csv, box.path, side))
    end
    local command = '/usr/bin/python3 %s --no-color benchmarks "$box"/old/*/queue.json "$box"/new/*/queue.json'
    assert.matches("512}/manual_time +%-0.2000 +%-0.2000 +10000 +8000", box:shell(command:format(COMPARE)))
  end)

  it("replaces only its own files, and names a mistake", function()
    local box = primitives()
    box:write("results/json/red/memory.json", "{}")
    assert.matches("memory.json was not written by wavemill", box:make("json").err)
    assert.same({ "memory.json" }, box:list("results/json/red"))
    assert.matches("is not a folder", box:make(("json TO=%s/results/memory.csv"):format(box.path)).err)
    assert.matches('did you mean "human"', box:make("json NAME_FORMAT=humane").err)
    assert.matches("no results yet", Sandbox.new():make("json").err)
  end)
end)
