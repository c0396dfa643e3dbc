local fs = require("core.fs")
local Sandbox = require("support.sandbox")

describe("make verify FAMILY=worklist", function()
  local box = Sandbox.new()

  local function verify(arguments)
    return box:make("verify FAMILY=worklist CFLAGS=-Og " .. arguments)
  end

  it("passes the worklist in every order and over every queue, and reaches its rare paths", function()
    local result = verify("SCHEDULES=112")
    assert(result.ok, result.out)
    assert.matches("^exactly once: blockwise: [1-9]%d* tasks, 112 seeds, ", result.out)
    for _, event in ipairs({ "phase", "stale item", "turn", "stop", "report" }) do
      assert.matches(" [1-9]%d* " .. event, result.out)
    end
  end)

  local findings = {
    all_in_reserve = "few resident.*does not end",
    deaf_to_stop = "went on long after",
    no_end = "does not end",
    phase_old_request = "does not end",
    phase_same_name = "does not end",
    silent_loss = "no lack of room was reported",
    spin_apart = "in lock%-step.*does not end",
    stack_leak = "never freed",
  }
  local orders = { phase = "priority", stack = "depth" }
  -- These take long to find, so a seed that is known to show them is tried first.
  local seeds = {
    phase_gate_unordered = 21, phase_old_request = 157, phase_same_name = 62, phase_sifts_asked = 46,
    phase_unnoticed = 207, stack_overwritten = 1305,
  }
  -- Numbers leap by whole rounds of the queues, and only a short round lets them wrap exactly.
  local suites = { phase_same_name = "defaults" }

  for _, file in ipairs(fs.list("gen/families/worklist/mutants")) do
    local name = file:gsub("%.lua$", "")
    it("catches the mutant " .. name, function()
      local order = orders[name:match("^%a+")] or "fifo"
      local broken = ("SUITE=%s ORDER=%s MUTANT=%s "):format(suites[name] or "tiny", order, name)
      local result = seeds[name] and verify(broken .. "SEED=" .. seeds[name])
      if not result or result.ok then
        result = verify(broken .. "SCHEDULES=4000")
      end
      assert.is_false(result.ok)
      assert.matches("^violation: .*SEED=%d+.*" .. (findings[name] or ""), result.out .. result.err)
    end)
  end

  it("replays a failure from its seed", function()
    local broken = "SUITE=tiny ORDER=depth MUTANT=stack_leak "
    local first = verify(broken).out
    assert.equal(first, verify(broken .. first:match("SEED=%d+")).out)
  end)
end)
