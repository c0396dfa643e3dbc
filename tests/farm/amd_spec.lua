local platforms = require("build.platforms")
local Sandbox = require("support.sandbox")
local shell = require("core.shell")
local Toy = require("support.toy")

describe("on AMD", function()
  -- Calls a function as if these were the only settings.
  local function with_settings(values, body, ...)
    local get = stub(require("core.settings"), "get", function(name)
      return values[name]
    end)
    local results = { body(...) }
    get:revert()
    return table.unpack(results)
  end

  it("a HIPCC that is not on the path chooses the platform", function()
    local capture = stub(shell, "capture", function(command)
      return "", command == "test -r /dev/kfd" or command == "command -v nvcc"
    end)
    finally(function()
      capture:revert()
    end)
    assert.equal("cpu", with_settings({}, platforms.choose))
    assert.equal("amd", with_settings({ HIPCC = "ccache /site/hipcc" }, platforms.choose))
    assert.equal("nvidia", with_settings({ SLURM = "--gpus=1" }, platforms.choose))
    assert.equal("amd", with_settings({ SLURM = "--gpus=1", HIPCC = "/site/hipcc" }, platforms.choose))
  end)

  it("the runner is linked with hipcc's own ROCm, or with ROCM_PATH", function()
    local box = Sandbox.new()
    local hipcc = "sh " .. box:write("hipcc", 'echo "Found HIP installation: $1, version 6.4.1" >&2')
    box:write("rocm 6/include/hip/hip_runtime.h", "")
    box:write("other/include/hip/hip_runtime.h", "")
    local function flags(values, home)
      local command = hipcc .. " " .. shell.quote(home)
      return table.concat({ with_settings(values, platforms.all.amd.host_flags, command) }, " ")
    end
    local own = box.path .. "/rocm 6"
    assert.matches("%-isystem '.*/rocm 6/include' '%-L.*/rocm 6/lib' '%-Wl,%-rpath,.*/rocm 6/lib'", flags({}, own))
    assert.matches("%-L%S*/other/lib", flags({ ROCM_PATH = box.path .. "/other" }, own))
    assert.equal("-D__HIP_PLATFORM_AMD__ -lamdhip64", flags({}, "/usr"))
  end)

  it("cold copies outgrow the Infinity Cache", function()
    local box = Sandbox.new()
    local source = box:write("copies.c", [[
#include <stdio.h>
#include "runners/streaming/rotation.c"
static wm_device_info card = {.cache_bytes = 4 << 20};
const wm_device_info *wm_device(void) { return &card; }
int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        snprintf(card.arch, sizeof card.arch, "%s", argv[i]);
        printf("%zu ", wm_cold_copies(4 << 20) - 1);
    }
}
]])
    local command = "cc -I. -ffunction-sections -Wl,--gc-sections %s -o %s.out && %s.out "
    local result = box:run(command:format(source, source, source)
      .. "sm_90 gfx90a gfx942 gfx950 gfx1010 gfx1030 gfx1100 gfx1103 gfx1201 gfx1300")
    assert.equal("4 4 256 256 4 128 96 4 64 256 ", result.out, result.err)
  end)

  describe("a row is flagged as throttled", function()
    local box

    -- The cells of cards 0, 1 and 2, which tests/farm/mocks/management.c describes.
    local function disturbed(settings)
      if not box then
        box = Toy.on_gpus("amd", "ABC")
        box:shell([[cc -shared -fPIC tests/farm/mocks/management.c -o "$box/librocm_smi64.so" &&
          cp "$box/librocm_smi64.so" "$box/libamd_smi.so"]])
      end
      box:shell('rm -rf "$box/results"')
      local matrix = box.settings .. "matrix DEVICES=all LD_LIBRARY_PATH=" .. box.path .. " " .. settings
      box:must(matrix, Toy.block('backend = "one", n = { 1, 2 }'))
      local cells = {}
      for i, cell in ipairs(box:cells("disturbed")) do
        cells[i] = cell:match("throttled by ([^;]*)") or ""
      end
      table.sort(cells)
      return table.concat(cells, ",")
    end

    it("on MI300 if a residency counter grows during its point", function()
      -- The oldest AMD SMI is left for ROCm SMI.
      for _, version in ipairs({ 23, 26, 27 }) do
        assert.equal(",,,,,power cap", disturbed("MOCK_ARCH=gfx942 MOCK_RESIDENCIES=1 MOCK_VERSION=" .. version))
      end
    end)

    it("on Navi 31 and 48 by the hotspot bit only if the card is hot", function()
      local ALL = ("power or heat"):rep(6, ",")
      assert.equal(",,,,,", disturbed("MOCK_ARCH=gfx1100 MOCK_STATUS=2"))
      assert.equal(",,,,,", disturbed("MOCK_ARCH=gfx1201 MOCK_STATUS=2"))
      assert.equal(ALL, disturbed("MOCK_ARCH=gfx1201 MOCK_STATUS=2 MOCK_HOTTER=55"))
      assert.equal(ALL, disturbed("MOCK_ARCH=gfx1201 MOCK_STATUS=16386"))
      assert.equal(ALL, disturbed("MOCK_ARCH=gfx1030 MOCK_STATUS=2"))
    end)
  end)
end)
