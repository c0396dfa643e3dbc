local Sandbox = require("support.sandbox")

describe("a queue's window", function()
  local sandbox = Sandbox.new()
  local ENQUEUE = "    return wq_call(queue, WQ_WRITER, &value)"
  local rows = {}

  -- A copy of BQ with one more word, `note`. Each edit puts its text before the text that it names.
  local function variant(name, relocatable, edits)
    local header, lua = "templates/queue/" .. name .. ".h", "templates/queue/" .. name .. ".lua"
    sandbox:edit("templates/queue/bq.h", "} wq_queue;", "uint64_t note; } wq_queue;", header)
    for old, new in pairs(edits) do
      local content = sandbox:read(header)
      local at = assert(content:find(old, 1, true), old)
      sandbox:write(header, content:sub(1, at - 1) .. new .. content:sub(at))
    end
    sandbox:write(lua, (sandbox:read(lua):gsub("relocatable = true", "relocatable = " .. tostring(relocatable))))
  end

  setup(function()
    -- It loses values once it is no longer where wq_init saw it.
    local pointing = {
      ["    if (setup.worker == 0)"] = "queue->note = (uintptr_t)queue;",
      [ENQUEUE] = "if (queue->note != (uintptr_t)queue) return WM_OK;",
    }
    variant("rebuilt", false, pointing)
    variant("copied", true, pointing)
    -- It calls the enqueues of block 0 slow.
    variant("first", true, {
      [ENQUEUE] = "if (wm_block() == 0) wm_add64(&queue->note, 1, WM_RELAXED);",
      ["state->tail ="] = "state->slow_operations = queue->note;",
    })
    sandbox:make("-j matrix", [[
      local function block(axes)
        axes.capacity, axes.block_size, axes.chunk_ops = axes.capacity or 256, 32, 2
        axes.threads, axes.run_ms, axes.warmup_ms = axes.threads or 45, 200, 0
        return queue(axes)
      end
      return {
        block { backend = { "rebuilt", "copied" }, prefill = 50 },
        block { backend = "first", threads = 135, mode = "split", producer_percent = 23 },
        block { backend = "ymc", pool = 4096, prefill = 50 },
      }]])
    for _, row in ipairs(sandbox:rows("queue")) do
      rows[row.backend] = row
    end
  end)

  it("builds a queue anew at each placement, unless it is relocatable", function()
    assert.equal("ok", rows.rebuilt.status, rows.rebuilt.reason)
    assert.is_true(tonumber(rows.rebuilt.placements) > 1)
    assert.equal("wrong", rows.copied.status)
    assert.matches("values were lost", rows.copied.reason)
  end)

  it("copies a queue that takes several pieces", function()
    assert.equal("ok", rows.ymc.status, rows.ymc.reason)
    assert.is_true(tonumber(rows.ymc.footprint_bytes) > 32 << 20 and tonumber(rows.ymc.placements) > 1)
  end)

  it("gives each whole block its turn at producing", function()
    local row = rows.first
    assert.equal(row.launches * 32 * 2, row.enq_success + row.enq_fail)
    assert.equal(row.launches * 103 * 2, row.deq_success + row.deq_empty)
    -- One of the four whole blocks produces, so block 0 does in a quarter of the launches.
    assert.near(100 * 32 / 135 / 4, tonumber(row.slow_pct), 2)
  end)
end)
