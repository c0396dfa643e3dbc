local Sandbox = require("support.sandbox")
local shell = require("core.shell")
local targets = require("compilers.targets")

describe("an exported primitive builds its test program", function()
  local function build(arch, program, exports)
    local box, target = Sandbox.new(), targets.all[arch]
    for name, arguments in pairs(exports) do
      box:must(("export %s NAME=%s TO=%s"):format(arguments, name, shell.quote(box.path .. "/" .. name .. ".h")))
    end
    local result = box:run(("%s %s -I. -I%s tests/histogram/%s.c -o %s"):format(
      target.compiler, target.strict, shell.quote(box.path), program, shell.quote(box.path .. "/program")))
    assert(result.ok, result.err)
    assert.is_string(box:read("program"))
  end

  for arch, type in pairs({ sm_90 = "u32", gfx90a = "f32" }) do
    it("for the histogram on " .. arch, function()
      build(arch, "calls", { wh = "FAMILY=histogram TYPE=" .. type })
    end)

    it("for two reductions on " .. arch, function()
      build(arch, "reductions", { sum = "FAMILY=reduce TYPE=f32", top = "FAMILY=reduce OP=max TYPE=i64" })
    end)
  end
end)
