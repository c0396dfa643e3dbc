local Sandbox = require("support.sandbox")
local measure = require("support.measure_queues")

describe("the conditions of a queue's calls", function()
  local sandbox = Sandbox.new()

  local function attempts(row)
    assert.equal("ok", row.status, row.reason)
    return (row.enq_success + row.enq_fail) / row.launches, (row.deq_success + row.deq_empty) / row.launches
  end

  -- Writes a BQ that runs `code` before each enqueue, and reports its counter `seen` as the slow operations.
  local function write_bq(name, code)
    local path, enqueue = "templates/queue/" .. name .. ".h", "    return wq_call(queue, WQ_WRITER, &value)"
    sandbox:edit("templates/queue/bq.h", enqueue, code .. enqueue, path)
    local source = sandbox:read(path):gsub("    wq_slots slots;", "    uint64_t seen;\n%0")
    sandbox:write(path, (source:gsub("state%->tail =", "state->slow_operations = queue->seen; %0")))
  end

  -- Counts the enqueues by lanes above 2, and in the high half those in groups of 10 or fewer.
  write_bq("probe", [[
    wm_mask group = wm_active();
    wm_add64(&queue->seen, (wm_lane() > 2) + ((uint64_t)(wm_leads(group) && wm_count(group) <= 10) << 32), WM_RELAXED);
  ]])

  it("let only the first active_lanes of each wave call", function()
    for _, row in ipairs((measure(sandbox, { 'backend = "probe", threads = 66, active_lanes = { 3, 4, "all" }' }))) do
      local callers = row.active_lanes == "all" and 66 or 2 * row.active_lanes + 2
      assert.same({ 7 * callers, 7 * callers }, { attempts(row) })
      assert.equal(row.active_lanes == 3, row.slow_ops & 0xFFFFFFFF == 0)
    end
  end)

  it("share the roles among the lanes that call, by wave and by block", function()
    -- 10 waves, in blocks of 48 whose second wave is short.
    local block = 'backend = "batchq", api = { "try", "block" }, block_size = 48, threads = 240, active_lanes = 20, '
    local modes = 'mode = { "split", "contention", "burst" }, producer_percent = 25'
    local wanted = { split = { 45 * 7, 135 * 7 }, contention = { 126 * 7, 54 * 21 }, burst = { 180, 180 } }
    local rows = measure(sandbox, { block .. modes, block .. 'mode = "random"' })
    assert.equal(8, #rows)
    for _, row in ipairs(rows) do
      local enqueues, dequeues = attempts(row)
      if row.mode == "random" then
        assert.near(180 * 7, enqueues + dequeues, 1e-6)
        assert.near(90 * 7, enqueues, 90)
      else
        assert.same(wanted[row.mode], { enqueues, dequeues })
      end
    end
  end)

  it("have each lane toss its own coin in random", function()
    local row = measure(sandbox, { 'backend = "probe", mode = "random", capacity = 65536, threads = 32768' })[1]
    local enqueues, dequeues = attempts(row)
    assert.near(0.5, enqueues / (enqueues + dequeues), 0.005)
    -- Of 32 fair coins, 10 or fewer show heads 2.5% of the time. The count includes untimed launches.
    local all_launches = (row.slow_ops & 0xFFFFFFFF) / (enqueues * 29 / 32)
    assert.near(0.025, (row.slow_ops >> 32) / (all_launches * 1024 * 7), 0.008)
  end)

  it("spend work_ns before each call", function()
    local block = 'backend = "bq", threads = 2, work_ns = 200000, mode = { "balanced", "jitter", "random" }'
    for _, row in ipairs((measure(sandbox, { block }))) do
      local enqueues, dequeues = attempts(row)
      assert.is_true(row.elapsed_ms / row.launches >= 0.2 * (enqueues + dequeues) / 2)
    end
  end)

  it("give a verdict on the lanes that call", function()
    -- Drops a value of the hundredth group of exactly lanes 0 to 4. Any check may form a few such groups, as when
    -- it fills a queue that has room for five.
    write_bq("sparse", [[
      if (wm_active() == 31 && wm_lane() == 4 && wm_add64(&queue->seen, 1, WM_RELAXED) == 99)
          return WM_OK;
    ]])
    local verdicts = {}
    for _, row in ipairs((measure(sandbox, { 'backend = "sparse", threads = 64, active_lanes = { 4, 5 }' }))) do
      verdicts[row.active_lanes] = row.verdict
    end
    assert.same({ [4] = "linearizable", [5] = "violation" }, verdicts)
  end)
end)
