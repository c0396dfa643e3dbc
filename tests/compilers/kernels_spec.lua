local Sandbox = require("support.sandbox")

describe("users' kernels", function()
  for _, arch in ipairs({ "sm_90", "gfx90a" }) do
    it("compile for " .. arch .. " from CUDA and from HIP, and again when a header changes", function()
      local box = Sandbox.new()
      assert(box:run("cp -R tests/kernels/files/. " .. box.path).ok)
      local build = ("-j2 build PLATFORM= ARCH=%s CFLAGS=-Werror MATRIX=%s/features.lua"):format(arch, box.path)
      box:must(build)
      assert.not_matches("compiling", box:make(build).err)
      box:write("parts/lanes.cuh", "broken\n")
      assert.is_false(box:make(build .. " ONLY=BLOCK=64").ok)
      box:write("features.lua", (box:read("features.lua"):gsub("f32%(3%)", "f64(3)"):gsub('"scale.c"', "nil")))
      assert.matches("features.lua:%d+: argument 2 is one f64", box:make(build .. " ONLY=family=scale").err)
    end)
  end
end)
