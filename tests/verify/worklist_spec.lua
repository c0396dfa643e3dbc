local fs = require("core.fs")
local Sandbox = require("support.sandbox")

describe("make verify FAMILY=worklist", function()
  local box = Sandbox.new()

  local function verify(arguments)
    return box:make("verify FAMILY=worklist CFLAGS=-O1 " .. arguments)
  end

  it("passes the worklist in every order and over every queue, and reaches its rare paths", function()
    local result = verify("SCHEDULES=210")
    assert(result.ok, result.out)
    assert.matches("^exactly once: blockwise: [1-9]%d* tasks, 210 seeds, ", result.out)
    for _, event in ipairs({ "phase", "stale item", "turn", "stop", "report" }) do
      assert.matches(" [1-9]%d* " .. event, result.out)
    end
  end)

  local findings = {
    all_in_reserve = "few resident.*does not end",
    deaf_to_stop = "went on long after",
    no_end = "does not end",
    silent_loss = "no lack of room was reported",
    spin_apart = "in lock%-step.*does not end",
    stack_leak = "never freed",
  }
  local orders = { phase = "priority", stack = "depth" }

  for _, file in ipairs(fs.list("gen/families/worklist/mutants")) do
    local name = file:gsub("%.lua$", "")
    it("catches the mutant " .. name, function()
      local order = orders[name:match("^%a+")] or "fifo"
      local result = verify(("SCHEDULES=4000 QUEUE=batchq ORDER=%s MUTANT=%s"):format(order, name))
      assert.is_false(result.ok)
      assert.matches("^violation: .*SEED=%d+.*" .. (findings[name] or ""), result.out .. result.err)
    end)
  end

  it("replays a failure from its seed", function()
    local broken = "QUEUE=batchq ORDER=fifo MUTANT=silent_loss "
    local first = verify(broken).out
    assert.equal(first, verify(broken .. first:match("SEED=%d+")).out)
  end)
end)
