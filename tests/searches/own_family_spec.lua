local Sandbox = require("support.sandbox")

describe("a user's family on the worklist", function()
  local box = Sandbox.new()

  local function measure(axes)
    box:run(("rm -rf %s/results; cp -r tests/searches/spread/. %s"):format(box.path, box.path))
    local result = box:make("matrix", ('return { spread { backend = "plain", %s } }'):format(axes))
    assert(box:read("results/spread.csv"), result.err)
    return box:rows("spread")
  end

  it("can hand over as many ranges of 32 as the capacity promises", function()
    local row = measure("items = 4096, capacity = 4096")[1]
    assert.equal("ok", row.status, row.reason)
  end)

  it("turns to depth-first before work that grows quickly has filled the queues", function()
    local row = measure("items = 8, levels = 3, capacity = 1")[1]
    assert.equal("ok", row.status, row.reason)
  end)

  it("is told of a push before the first step, and of a hand-over during a run", function()
    local rows = measure('order = "priority", items = { 1, 4096 }, mistake = { "early_push", "late_hand_over" }')
    assert.equal(4, #rows)
    for _, row in ipairs(rows) do
      assert.matches("does not fit its worklist", row.reason)
    end
  end)
end)
