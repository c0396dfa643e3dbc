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

  it("are not used where a header that they lack changes the code, or only the data", function()
    local text = "#define TEXT(x) #x\n#define SIZE(x) sizeof TEXT(x)\n"
    assert.same({ 0, 17 }, select(2, build("heavy", text .. heavy:gsub("= x%[i%]", "= SIZE(_GLIBCXX_VECTOR)"))))
    local data = text .. "#include <vector>\n__constant__ float two[2] = {1, SIZE(_GLIBCXX_VECTOR)};\n"
    assert.same({ 0, 17 }, select(2, build("heavy", data .. heavy:gsub("= x%[i%]", "= two[i & 1]"))))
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

  -- The last of 16 points, which is no probe, stores `value`.
  local function build_with(name, start, value, params)
    box:write(name .. ".lua", ([[return { kernel { name = "%s", entry = "k", file = "%s.cu", params = { %s },
      block = 32, grid = 1, args = { output("f32", 32), input("f32", 32) } } }]]):format(name, name,
      params or "CASE = range(1, 16)"))
    local kernel = "\n__global__ void k(float *y, const float *x) { y[threadIdx.x] = CASE == 16 ? %s : CASE; }\n"
    return select(2, build(name, start .. kernel:format(value)))
  end

  it("are not used where the file overloads a library's function, or has a default for its macro", function()
    local own = "__device__ double max(const float *x, float y) { return *x; }"
    assert.same({ 0, 16 }, build_with("overload", own, "max(x, 1) + max(x[1], x[2])"))
    assert.same({ 0, 16 }, build_with("default", "#ifndef M_PI\n#define M_PI 3\n#endif", "M_PI"))
  end)

  it("keep a header of the user's that is named like a library's, and keep it out of batches", function()
    box:write("cublas_utils.h", "#pragma once\nconstexpr int step = CASE;\n")
    assert.same({ 12, 4 }, build_with("mine", "#include <cublas_utils.h>", "step"))
    assert.not_matches("batch", table.concat(box:list("generated/mine"), " "))
  end)

  it("stand in only for choices of code that a probe has made", function()
    assert.same({ 0, 16 }, build_with("chosen", "#if CASE > 8\n#endif", "1"))
    local params = 'CASE = { 1, 2, 16 }, TYPE = { "int", "char", "short", "long", "bool", "float" }'
    assert.same({ 12, 6 }, build_with("types", "", "(TYPE)*x", params))
  end)

  it("keep the file's static_assert, and an operator that a macro makes a device's", function()
    local start = 'static_assert(CASE != 9, "");\n#define BOTH __host__ __device__\nstruct pair { float a; };\n'
      .. "BOTH float operator-(pair p) { return p.a; }\n"
    assert.same({ 11, 4 }, build_with("kept", start, "-pair{*x}"))
  end)
end)
