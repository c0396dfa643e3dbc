local Sandbox = require("support.sandbox")
local measure_queues = require("support.measure_queues")
local shell = require("core.shell")

describe("the queue workloads", function()
  local sandbox = Sandbox.new()

  local function measure(blocks, arguments)
    return measure_queues(sandbox, blocks, arguments)
  end

  local MODES = [[mode = { "balanced", "split", "contention", "burst", "jitter", "alternate", "enq_heavy",
    "deq_heavy", "fifo" }]]

  it("skip a point that has too few callers for one to consume", function()
    local found = {}
    for _, row in ipairs((measure({
      'backend = "bq", mode = "contention", threads = { 7, 8 }',
      'backend = "bq", mode = "split", producer_percent = 75, threads = { 96, 128 }, active_lanes = 1',
    }))) do
      found[row.threads] = row.status
    end
    assert.same({ [7] = "skipped", [8] = "ok", [96] = "skipped", [128] = "ok" }, found)
  end)

  describe("with 45 threads", function()
    local rows = {}
    setup(function()
      local block = 'backend = { "bq", "ymc" }, threads = 45, producer_percent = 75, ' .. MODES
      for _, row in ipairs((measure({ block }))) do
        rows[row.backend .. " " .. row.mode] = row
      end
    end)

    -- Enqueues and dequeues tried in a launch; a round of fifo is three launches.
    local attempts = {
      balanced = { 45 * 7, 45 * 7 },
      split = { 34 * 7, 11 * 7 },
      contention = { 33 * 7, 12 * 21 },
      burst = { 45 * 5, 45 * 5 },
      jitter = { 45 * 7, 45 * 7 },
      alternate = { 45 * 4, 45 * 3 },
      enq_heavy = { 45 * 28, 45 * 7 },
      deq_heavy = { 45 * 7, 45 * 28 },
      fifo = { 45 * 5, 45 * 5 + 1, 3 },
    }
    for mode, wanted in pairs(attempts) do
      it("make the calls of " .. mode, function()
        for _, backend in ipairs({ "bq", "ymc" }) do
          local row = rows[backend .. " " .. mode]
          assert.equal("ok", row.status, row.reason)
          local rounds = row.launches // (wanted[3] or 1)
          assert.equal(rounds * wanted[1], row.enq_success + row.enq_fail)
          assert.equal(rounds * wanted[2], row.deq_success + row.deq_empty)
        end
      end)
    end

    it("empty the queue before each launch of enq_heavy, and fill it before each of deq_heavy", function()
      local growing, shrinking = rows["bq enq_heavy"], rows["bq deq_heavy"]
      assert.is_true(growing.enq_success - growing.deq_success >= (256 - 45) * growing.launches)
      assert.is_true(shrinking.deq_success - shrinking.enq_success >= (256 - 45) * shrinking.launches)
    end)

    it("hold YMC's producers back near its capacity, and count them as failed", function()
      local split, growing = rows["ymc split"], rows["ymc enq_heavy"]
      assert.is_true(split.enq_fail > 0 and growing.enq_fail > 0)
      assert.is_true(growing.enq_success - growing.deq_success <= (256 + 45) * growing.launches)
      -- The untimed launch before a sample makes room too, and the row does not count its dequeues.
      assert.is_true(split.enq_success - split.deq_success <= 256 + 45 + attempts.split[2] * split.samples)
    end)

    it("report memory, and nothing that was not asked for", function()
      local row = rows["bq balanced"]
      assert.is_true(row.footprint_bytes >= 16 * 256)
      assert.is_true(rows["ymc balanced"].footprint_bytes >= 40 * 128 * 256)
      assert.same({ 0, "", "" }, { row.slow_pct, row.enq_p50_ns, row.missing })
    end)
  end)

  it("count each kind of fault in fifo", function()
    -- Of the values 0 to 6, this queue loses 1, changes 2, repeats 3 and swaps 4 with 5.
    sandbox:edit("templates/queue/bq.h", "    return wq_call(queue, WQ_WRITER, &value)", [[
      if (value == 1)
          return WM_OK;
      if (value == 3)
          wq_call(queue, WQ_WRITER, &value);
      value = value == 2 ? 100 : value == 4 || value == 5 ? 9 - value : value;
      return wq_call(queue, WQ_WRITER, &value)]], "templates/queue/faulty.h")
    local rows, result = measure({ 'backend = "faulty", threads = 1, mode = "fifo"' })
    local row = rows[1]
    assert.is_false(result.ok)
    assert.same({ "wrong", "" }, { row.status, row.succ_mops })
    assert.same({ 1, 1, 2, 1 }, { row.out_of_range, row.duplicated, row.missing, row.out_of_order })
  end)

  it("give the slow path's share of the window's operations", function()
    -- This queue calls each of its enqueues slow.
    sandbox:edit("templates/queue/bq.h", "state->tail =", "state->slow_operations = state->tail =",
      "templates/queue/slow.h")
    local row = measure({ 'backend = "slow", threads = 45, prefill = 50' })[1]
    assert.equal(50, row.slow_pct)
    local untimed = row.slow_ops - row.enq_success -- of at most one launch before each sample
    assert.is_true(0 <= untimed and untimed <= row.samples * 45 * 7)
  end)

  it("time each call when asked", function()
    -- Thread 0 of 200 takes 3 ms to dequeue: rarer than one call in 100, commoner than one in 1000.
    sandbox:edit("templates/queue/sfq.h", "    return wq_attempt(queue, WQ_READER, value);", [[
      for (uint64_t start = wm_ticks(); wm_flat_thread() == 0 && wm_ticks() - start < 3000000;) wm_pause(0);
      return wq_attempt(queue, WQ_READER, value);]], "templates/queue/late.h")
    local row = measure({ 'backend = "late", api = "try", threads = 200, block_size = 1, latency = "on"' })[1]
    assert.equal("ok", row.status, row.reason)
    assert.is_true(0 < row.enq_p50_ns and row.enq_p50_ns <= row.enq_p99_ns and row.enq_p99_ns <= row.enq_p999_ns)
    assert.is_true(row.enq_p999_ns <= row.enq_max_ns)
    assert.is_true(row.deq_p50_ns <= row.deq_p99_ns and row.deq_p99_ns < 2.9e6)
    assert.is_true(2.9e6 < row.deq_p999_ns and row.deq_p999_ns <= row.deq_max_ns)
  end)

  it("skip what would deadlock or pass a limit, and say why", function()
    local cases = {
      { 'backend = "sfq", api = "wait", threads = 61, mode = "contention"', "as many dequeues as enqueues" },
      { 'backend = "sfq", api = "wait", threads = 62, mode = "alternate"', "as many dequeues as enqueues" },
      { 'backend = "sfq", api = "wait", threads = 63, prefill = 95', "32 enqueues would wait" },
      { 'backend = "sfq", api = "wait", threads = 64, mode = "burst", prefill = 50', "256 enqueues would wait" },
      { 'backend = "sfq", api = "wait", threads = 65, mode = "split", producer_percent = 25', "matching totals" },
      { 'backend = "sfq", api = "wait", threads = 66, mode = "split", producer_percent = 50', "its own later" },
      { 'backend = "sfq", api = "wait", threads = 69, mode = "random"', "as many dequeues as enqueues" },
      { 'backend = "sfq", threads = 70, active_lanes = 33', "a wave has 32 lanes" },
      { 'backend = "sfq", api = "wait", threads = 71, prefill = 95, active_lanes = 13' },
      { 'backend = "sfq", api = "wait", threads = 72, prefill = 95, active_lanes = 14', "14 enqueues would wait" },
      { 'backend = "sfq", api = "wait", threads = 96, active_lanes = 2, mode = "split", producer_percent = 50',
        "its own later" },
      { 'backend = "sfq", api = "wait", threads = 100, active_lanes = 3, mode = "split", producer_percent = 50' },
      { 'backend = "bq", api = "wait", threads = 67', "no wait interface" },
      { 'backend = "ceiling", mode = "fifo", threads = 68', "no values" },
      { 'backend = "glfq", threads = 257', "no more threads than its capacity" },
      { 'backend = "gwfq", capacity = 131072, threads = 65536', "at most 65535" },
      { 'backend = "sfq", api = "wait", threads = 128, mode = "split", producer_percent = 50' },
      { 'backend = "sfq", api = "wait", threads = 129, mode = "burst"' },
      { 'backend = "ymc", capacity = 1, threads = 1' },
    }
    local blocks, reasons = {}, {}
    for i, case in ipairs(cases) do
      blocks[i], reasons[tonumber(case[1]:match("threads = (%d+)"))] = case[1], case[2]
    end
    local rows, result = measure(blocks)
    assert.is_true(result.ok, result.err)
    assert.equal(#cases, #rows)
    for _, row in ipairs(rows) do
      assert.equal(reasons[row.threads] and "skipped" or "ok", row.status)
      assert.truthy(row.reason:find(reasons[row.threads] or "", 1, true), row.reason)
    end
  end)

  it("mark each measurement for a profiler, only when asked", function()
    local log = sandbox.path .. "/ranges.log"
    local source = sandbox:write("roctx.c", ([[
      #include <stdio.h>
      static int note(const char *line)
      { FILE *log = fopen("%s", "a"); fprintf(log, "%%s\n", line); return fclose(log); }
      int roctxRangePushA(const char *name) { return note(name); }
      int roctxRangePop(void) { return note("end"); }]]):format(log))
    local library = sandbox.path .. "/librocprofiler-sdk-roctx.so"
    assert.is_true(sandbox:run("${CC:-cc} " .. shell.join({ "-shared", "-fPIC", source, "-o", library })).ok)
    local point, path = { 'backend = "bq", threads = 45' }, shell.quote("LD_LIBRARY_PATH=" .. sandbox.path)

    measure(point, path)
    assert.is_nil(sandbox:read("ranges.log"))
    measure(point, path .. " RANGES=1")
    assert.equal("throughput bq balanced threads=45\nend\n", sandbox:read("ranges.log"))
    assert.equal("RANGES=yes is neither 0 nor 1", measure(point, "RANGES=yes")[1].reason)
  end)
end)
