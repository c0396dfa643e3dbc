-- Splits C++ into its declarations, and finds the names that each declares. It knows no types, so it goes
-- by punctuation.

---@class CppDeclaration
---@field first integer
---@field last integer
---@field names integer[] the tokens that it declares
---@field scope string its namespaces, as in `::a::b::`
---@field parameters? integer a function's opening parenthesis
---@field body? integer a function's opening brace
---@field members? CppDeclaration[] a class's
---@field is_operator? boolean

local CLASS_KEYS = { struct = true, class = true, union = true, enum = true }
local TAKE_PARENTHESES = {
  __attribute__ = true, alignas = true, decltype = true, __typeof__ = true, noexcept = true, throw = true,
  __asm__ = true, asm = true, static_assert = true, __launch_bounds__ = true,
}
local ENDS_NAME = { ["="] = true, ["["] = true, [","] = true, [";"] = true, ["{"] = true, ["("] = true,
  __attribute__ = true, alignas = true }
local NO_NAMES = { const = true, volatile = true, __shared__ = true, __device__ = true, final = true, static = true,
  extern = true, __restrict__ = true }

local declarations = {}

---@param unit Unit
---@param found CppDeclaration
---@param at integer the brace after a class key
---@param key integer
local function read_class(unit, found, at, key)
  if unit.text[key] == "enum" then
    for i = at + 1, unit.partner[at] do
      if unit.kind[i] == "word" and unit.text[i - 1]:find("^[{,]$") then
        table.insert(found.names, i)
      end
    end
  else
    found.members = declarations.between(unit, at + 1, unit.partner[at] - 1, found.scope)
  end
end

---@param unit Unit
---@param first integer
---@param limit integer
---@param scope string
---@return CppDeclaration
function declarations.at(unit, first, limit, scope)
  local text, at = unit.text, first
  local found = { first = first, names = {}, scope = scope }
  local key, word, in_initializer, in_member_initializers
  while at <= limit do
    local token, after = text[at], unit:skip(at)
    if word and ENDS_NAME[token] and not (token == "(" and text[at + 1]:find("^[*&]$")) then
      table.insert(found.names, word)
    end
    local last_word = word
    word = nil
    if token == ";" then
      break
    elseif TAKE_PARENTHESES[token] and text[after] == "(" then
      after = unit:skip(after)
    elseif in_initializer and token ~= "," and unit.kind[at] ~= "word" then
      word = nil
    elseif token == "operator" then
      after = after + 1
      while after <= limit and text[after] ~= "(" do
        after = after + 1
      end
      found.is_operator, found.parameters, after = true, after, unit:skip(after)
    elseif unit.kind[at] == "word" then
      key = CLASS_KEYS[token] and not found.parameters and text[at - 1] ~= "enum" and at or key
      local is_name = not (in_initializer or found.parameters or NO_NAMES[token] or CLASS_KEYS[token])
      word = is_name and token ~= "template" and at or token == "final" and last_word or nil
      after = text[after] == "<" and (unit:closing_angle(after) or at) + 1 or after
    elseif token == "(" and not found.parameters and text[at + 1]:find("^[*&]$") then
      table.insert(found.names, unit.kind[after - 2] == "word" and after - 2 or at + 2)
      after = text[after] == "(" and unit:skip(after) or after
    elseif token == "(" then
      found.parameters = found.parameters or at
    elseif unit:spells(at, "::") then
      after = at + 2
    elseif token == ":" then
      in_member_initializers = found.parameters ~= nil
      found.names[#found.names + 1] = key and last_word or nil
    elseif token == "=" or token == "," and not in_member_initializers then
      in_initializer, found.parameters = token == "=", token == "=" and found.parameters or nil
    elseif token == "{" and found.parameters and not (in_member_initializers and text[at - 1]:find("[%w_>]$")) then
      found.body, at = at, after - 1
      break
    elseif token == "{" and key then
      read_class(unit, found, at, key)
      key = nil
    end
    at = after
  end
  found.last = math.min(at, limit)
  return found
end

---@param unit Unit
---@param at integer
---@return integer? brace if a namespace or an `extern "C"` opens here
---@return string names of the namespace, each followed by ::
local function scope_at(unit, at)
  local text, names = unit.text, ""
  if text[at] == "extern" and unit.kind[at + 1] == "literal" and text[at + 2] == "{" then
    return at + 2, ""
  end
  at = text[at] == "inline" and at + 1 or at
  if text[at] ~= "namespace" then
    return nil, ""
  end
  repeat
    at = unit:skip(at)
    names = unit.kind[at] == "word" and text[at] ~= "__attribute__" and names .. text[at] .. "::" or names
  until not text[at] or text[at] == "{" or text[at] == ";"
  return text[at] == "{" and at or nil, names
end

---Those of inner namespaces too.
---@param unit Unit
---@param first integer
---@param last integer
---@param scope string
---@return CppDeclaration[]
function declarations.between(unit, first, last, scope)
  local list, at = {}, first
  while at <= last do
    local brace, names = scope_at(unit, at)
    if brace then
      local inner = declarations.between(unit, brace + 1, unit.partner[brace] - 1, scope .. names)
      list, at = table.move(inner, 1, #inner, #list + 1, list), unit:skip(brace)
    else
      list[#list + 1] = declarations.at(unit, at, last, scope)
      at = list[#list].last + 1
    end
  end
  return list
end

---@param unit Unit
---@param first integer
---@param last integer
---@return table<string, boolean> words
function declarations.words(unit, first, last)
  local words = {}
  for i = first, last do
    if unit.kind[i] == "word" then
      words[unit.text[i]] = true
    end
  end
  return words
end

return declarations
