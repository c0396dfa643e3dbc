local verify_backend = require("support.verify_backend")

describe("a blocking queue", function()
  for _, backend in ipairs({ "sfq", "bq", "batchq" }) do
    it(backend .. " is linearizable, and a frozen wave can block it", function()
      assert.is_true(verify_backend(backend).blocked > 0)
    end)
  end
end)
