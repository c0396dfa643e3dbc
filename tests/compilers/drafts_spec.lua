local Sandbox = require("support.sandbox")

describe("drafts", function()
  local box, heavy

  setup(function()
    box = Sandbox.new()
    box:shell("cd tests/kernels/files && cp heavy.* blockwise.* on_device.c $box")
    heavy = box:read("heavy.cu")
  end)

  -- Returns what drafts.lua prints, and how many points were drafts and how many were not.
  local function build(name, source)
    box:write(name .. ".cu", source)
    local command = "WORK=%s MATRIX=%s/%s.lua JOBS=2 PLATFORM=nvidia ARCH=sm_90 $LUA tests/compilers/drafts.lua"
    local result = box:run(command:format(box.path, box.path, name))
    assert(result.ok, result.err)
    local out = "\n" .. result.out
    return out, { select(2, out:gsub("\ndraft", "")), (select(2, out:gsub("\nfull", ""))) }
  end

  it("serve a search after its first round, without the host's code and headers", function()
    local out, counts = build("heavy", heavy)
    assert.same({ 9, 8 }, counts)
    assert.matches("draft [^\n]* heavy.cu ", out)
    assert.not_matches(" iostream ", out)
    assert.not_matches(" vector ", out)
  end)

  it("are not used where a header that they lack changes the code", function()
    local copy = "\n#ifdef _GLIBCXX_VECTOR\n y[i] = x[i];\n#else\n y[i] = -x[i];\n#endif\n"
    assert.same({ 0, 17 }, select(2, build("heavy", (heavy:gsub("y%[i%] = x%[i%];", copy)))))
  end)

  it("lose only the point that does not compile, when it spoils a batch", function()
    box:write("heavy.lua", (box:read("heavy.lua"):gsub("range%(1, 64%) }, search = 20", "range(1, 24) }")))
    local source = heavy:gsub("for %(", 'static_assert(CASE != 10, "");\n%0')
    assert.same({ 19, 4 }, select(2, build("heavy", source)))
    assert.matches("batch", table.concat(box:list("generated/heavy"), " "))
  end)

  it("share a heavy header in batches, where no point sees another's macros", function()
    assert.same({ 16, 4 }, select(2, build("blockwise", box:read("blockwise.cu"))))
    local batches = box:run(("cat %s/generated/blockwise/batch-*"):format(box.path)).out
    assert.equal(3, select(2, batches:gsub("#include <cub/", "")))
  end)

  it("are not batched with a header of the user's, which may read the point's macros", function()
    local source = box:read("blockwise.cu"):gsub("#if CASE %% 2", "#include <mine.h>\n#ifdef ODD")
    box:write("mine.h", "#pragma once\n#if CASE % 2\n#define ODD 1\n#endif\n")
    box:write("blockwise.lua", (box:read("blockwise.lua"):gsub("1, 20", "1, 8"):gsub("grid = 1", "search = 4, %0")))
    box:shell("rm $box/generated/blockwise/batch-*")
    build("blockwise", source)
    assert.not_matches("batch", table.concat(box:list("generated/blockwise"), " "))
  end)
end)
