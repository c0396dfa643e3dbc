local Sandbox = require("support.sandbox")

describe("a user's family on the worklist", function()
  local box = Sandbox.new()

  local function measure(axes)
    box:run(("rm -rf %s/results; cp -r tests/searches/spread/. %s"):format(box.path, box.path))
    local result = box:make("matrix", ('return { spread { backend = "plain", %s } }'):format(axes))
    assert(box:read("results/spread.csv"), result.err)
    return box:rows("spread")[1]
  end

  it("can hand over as many ranges of 32 as the capacity promises", function()
    local row = measure("items = 4096, capacity = 4096")
    assert.equal("ok", row.status, row.reason)
  end)

  it("is told if a push before the first step has lost work", function()
    assert.matches("does not fit its worklist", measure("pushes_early = 1").reason)
  end)
end)
