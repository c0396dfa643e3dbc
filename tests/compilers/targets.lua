-- The GPU targets that everything must compile for, and the test that it does.

local Sandbox = require("support.sandbox")
local shell = require("core.shell")

local targets = {}

targets.all = {
  sm_90 = { compiler = "nvcc -x cu -arch=sm_90", strict = "-Werror all-warnings -Xcompiler -Wall,-Werror" },
}
-- The last three need a recent HIP, and are built in tests/rocm.
for _, arch in ipairs({ "gfx90a", "gfx1030", "gfx942", "gfx1100", "gfx1201" }) do
  targets.all[arch] = { compiler = "hipcc -x hip --offload-arch=" .. arch, strict = "-Werror" }
end

-- Compiles and links a matrix with warnings as errors. Returns the names of the modules.
function targets.build(arch, matrix, flags)
  local box = Sandbox.new()
  local platform = arch:find("^sm") and "nvidia" or "amd"
  local settings = "build PLATFORM=%s ARCH=%s MATRIX=%s CFLAGS=-Werror GPUFLAGS='%s %s'"
  box:must(settings:format(platform, arch, matrix, targets.all[arch].strict, flags or ""))
  return table.concat(box:list("build/modules"), " ")
end

local nvrtc

-- Compiles a CUDA file with NVRTC, which is given only the file's own folder to include from.
-- Returns the PTX.
function targets.nvrtc(source, options)
  local box = Sandbox.new()
  if not nvrtc then
    local built = box:run(("nvcc -x cu tests/export/nvrtc.c -lnvrtc -o %s/nvrtc -Xlinker -rpath=%s"):format(box.path,
      '"$(dirname "$(command -v nvcc)")/../lib"'))
    nvrtc = assert(built.ok, built.err) and box.path .. "/nvrtc"
  end
  local words = shell.join({ nvrtc, source, "-I" .. source:match("^.*/") })
  local result = box:run(words .. " " .. (options or "-arch=compute_90"))
  assert(result.ok and result.err == "", result.err)
  return result.out
end

-- Asserts that the matrices of tests/matrices/ build every backend of every family.
function targets.build_every_backend(arch)
  local modules = targets.build(arch, "tests/matrices/queues.lua")
    .. targets.build(arch, "tests/matrices/primitives.lua")
    .. targets.build(arch, "tests/matrices/searches.lua")
  local families = require("matrix.families")
  for _, family in ipairs(families.names()) do
    for _, backend in ipairs(families.get(family).axis.backend.choices) do
      assert(modules:find(family .. "-" .. backend .. "-", 1, true), ("no %s %s was built"):format(family, backend))
    end
  end
end

return targets
