-- Reads in the machine code whether a load that follows wm_after_update() waits for the update before it.

local Sandbox = require("support.sandbox")

local KERNELS = {
  ["whose result is used later"] = "uint64_t old = wm_add64(first + threadIdx.x, 1, WM_RELAXED);",
  ["whose result is dropped"] = "uint64_t old = 0; wm_or64(first + threadIdx.x, 1, WM_RELAXED);",
  ["that a wave shares"] = "uint64_t old = wm_take_tickets(wm_full_wave(), first, WM_RELAXED);",
}
local SOURCE = [[
extern "C" __global__ void k%d(uint64_t *first, uint64_t *second, uint64_t *out)
{
    %s
    %s;
    out[threadIdx.x] = wm_load64(second, WM_RELAXED) <= old;
}
]]

-- An instruction's second word names the scoreboard that its result will clear, and those that it waits for.
local function waits_on_nvidia(code)
  local awaited
  for instruction, control in code:gmatch("%*/%s+([^;\n]*);[^\n]*\n%s*/%* 0x(%x+)") do
    control = tonumber(control, 16) >> 41
    if awaited and (control >> 11 & 63 & awaited ~= 0 or instruction:find("MEMBAR%.%a+%.GPU")) then
      return true
    elseif instruction:find("ATOMG") or instruction:find("%f[%w]REDG?%.") then
      awaited = 1 << (control >> 5 & 7)
    elseif instruction:find("LDG") then
      assert(awaited, "the load is ahead of the update")
      return false
    end
  end
  error("there is no load")
end

local function waits_on_amd(code)
  local update, between = code:match("(\tglobal_atomic[^\n]*)(.-)\tglobal_load")
  assert(update, "there is no update with a load after it")
  local returns = update:find("glc") or update:find("sc0") or update:find("TH_ATOMIC_RETURN")
  for _, wait in ipairs({
    (returns or not code:find("vscnt")) and "vmcnt%(0%)" or "s_waitcnt_vscnt null, 0x0",
    returns and "s_wait_loadcnt%S* 0x0" or "s_wait_storecnt%S* 0x0",
  }) do
    if between:find(wait) then
      return true
    end
  end
  return false
end

-- Returns whether each kernel waits, by name.
local function waits(arch, ordering)
  local box, names, text = Sandbox.new(), {}, '#include "templates/platform/device.h"\n'
  for name, update in pairs(KERNELS) do
    names[#names + 1] = name
    text = text .. SOURCE:format(#names, update, ordering)
  end
  box:write("k.c", text)
  local is_nvidia, found = arch:find("^sm"), {}
  local code = box:shell((is_nvidia
    and 'nvcc -x cu -arch=%s -I. -cubin "$box"/k.c -o "$box"/k.cubin && nvdisasm -c -hex "$box"/k.cubin'
    or 'hipcc -x hip -O3 --offload-arch=%s --cuda-device-only -S -I. "$box"/k.c -o -'):format(arch))
  for i, name in ipairs(names) do
    found[name] = (is_nvidia and waits_on_nvidia or waits_on_amd)((assert(code:match("\n[.%a]*k" .. i .. ":(.*)"))))
  end
  return found, code
end

return function(arch, it, assert)
  it("holds a load back behind an update on " .. arch .. ", and this check sees one that is not", function()
    local all = {}
    for name in pairs(KERNELS) do
      all[name] = true
    end
    local found, code = waits(arch, "wm_after_update()")
    assert.same(all, found)
    assert.is_false(waits(arch, "")["whose result is used later"])
    if arch == "sm_90" then
      assert.not_matches("MEMBAR", code)
    elseif arch:find("^gfx") then
      local kernels = "\nk1:(.*)s_endpgm"
      assert.equal(select(2, waits(arch, "wm_fence(WM_SEQ_CST)")):match(kernels), (assert(code:match(kernels))))
    end
  end)
end
