local Sandbox = require("support.sandbox")
local shell = require("core.shell")

describe("a queue at its limits", function()
  local sandbox = Sandbox.new()
  local CC = "${CC:-cc} -std=gnu11 -D_GNU_SOURCE -fno-strict-aliasing -pthread -I. "

  local function must_run(command)
    local result = sandbox:run(command)
    assert(result.ok, command .. "\n" .. result.out .. result.err)
    return result.out
  end

  -- Builds tests/queue/limits.c around a backend of capacity 8. Returns a function that runs a case.
  local function program(backend, name)
    sandbox:must("generate", ([[return { queue { backend = "%s", capacity = 8, block_size = 8, threads = 8,
      patience = 1, pool = 2 } }]]):format(backend))
    local folder, path = shell.quote(sandbox.path), shell.quote(sandbox.path .. "/" .. (name or backend))
    must_run(CC .. ("-O1 -include %s/generated/queue/%s-*.c tests/queue/limits.c %s/runtime.o -ldl -lm -o %s"):format(
      folder, backend, folder, path))
    return function(settings)
      local report = {}
      for column, value in must_run(path .. " " .. settings):gmatch("@([%w_]+)=([^\n]*)") do
        report[column] = value
      end
      return report
    end
  end

  local run = {}
  setup(function()
    must_run(CC .. "-r runners/common/*.c runners/cpu/*.c -o " .. shell.quote(sandbox.path .. "/runtime.o"))
    for _, backend in ipairs({ "glfq", "gwfq", "ymc" }) do
      run[backend] = program(backend)
    end
  end)

  local function send(backend, value, sender)
    local report = run[backend](("case=send_one threads=4 value=%s sender=%d"):format(value, sender or 0))
    return { report.enqueue, report.dequeue, report.dequeue == "OK" and report.value or nil }
  end

  it("carries the lowest and the highest value that it allows", function()
    for backend, highest in pairs({ glfq = "0xffffffffffffffff", gwfq = "0xffffffffffffffff",
      ymc = "0xfffffffffffffffd" }) do
      assert.same({ "OK", "OK", "0x0" }, send(backend, "0x0"))
      assert.same({ "OK", "OK", highest }, send(backend, highest))
    end
  end)

  it("refuses YMC's two reserved values", function()
    assert.same({ "RESERVED", "EMPTY" }, send("ymc", "0xfffffffffffffffe"))
    assert.same({ "RESERVED", "EMPTY" }, send("ymc", "0xffffffffffffffff"))
  end)

  it("serves its last thread and refuses the next", function()
    for backend, threads in pairs({ glfq = 8, gwfq = 4, ymc = 4 }) do
      assert.same({ "OK", "OK", "0x7" }, send(backend, "7", threads - 1))
      assert.same({ "NO_RECORD", "EMPTY" }, send(backend, "7", threads))
    end
  end)

  it("refuses values when YMC's pool is used up, loses none, and recovers", function()
    local report = run.ymc("case=run_out threads=4 held=10000")
    -- Three quarters of a window of 2 * 256 cells, less cell 0.
    assert.equal("383 in, 383 out, 0 misplaced", report.counts)
    assert.same({ "EXHAUSTED", "EMPTY", "OK" }, { report.refusal, report.drained, report.afterwards })
  end)

  it("reclaims YMC's segments, so that its pool outlasts many times its size", function()
    assert.equal("10000 in, 10000 out, 0 misplaced", run.ymc("case=run_out threads=4 held=8").counts)
  end)

  it("stops G-WFQ's enqueues before its tickets run out, and delivers what it holds", function()
    local report = run.gwfq("case=run_out threads=4 held=3 first_ticket=" .. (1 << 48) - (1 << 36) - 64)
    -- The free ring's Tail starts 40 below the limit; the 42nd dequeue passes it.
    assert.equal("45 in, 45 out, 0 misplaced", report.counts)
    assert.same({ "EXHAUSTED", "EMPTY", "EXHAUSTED" }, { report.refusal, report.drained, report.afterwards })
  end)

  -- Helping is what sets these two apart from lock-free queues, and no history shows it.
  for _, backend in ipairs({ "gwfq", "ymc" }) do
    it("completes the enqueue of a stopped thread in " .. backend .. ", once", function()
      local report = run[backend]("case=pass_request threads=4 request=enqueue")
      assert.equal("6 own, 1 of the stopped thread", report.drained)
    end)

    it("sets one value aside for the dequeue of a stopped thread in " .. backend, function()
      local report = run[backend]("case=pass_request threads=4 request=dequeue")
      assert.equal("5 own, 0 of the stopped thread", report.drained)
    end)
  end

  local RECYCLE = "case=recycle threads=8 rounds=800 seeds=30"

  it("reuses no YMC cell that a stalled thread still needs", function()
    local report = run.ymc(RECYCLE)
    assert.same({ "0", "0" }, { report.unbalanced, report.overrun })
    assert.is_true(tonumber(report.tickets) > 2 * 1024, "the pool of 1024 cells was not reused")
  end)

  it("fails that test if the cleaner ignores the hazards", function()
    sandbox:edit("templates/queue/parts/ymc_pool.h", "hazards[i] && hazards[i] < bound", "hazards[i] == 1")
    local report = program("ymc", "careless")(RECYCLE)
    assert.is_true(tonumber(report.unbalanced) + tonumber(report.overrun) > 0)
  end)
end)
