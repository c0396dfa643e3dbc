local Sandbox = require("support.sandbox")
local shell = require("core.shell")
local targets = require("compilers.targets")

describe("a header that only a GPU compiler takes", function()
  local headers = shell.capture("find templates -name '*.h' | grep -Ef tests/compilers/gpu-only.txt")
  for header in headers:gmatch("%S+") do
    it("compiles alone: " .. header, function()
      local box, arch = Sandbox.new(), header:find("amd%.h$") and "gfx90a" or "sm_90"
      local source = box:write("alone.c", ('#include "%s"\n'):format(header))
      local result = box:run(("%s -I. -c %s -o %s.o"):format(targets.all[arch].compiler, source, source))
      assert(result.ok, result.err)
    end)
  end
end)

describe("a module is built again", function()
  for arch, macro in pairs({ sm_90 = "__CUDA_ARCH__", gfx90a = "__HIP_DEVICE_COMPILE__" }) do
    it("for " .. arch .. " when a header changes that only its device code includes", function()
      local box = Sandbox.new("a b")
      box:edit("templates/memory/copy.h", "WM_EXPORT", "#ifdef " .. macro .. "\n#include <mine.h>\n#endif\nWM_EXPORT")
      local build = ("-j2 build PLATFORM= ARCH=%s GPUFLAGS=-Iextra"):format(arch)
      box:write("extra/mine.h", "\n")
      box:must(build, 'return { memory { backend = "copy" } }')
      assert.not_matches("compiling", box:make(build).err)
      box:write("extra/mine.h", "broken\n")
      assert.is_false(box:make(build).ok)
    end)
  end
end)
