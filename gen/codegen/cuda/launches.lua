-- Rewrites the launches of host code, as templates/platform/cuda/cpu/launches.hpp describes.

local LAUNCHER = "wk_launcher([&](auto wk_take) -> decltype(wk_take(KERNEL)) { return wk_take(KERNEL); }, "
  .. "[&](const auto &...wk_arguments) { KERNEL(wk_arguments...); }, "

local launches = {}

---@param unit Unit
---@param at integer the last token of a kernel's name, with any template arguments, or of an expression
---@return integer first
local function start_of_kernel(unit, at)
  local text, depth = unit.text, 0
  while at > 1 do
    if text[at] == ")" or text[at] == "]" then
      at = unit.partner[at]
    end
    depth = depth + (text[at] == ">" and 1 or text[at] == "<" and -1 or 0)
    if depth > 0 or text[at] == "<" or text[at] == "[" then
      at = at - 1
    elseif text[at - 1] == "." then
      at = at - 2
    elseif unit:spells(at - 2, "->") or unit:spells(at - 2, "::") and text[at - 3]:find("[%w_>]$") then
      at = at - 3
    else
      return unit:spells(at - 2, "::") and at - 2 or at
    end
  end
  return at
end

---@param unit Unit
---@param at integer
---@return boolean whether a launch's `<<<` starts here, which may hold spaces
local function opens(unit, at)
  return unit:spells(at, "<<") and unit.text[at + 2] == "<" and unit.text[at - 1] ~= "operator"
end

---@param unit Unit
---@param first integer
---@param last integer
function launches.chevrons(unit, first, last)
  local text = unit.text
  for at = first, last do
    if opens(unit, at) then
      local close, start = at + 3, start_of_kernel(unit, at - 1)
      while close < last and table.concat(text, "", close, math.min(close + 3, last)) ~= ">>>(" do
        close = unit:skip(close)
      end
      unit:replace(start, at + 2, (LAUNCHER:gsub("KERNEL", { KERNEL = unit:copy(start, at - 1) })))
      unit:replace(close, math.min(close + 2, last), ")")
    end
  end
end

---A kernel that is launched by its address has lost its type in a cast to void *.
---@param unit Unit
---@param first integer
---@param last integer
function launches.casts(unit, first, last)
  local text = unit.text
  for at = first, last do
    local opener = text[at - 1] == "const" and at - 2 or at - 1
    if text[at] == "void" and text[at + 1] == "*" then
      if text[opener] == "(" and text[at + 2] == ")" and text[at + 3]:find("^[%a_&(:]")
        and (text[opener - 1] == "return" or unit.kind[opener - 1] ~= "word" and text[opener - 1] ~= ")") then
        unit:surround(at + 2, "", "(wk_untyped)")
      elseif text[opener - 1] == "reinterpret_cast" and text[at + 2] == ">" then
        unit:replace(opener - 1, at + 2, "(void *)wk_untyped")
      end
    end
  end
end

return launches
