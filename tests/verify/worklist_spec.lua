local fs = require("core.fs")
local Sandbox = require("support.sandbox")

describe("make verify FAMILY=worklist", function()
  local box = Sandbox.new()

  local function verify(arguments)
    return box:make("verify FAMILY=worklist CFLAGS=-O1 " .. arguments)
  end

  it("passes the worklist over every queue, and sees it run out of room", function()
    local result = verify("SCHEDULES=400")
    assert(result.ok, result.out)
    assert.matches("^exactly once: blockwise: [1-9]%d* tasks, 400 seeds, .* [1-9]%d* reports", result.out)
  end)

  local findings = {
    all_in_reserve = "few resident.*does not end",
    no_end = "does not end",
    silent_loss = "no lack of room was reported",
    spin_apart = "in lock%-step.*does not end",
  }

  for _, file in ipairs(fs.list("gen/families/worklist/mutants")) do
    local name = file:gsub("%.lua$", "")
    it("catches the mutant " .. name, function()
      local result = verify("SCHEDULES=4000 MUTANT=" .. name)
      assert.is_false(result.ok)
      assert.matches("^violation: .*SEED=%d+.*" .. (findings[name] or ""), result.out .. result.err)
    end)
  end

  it("replays a failure from its seed", function()
    local first = verify("MUTANT=silent_loss").out
    assert.equal(first, verify("MUTANT=silent_loss " .. first:match("SEED=%d+")).out)
  end)
end)
