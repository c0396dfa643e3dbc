local Sandbox = require("support.sandbox")
local measure = require("support.measure_queues")

describe("a queue whose order is relaxed", function()
  local sandbox = Sandbox.new()

  -- Two rings. Values go to one by their parity, so one can be full early; dequeues prefer the first.
  local SHARDS = [[
#define wq_bytes wq_shard_bytes
#define wq_init wq_shard_init
#define wq_try_enqueue wq_shard_enqueue
#define wq_try_dequeue wq_shard_dequeue
#include "templates/queue/bq.h"
#undef wq_bytes
#undef wq_init
#undef wq_try_enqueue
#undef wq_try_dequeue
WM_HOST_DEVICE size_t wq_bytes(unsigned threads) { return 2 * wq_shard_bytes(threads); }
WM_DEVICE void wq_init(wq_queue *q, wm_queue_setup setup) { wq_shard_init(q, setup); wq_shard_init(q + 1, setup); }
WM_DEVICE wm_result wq_try_enqueue(wq_queue *q, uint64_t value)
{
    %s
    return wq_shard_enqueue(q + value %% 2, value);
}
WM_DEVICE wm_result wq_try_dequeue(wq_queue *q, uint64_t *value)
{
    return wq_shard_dequeue(q, value) == WM_OK ? WM_OK : wq_shard_dequeue(q + 1, value);
}
]]
  local LUA = 'return { fifo_order = %q, defaults = { layout = "wide", backoff = 0 } }'
  local function add(name, fault, order)
    sandbox:write("templates/queue/" .. name .. ".h", SHARDS:format(fault))
    sandbox:write("templates/queue/" .. name .. ".lua", LUA:format(order))
  end
  add("shards", "", "relaxed")
  add("boasts", "", "strict")
  add("loses", "if (value % 97 == 0) return WM_OK;", "relaxed")
  add("repeats", "if (value % 97 == 0) wq_shard_enqueue(q, value);", "relaxed")

  it("is timed and marked, unless it loses or repeats values, or calls itself strict", function()
    local found = {}
    local rows = measure(sandbox, { 'backend = { "shards", "boasts", "loses", "repeats" }, threads = 64' })
    for _, row in ipairs(rows) do
      local fault = row.reason:match("lost") or row.reason:match("twice")
      found[row.backend] = { row.status, row.verdict, row.fifo_order, fault }
    end
    assert.same({
      shards = { "ok", "exactly_once", "relaxed" },
      boasts = { "wrong", "violation", "strict" },
      loses = { "wrong", "violation", "relaxed", "lost" },
      repeats = { "wrong", "violation", "relaxed", "twice" },
    }, found)
  end)

  it("has its overtaking counted in fifo, in a row that reads back", function()
    local row = measure(sandbox, { 'backend = "shards", threads = 1, mode = "fifo"' })[1]
    assert.equal("ok", row.status, row.reason)
    -- Each round of three launches gives 0, 2, 4, 6, 1, 3, 5.
    assert.equal(row.launches, row.out_of_order)
    assert.truthy(sandbox:must("best"):find("shards", 1, true))
  end)

  it("is judged anew when it changes its promise", function()
    local matrix = 'return { queue { backend = "turns", threads = 64, capacity = 256, run_ms = 5, warmup_ms = 0 } }'
    local box = Sandbox.new()
    box:write("templates/queue/turns.h", SHARDS:format(""))
    for _, step in ipairs({ { "strict", "wrong" }, { "relaxed", "ok" }, { "strict", "wrong" } }) do
      box:write("templates/queue/turns.lua", LUA:format(step[1]))
      box:make("matrix", matrix)
      assert.same(step, { box:rows("queue")[1].fifo_order, box:rows("queue")[1].status })
    end
  end)

  it("is verified for its values", function()
    local options = " SCHEDULES=4 OPERATIONS=2000"
    assert.matches("^exactly_once: shards %(relaxed order%): ", sandbox:must("-j verify BACKEND=shards" .. options))
    assert.matches("^violation.*lost", sandbox:make("-j verify BACKEND=loses SUITE=scale" .. options).out)
  end)

  it("says so when exported", function()
    local said = sandbox:must("export BACKEND=shards CAPACITY=64 TO=" .. sandbox.path .. "/q.h")
    assert.matches("shards %(relaxed order%)", said)
    assert.matches("Its order is relaxed", sandbox:read("q.h"))
  end)

  it("must spell its order right", function()
    add("typo", "", "relax")
    local result = sandbox:make("matrix", 'return { queue { backend = "typo", threads = 1, capacity = 4 } }')
    assert.matches('the queue typo: unknown fifo_order "relax"; did you mean "relaxed"', result.err)
    sandbox:write("templates/queue/typo.lua", 'return { fifo_ordr = "relaxed" }')
    assert.matches('unknown field "fifo_ordr"; did you mean "fifo_order"', sandbox:make("list").err)
  end)
end)
