-- What differs between the platforms' compilers.

local fail = require("core.fail")
local fs = require("core.fs")
local lists = require("core.lists")
local settings = require("core.settings")
local shell = require("core.shell")
local spelling = require("core.spelling")

---@class Platform
---@field compiler_variable string the setting that names its kernel compiler
---@field compiler? string that setting's default; the host compiler if nil
---@field runtime string the folder that implements runners/common/device.h
---@field kernel_flags fun(arch: string?): string
---@field host_flags fun(compiler: string): string, string flags to compile and to link the runner
---@field exact_flags? string those with which floats come out as on the host, whatever the user's flags
---@field second_pass? string flags that list what only device code includes, where -MD does not

local platforms = {}

---nvcc's dry run says where its headers and libraries are, wherever it was installed.
---@param nvcc string
---@return string
---@return string
local function cuda_host_flags(nvcc)
  local steps = shell.capture(nvcc .. " --dryrun -x cu -c /dev/null")
  local compile, link = {}, {}
  for folder in (steps:match("INCLUDES=([^\n]*)") or ""):gmatch('"%-I([^"]+)"') do
    compile[#compile + 1] = "-isystem " .. shell.quote(folder)
  end
  for folder in (steps:match("LIBRARIES=([^\n]*)") or ""):gmatch('"%-L([^"]+)"') do
    if not folder:find("stubs$") then
      link[#link + 1] = shell.join({ "-L" .. folder, "-Wl,-rpath," .. folder })
    end
  end
  return table.concat(compile, " "), table.concat(link, " ") .. " -lcudart"
end

---The runner takes the HIP that the kernels are compiled against: ROCM_PATH, which hipcc obeys too, or
---else the one that its dry run names.
---@param hipcc string
---@return string
---@return string
local function hip_host_flags(hipcc)
  local dry_run = hipcc .. " -v -### -x hip --offload-arch=gfx906 -E /dev/null"
  local home = settings.get("ROCM_PATH") and settings.resolve(settings.get("ROCM_PATH") --[[@as string]])
    or shell.capture(dry_run):match("Found HIP installation: ([^\n]*), version")
  if not home or home == "/usr" or not fs.exists(home .. "/include/hip") then
    return "-D__HIP_PLATFORM_AMD__", "-lamdhip64"
  end
  return shell.join({ "-D__HIP_PLATFORM_AMD__", "-isystem", home .. "/include" }),
    shell.join({ "-L" .. home .. "/lib", "-Wl,-rpath," .. home .. "/lib", "-lamdhip64" })
end

---@type table<string, Platform>
platforms.all = {
  nvidia = {
    compiler_variable = "NVCC",
    compiler = "nvcc",
    runtime = "runners/gpu",
    kernel_flags = function(arch)
      return ("-x cu -std=c++17 -O3 -arch=%s -cudart shared -Xcompiler -fPIC"):format(arch)
    end,
    host_flags = cuda_host_flags,
    exact_flags = "-ftz=false -fmad=false",
  },
  amd = {
    compiler_variable = "HIPCC",
    compiler = "hipcc",
    runtime = "runners/gpu",
    kernel_flags = function(arch)
      return ("-x hip -std=c++17 -O3 --offload-arch=%s -fPIC -Wall"):format(arch)
    end,
    host_flags = hip_host_flags,
    exact_flags = "-fno-fast-math -ffp-contract=off -fno-gpu-flush-denormals-to-zero",
    second_pass = "--cuda-device-only",
  },
  cpu = {
    compiler_variable = "CC",
    runtime = "runners/cpu",
    kernel_flags = function()
      return "-std=gnu11 -O2 -fPIC -fno-strict-aliasing -Wall -Wextra"
    end,
    host_flags = function()
      return "-pthread", "-pthread -rdynamic"
    end,
  },
}

---@param platform string
---@return boolean
local function has_compiler(platform)
  local entry = platforms.all[platform]
  return (select(2, shell.capture("command -v " .. (settings.get(entry.compiler_variable) or entry.compiler))))
end

---PLATFORM if given, else what ARCH implies, else the GPU that SLURM asks for or that is present,
---else cpu.
---@return string
function platforms.choose()
  local name, arch = settings.get("PLATFORM"), settings.get("ARCH") or ""
  local sbatch_options = " " .. (settings.get("SLURM") or "")
  local asks_for_gpu = sbatch_options:find("gpu") or sbatch_options:find(" %-G")
  if name and not platforms.all[name] then
    fail.with("unknown PLATFORM=%s; %s", name, spelling.suggest(name, lists.sorted_keys(platforms.all)))
  elseif name then
    return name
  elseif arch:find("^sm_") then
    return "nvidia"
  elseif arch:find("^gfx") then
    return "amd"
  elseif asks_for_gpu then
    -- A login node has the compiler but no card.
    local names_hipcc = settings.get("HIPCC") and not settings.get("NVCC")
    return (names_hipcc or has_compiler("amd") and not has_compiler("nvidia")) and "amd" or "nvidia"
  elseif shell.capture("nvidia-smi -L"):find("^GPU %d") then
    return "nvidia"
  end
  -- A HIPCC that cannot run is an error, which measuring the cpu instead would hide.
  local wants_amd = settings.get("HIPCC") or has_compiler("amd")
  return wants_amd and select(2, shell.capture("test -r /dev/kfd")) and "amd" or "cpu"
end

return platforms
