local fs = require("core.fs")
local Sandbox = require("support.sandbox")
local shell = require("core.shell")

describe("make verify", function()
  local box = Sandbox.new()

  local function verify(arguments)
    return box:make("verify CFLAGS=-O1 SCHEDULES=900 " .. arguments)
  end

  -- What must give each away, where only one thing should.
  local findings = {
    kept_request = "dequeued but never enqueued",
    hasty_refusal = " is reported",
    late_release = "memory.*did not see the payload",
    one_queue = "lanes name different queues",
    open_put = "churn",
    resolve_no_acquire = "memory.*did not see the payload",
    stale_helper = "churn",
    stale_refusal = "strict memory.* is reported",
    stale_tail = "memory.* is reported",
    duplicate = "dequeued twice",
    false_empty = "EMPTY is reported",
    false_full = "FULL is reported",
    false_progress = "it is not lock%-free",
    lock_step = "in lock%-step.*a hang, with Head %d+ and Tail %d+; lanes: "
      .. ".*standing for their wave at templates/queue/sfq.h:%d+",
    reorder = "overtakes",
    ticket_wrap = "first ticket [1-9]",
  }

  -- The suites that come first would only take time.
  local suites = {
    kept_request = "churn", no_note = "churn", open_put = "churn", stale_helper = "churn", stale_tail = "churn",
    one_queue = "faults",
  }

  local names = fs.list("gen/families/queue/mutants")
  it("has at least ten mutants to catch", function()
    assert.is_true(#names >= 10)
  end)

  for _, file in ipairs(names) do
    local name = file:gsub("%.lua$", "")
    it("catches the mutant " .. name, function()
      local result = verify("MUTANT=" .. name .. (suites[name] and " SUITE=" .. suites[name] or ""))
      assert.is_false(result.ok)
      assert.matches("^violation: .*" .. (findings[name] or "SEED=%d+"), result.out .. "\n" .. result.err)
      assert.matches("\n  history: ", result.out)
    end)
  end

  it("replays a failure exactly from its seed, and keeps a history that fails too", function()
    local first = verify("MUTANT=false_empty").out
    local again = verify("MUTANT=false_empty " .. first:match("SEED=%d+")).out
    assert.equal(first:match("^(.*)  history: "), again:match("^(.*)  history: "))
    local kept = first:match("history: (.*)")
    assert.equal(fs.read(kept), fs.read(again:match("history: (.*)")))
    assert.matches("^violation: EMPTY", box:make("lincheck " .. shell.quote("FILE=" .. kept)).out)
  end)

  it("names the nearest mutant and backend", function()
    assert.matches('did you mean "drop"', verify("MUTANT=dorp").err)
    assert.matches('did you mean "batchq"', verify("BACKEND=batch").err)
  end)
end)
