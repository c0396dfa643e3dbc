local verify_backend = require("support.verify_backend")

describe("a non-blocking queue", function()
  for _, backend in ipairs({ "glfq", "gwfq", "ymc" }) do
    it(backend .. " is linearizable, and goes on beside a frozen wave", function()
      local seen = verify_backend(backend)
      assert.equal(0, seen.blocked)
      assert.is_true(seen.outrun >= 10)
      assert.equal(backend ~= "glfq", seen.slow > 0)
    end)
  end

  it("is not called wrong when churn exhausts its small pool", function()
    local out = require("support.sandbox").new():must("verify BACKEND=ymc SUITE=churn SCHEDULES=20 CFLAGS=-O1")
    assert.matches("^linearizable", out)
  end)
end)
