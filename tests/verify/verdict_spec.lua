local Sandbox = require("support.sandbox")
local shell = require("core.shell")

describe("a queue row", function()
  local matrix = [[return { queue { backend = { %s }, api = "try", capacity = 256, block_size = 32, threads = 45,
    run_ms = 5, warmup_ms = 0 } }]]

  it("is linearizable once a history has been checked; the ceiling has no verdict", function()
    local box = Sandbox.new()
    box:must("matrix CFLAGS=-O1", matrix:format('"bq", "ceiling"'))
    local rows = box:rows("queue")
    assert.same({ "linearizable", "none" }, { rows[1].verdict, rows[2].verdict })
    assert.is_true(tonumber(rows[1].checked_ops) > 2 * 256)
  end)

  it("is not wrong for never losing a race", function()
    local box = Sandbox.new()
    box:write("templates/queue/bq.lua", (assert(io.open("templates/queue/bq.lua")):read("a")
      :gsub("relocatable = true,", '%0 reports = { "EMPTY", "FULL", "BUSY" },')))
    assert.matches("BUSY", box:read("templates/queue/bq.lua"))
    box:must("matrix CFLAGS=-O0", matrix:format('"bq"'))
  end)

  it("is wrong, with no rates and its history kept, if the queue reorders what it conserves", function()
    local box = Sandbox.new()
    box:edit("templates/queue/sfq.h", table.unpack(dofile("gen/families/queue/mutants/reorder.lua").edits[1], 2))
    assert.is_false(box:make("matrix CFLAGS=-O1", matrix:format('"sfq"')).ok)
    local row = box:rows("queue")[1]
    assert.same({ "wrong", "violation", "" }, { row.status, row.verdict, row.succ_mops })
    assert.matches("overtakes", row.reason)
    assert.matches("^violation", box:make("lincheck " .. shell.quote("FILE=" .. box.path .. "/" .. row.history)).out)
  end)

  it("is wrong if the timed run alone loses or changes a value", function()
    for fault, reason in pairs({ ["return WM_OK"] = "values were lost", ["value++"] = "values were changed" }) do
      local box = Sandbox.new()
      -- The recorded run has three blocks, and the timed one two.
      local call = "return wq_call(queue, WQ_WRITER, &value)"
      box:edit("templates/queue/bq.h", call, ("if (wm_blocks() == 2 && wm_thread() == 44) %s; %s"):format(fault, call))
      assert.is_false(box:make("matrix CFLAGS=-O1", matrix:format('"bq"')).ok)
      local row = box:rows("queue")[1]
      assert.same({ "wrong", "" }, { row.status, row.succ_mops })
      assert.matches(reason, row.reason)
    end
  end)
end)
