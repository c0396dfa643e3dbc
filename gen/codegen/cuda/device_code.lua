-- Rewrites the expressions of device code. templates/platform/cuda/cpu/ has what they become.

local INDICES = {
  threadIdx = "wk_threadIdx()", blockIdx = "wk_blockIdx()", blockDim = "wk_blockDim()", gridDim = "wk_gridDim()",
}
local BEFORE_EXPRESSIONS = { ["return"] = true, ["else"] = true, case = true, ["do"] = true }
local ASSEMBLY = { asm = true, __asm__ = true, __asm = true }
local FEWEST_BITS = 32

local device_code = {}

---The built-in variables, unless the code declares its own of that name.
---@param unit Unit
---@param first integer
---@param last integer
---@param warps_are_waves boolean
function device_code.indices(unit, first, last, warps_are_waves)
  local text, declared = unit.text, {}
  for i = first, last do
    local replacement = INDICES[text[i]] or warps_are_waves and text[i] == "warpSize" and "((int)wm_wave_size())"
    if replacement then
      local before = text[i - 1] == "&" and text[i - 2] == "dim3" and i - 2 or i - 1
      declared[text[i]] = declared[text[i]] or unit.kind[before] == "word" and not BEFORE_EXPRESSIONS[text[before]]
      if not declared[text[i]] and text[before] ~= "." and not unit:spells(i - 2, "->") then
        unit:replace(i, i, replacement)
      end
    end
  end
end

---@param unit Unit
---@param at integer the first mark of a shift
local function clamp(unit, at)
  local text, mark = unit.text, unit.text[at]:rep(2)
  local assigns = unit:spells(at, mark .. "=")
  local count = at + (assigns and 3 or 2)
  local is_small = (tonumber((text[count]:gsub("[uUlL]+$", ""))) or FEWEST_BITS) < FEWEST_BITS
    and not text[count + 1]:find("^[-+*/%%]$")
  if not is_small and text[at - 1] ~= "operator" and text[at - 1] ~= "." and text[count] ~= "." then
    unit:surround(count - 1, "", (" wk_shift() %s "):format(assigns and "=" or mark))
  end
end

---A `>>` is left alone wherever it could close two templates.
---@param unit Unit
---@param first integer
---@param last integer
function device_code.shifts(unit, first, last)
  local text, at, angles = unit.text, first, 0
  while at <= last do
    local token, after = text[at], unit:skip(at)
    if after > at + 1 then
      device_code.shifts(unit, at + 1, after - 2)
    elseif token == ";" then
      angles = 0
    elseif unit:spells(at, "<<<") then
      return
    elseif unit:spells(at, "<<") or angles < 2 and unit:spells(at, ">>") then
      clamp(unit, at)
      after = at + 2
    elseif unit:spells(at, "->") or unit:spells(at, "<=") then
      after = at + 2
    elseif token == "<" and unit.kind[at - 1] == "word" then
      angles = angles + 1
    elseif token == ">" then
      angles = math.max(0, angles - 1)
    end
    at = after
  end
end

---Inline assembly becomes a call that fails to compile, with a message.
---@param unit Unit
---@param first integer
---@param last integer
function device_code.assembly(unit, first, last)
  local text = unit.text
  for i = first, last do
    local open = i + 1
    while ASSEMBLY[text[i]] and unit.kind[open] == "word" do
      open = open + 1
    end
    if ASSEMBLY[text[i]] and text[open] == "(" and (text[open + 1] ~= '""' or unit.kind[open + 2] == "literal") then
      unit:replace(i, unit.partner[open], "wk_inline_assembly()")
    end
  end
end

---Lets other threads run in each `while`, which may be waiting for one of them.
---@param unit Unit
---@param first integer
---@param last integer
function device_code.waits(unit, first, last)
  local text = unit.text
  for i = first, last do
    local declares = unit.kind[i + 2] == "word" and (unit.kind[i + 3] == "word" or text[i + 4] == "=")
    if text[i] == "while" and text[i + 1] == "(" and unit.kind[i + 2] ~= "number" and not declares then
      unit:surround(i + 1, "", "wk_may_wait() && (")
      unit:surround(unit.partner[i + 1], ")", "")
    end
  end
end

return device_code
