local Sandbox = require("support.sandbox")

describe("make doctor", function()
  it("passes where the tests can run", function()
    assert.matches("ok +GNU m4", Sandbox.new():must("doctor"))
  end)

  it("names a missing tool and how to get it, and fails", function()
    for setting, advice in pairs({
      ["M4=no-such-m4"] = "missing  GNU m4, for make matrix: apt install m4, or conda install m4",
      ["LUA=no-such-lua"] = "missing  Lua 5.3 or later, for make matrix: apt install lua5.4",
      ["PLATFORM=nvidia NVCC=no-such-nvcc"] = "missing  nvcc, for make matrix: apt install nvidia-cuda-toolkit",
    }) do
      local result = Sandbox.new():make("doctor " .. setting)
      assert.is_false(result.ok)
      assert.matches(advice, result.out, 1, true)
    end
  end)
end)
