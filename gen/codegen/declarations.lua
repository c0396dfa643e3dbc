-- The declarations at the top level of C++ that has not been preprocessed, and which of them a name needs. It goes
-- by names alone, so it keeps more than a compiler would.

local lists = require("core.lists")
local tokens = require("core.tokens")

---@class Declaration
---@field first integer
---@field last integer
---@field declares table<string, boolean> the names that it may declare
---@field uses table<string, boolean> all its names
---@field is_function? boolean it has a body
---@field is_unnamed? boolean it acts without being named, as an operator or `using namespace` does

local AFTER_A_NAME = {
  ["("] = true, [";"] = true, [","] = true, ["="] = true, ["["] = true, ["{"] = true, [":"] = true,
}
local CLOSERS = { [")"] = "(", ["]"] = "[", ["}"] = "{" }
local OPENERS = { ["("] = true, ["["] = true, ["{"] = true }
local NOT_NAMES = {}
for word in ([[__attribute__ __launch_bounds__ __cluster_dims__ __align__ __declspec alignas decltype noexcept
  const void template
  int float double unsigned bool char long short struct class typename enum union auto]]):gmatch("%S+") do
  NOT_NAMES[word] = true
end

local declarations = {}

---Calls `replace` with each directive, its continued lines included.
---@param code string
---@param replace fun(directive: string): string?
---@param between? fun(code: string): string
---@return string
function declarations.replace_directives(code, replace, between)
  local plain, pieces, from = "\n" .. tokens.masked(code), {}, 1
  for at in plain:gmatch("\n()[ \t]*#") do
    local first, last = at - 1, at - 1
    if first >= from then
      repeat
        last = code:find("\n", last + 1, true) or #code + 1
      until last > #code or code:sub(last - 1, last - 1) ~= "\\"
      local before, directive = code:sub(from, first - 1), code:sub(first, last - 1)
      pieces[#pieces + 1], from = (between and between(before) or before) .. (replace(directive) or directive), last
    end
  end
  return table.concat(pieces) .. (between and between(code:sub(from)) or code:sub(from))
end

---@param code string
---@return string
local function blank(code)
  return (code:gsub("[^\n]", " "))
end

---@param list Token[]
---@param start integer
---@param at integer a brace at the top level
---@return boolean whether declarations follow it
local function opens_scope(list, start, at)
  local first = list[start].text == "inline" and start + 1 or start
  return list[first].text == "namespace" or list[start].text == "extern" and at == start + 2
end

---Reads the declaration that starts at a token.
---@param list Token[]
---@param start integer
---@return Declaration? declaration nil for the start or the end of a namespace
---@return integer? next nil if the brackets do not match
local function read(list, start)
  local own = { first = list[start].first, declares = {}, uses = {} }
  local depth, has_parameters, is_value, in_template = 0, false, false, 0
  for at = start, #list do
    local token, following = list[at], (list[at + 1] or {}).text
    local word = token.text
    if token.kind == "word" then
      own.uses[word] = true
      own.is_unnamed = own.is_unnamed
        or depth == 0 and (word == "operator" or word == "using" and following == "namespace")
      local is_listed = depth == 0 and not is_value and in_template == 0 or depth == 1 and not has_parameters
      if is_listed and not NOT_NAMES[word] and (AFTER_A_NAME[following] or following == "}" or following == "<")
        and (depth == 0 or own.uses.enum or own.uses.typedef) then
        own.declares[word] = true
      end
    elseif word == "{" and depth == 0 and opens_scope(list, start, at) or word == "}" and depth == 0 then
      return nil, at + 1
    elseif OPENERS[word] then
      has_parameters = has_parameters
        or word == "(" and depth == 0 and not NOT_NAMES[list[at - 1] and list[at - 1].text]
      own.is_function = own.is_function or word == "{" and depth == 0 and has_parameters and not is_value
      depth = depth + 1
    elseif CLOSERS[word] then
      depth = depth - 1
    elseif depth == 0 and (word == "<" and (in_template > 0 or list[at - 1].text == "template")) then
      in_template = in_template + 1
    elseif depth == 0 and word == ">" and in_template > 0 then
      in_template = in_template - 1
    elseif depth == 0 and in_template == 0 and (word == "=" or word == ",") then
      is_value = word == "=" and not own.uses.operator
    end
    if depth == 0 and (word == ";" or word == "}" and own.is_function and following ~= "," and following ~= "{") then
      own.last = token.last
      return own, at + 1
    end
  end
end

---@param code string
---@return Declaration[]? all nil if its brackets do not match, as when an #if has one branch open more than another
---@return table<string, table<string, boolean>> macros the names in each macro's definitions
function declarations.of(code)
  local macros, all = {}, {}
  local list = tokens.of(declarations.replace_directives(code, function(directive)
    local name, rest = tokens.masked(directive):match("^%s*#%s*define%s+([%w_]+)(.*)")
    if name then
      macros[name] = macros[name] or {}
      for used in pairs(tokens.names(rest)) do
        macros[name][used] = true
      end
    end
    return blank(directive)
  end))
  ---@type integer?
  local at = 1
  while at and list[at] do
    local declaration
    declaration, at = read(list, at)
    all[#all + 1] = declaration
  end
  return at and all, macros
end

---Blanks the declarations that nothing in `roots` leads to. Lines keep their numbers, and directives stay.
---@param code string
---@param roots table<string, boolean> names
---@param keeps fun(declaration: Declaration, macros: table<string, any>): boolean for one that no name leads to
---@return string? code nil if it cannot be told apart
function declarations.prune(code, roots, keeps)
  local all, macros = declarations.of(code)
  local by_name, is_kept, is_needed = {}, {}, {}
  ---@type fun(names: table<string, boolean>)
  local need
  ---@param declaration Declaration
  local function keep(declaration)
    if not is_kept[declaration] then
      is_kept[declaration] = true
      need(declaration.uses)
    end
  end
  function need(names)
    for name in pairs(names) do
      if not is_needed[name] then
        is_needed[name] = true
        need(macros[name] or {})
        for _, declaration in ipairs(by_name[name] or {}) do
          keep(declaration)
        end
      end
    end
  end
  for _, declaration in ipairs(all or {}) do
    for name in pairs(declaration.declares) do
      by_name[name] = lists.concat(by_name[name] or {}, { declaration })
    end
  end
  need(roots)
  local pieces, from = {}, 1
  for _, declaration in ipairs(all or {}) do
    -- What a macro of the file's own declares cannot be seen.
    local is_expansion = macros[code:match("^[%w_]*", declaration.first)]
      and code:find("^[%w_]+%s*%(", declaration.first)
    if is_expansion or not next(declaration.declares) and not declaration.is_unnamed
      or keeps(declaration, macros) then
      keep(declaration)
    end
  end
  for _, declaration in ipairs(all or {}) do
    if not is_kept[declaration] then
      local inner = declarations.replace_directives(code:sub(declaration.first, declaration.last), function(directive)
        return directive:find("^%s*#%s*pragma") and blank(directive) or nil
      end, blank)
      pieces[#pieces + 1], from = code:sub(from, declaration.first - 1) .. inner, declaration.last + 1
    end
  end
  return all and table.concat(pieces) .. code:sub(from)
end

return declarations
