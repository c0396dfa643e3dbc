local Sandbox = require("support.sandbox")

describe("drafts", function()
  local box

  setup(function()
    box = Sandbox.new()
    box:shell("cp tests/kernels/files/heavy.* tests/kernels/files/on_device.c $box")
  end)

  -- How the 17 points of a search's first two rounds were compiled.
  local function build(source)
    box:write("heavy.cu", source)
    local command = "WORK=%s MATRIX=%s/heavy.lua JOBS=2 PLATFORM=nvidia ARCH=sm_90 $LUA tests/compilers/drafts.lua"
    local result = box:run(command:format(box.path, box.path))
    assert(result.ok, result.err)
    local out = "\n" .. result.out
    return out, select(2, out:gsub("\ndraft", "")), select(2, out:gsub("\nfull", ""))
  end

  it("serve a search after its first round, without the host's code and headers", function()
    local out, drafts, full = build(box:read("heavy.cu"))
    assert.same({ 9, 8 }, { drafts, full })
    assert.matches("draft [^\n]* heavy.cu ", out)
    assert.not_matches(" iostream ", out)
    assert.not_matches(" vector ", out)
  end)

  it("are not used where a header that they lack changes the code", function()
    local copy = "\n#ifdef _GLIBCXX_VECTOR\n y[i] = x[i];\n#else\n y[i] = -x[i];\n#endif\n"
    local _, drafts, full = build((box:read("heavy.cu"):gsub("y%[i%] = x%[i%];", copy)))
    assert.same({ 0, 17 }, { drafts, full })
  end)
end)
