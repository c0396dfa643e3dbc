local Sandbox = require("support.sandbox")

describe("the host", function()
  local CC = "cc -std=c11 -D_GNU_SOURCE -D__HIP_PLATFORM_AMD__ -Wall -Werror -I. "

  it("converts ticks at the rate of the counter that wm_ticks reads", function()
    local box = Sandbox.new()
    local sources = "tests/rocm/tick_rate.c runners/gpu/device.c runners/gpu/resources.c runners/common/point.c"
    local built = box:run(CC .. sources .. " -lamdhip64 -lm -o " .. box.path .. "/rate")
    assert(built.ok, built.err)
    for target, hz in pairs({ ["gfx942:xnack-"] = 2.5e9, gfx1100 = 1e8, gfx1151 = 1e8, gfx1201 = 2.5e9 }) do
      assert.same({ target, hz }, { target, tonumber(box:run(box.path .. "/rate " .. target).out) })
    end
  end)

  it("builds a module again when a header changes that only its device code includes", function()
    local box = Sandbox.new()
    local device_only = "#ifdef __HIP_DEVICE_COMPILE__\n#include <mine.h>\n#endif\nWM_EXPORT"
    box:edit("templates/memory/copy.h", "WM_EXPORT", device_only)
    local build = "build PLATFORM=amd ARCH=gfx942 GPUFLAGS=-Iextra"
    box:write("extra/mine.h", "\n")
    box:must(build, 'return { memory { backend = "copy" } }')
    assert.not_matches("compiling", box:make(build).err)
    box:write("extra/mine.h", "broken\n")
    assert.is_false(box:make(build).ok)
  end)

  it("finds each metric where AMD SMI's header puts it", function()
    local box = Sandbox.new()
    local lines = { '#include "runners/common/sensor_amd.c"', "#include <amd_smi/amdsmi.h>" }
    lines[3] = "#define AT RESIDENCIES_AT(AMDSMI_LIB_VERSION_MAJOR)"
    for ours, theirs in pairs({
      hotspot_c = "temperature_hotspot", core_mhz = "current_gfxclk", memory_mhz = "current_uclk",
      throttle_status = "throttle_status", ["rest[AT + 0]"] = "prochot_residency_acc",
      ["rest[AT + 1]"] = "ppt_residency_acc", ["rest[AT + 2]"] = "socket_thm_residency_acc",
      ["rest[AT + 3]"] = "vr_thm_residency_acc", ["rest[AT + 4]"] = "hbm_thm_residency_acc",
    }) do
      local same = '_Static_assert(offsetof(gpu_metrics, %s) == offsetof(amdsmi_gpu_metrics_t, %s), "");'
      lines[#lines + 1] = same:format(ours, theirs)
    end
    lines[#lines + 1] = '_Static_assert(sizeof(gpu_metrics) >= sizeof(amdsmi_gpu_metrics_t), "");\n'
    local result = box:run(CC .. "-fsyntax-only " .. box:write("layout.c", table.concat(lines, "\n")))
    assert(result.ok, result.err)
  end)
end)
