-- Turns each __shared__ variable into a reference to the block's own memory.
--
-- A function binds the variables of file scope anew, and so does a lambda those around it, since on a GPU
-- they have static storage and are not captured.

local declarations = require("codegen.cuda.declarations")

---@class SharedVariable
---@field name string
---@field binding string a declaration of the reference
---@field last integer where its scope ends

local LEFT_OUT = { __shared__ = true, __device__ = true, static = true, extern = true }
local ENDS_STATEMENT = { [";"] = true, ["{"] = true, ["}"] = true }

local shared = {}

---@param unit Unit
---@param item CppDeclaration
---@param scope string what names its types from where they are used
---@param last integer
---@return string types
---@return SharedVariable[]
local function translate(unit, item, scope, last)
  local text, variables, tag = unit.text, {}, "wk_shared_" .. item.first
  local is_dynamic, names = false, {}
  for i = item.first, item.last do
    is_dynamic = is_dynamic or text[i] == "extern"
    if LEFT_OUT[text[i]] then
      unit:replace(i, i, "")
    end
  end
  local brace = item.members and item.members[1] and item.members[1].first - 1
  for _, name in ipairs(item.names) do
    names[#names + 1] = (not brace or name > brace) and name or nil
  end
  if not names[1] then
    return unit:copy(item.first, item.last), {} -- nvcc too ignores __shared__ on an anonymous union
  end
  for i, at in ipairs(names) do
    local form = "auto &NAME = wk_block_memory<decltype(TYPE::NAME), TYPE, INDEX>(\"NAME\");"
    if is_dynamic then
      form = "auto &NAME = *(TYPE_INDEX *)wm_dynamic_shared();"
      unit:replace(at, at, ("%s_%d"):format(tag, i))
    end
    local binding = form:gsub("%u+", { NAME = text[at], TYPE = scope .. tag, INDEX = i })
    variables[i] = { name = text[at], binding = " [[maybe_unused]] " .. binding, last = last }
  end
  local code = unit:copy(item.first, item.last)
  if is_dynamic then
    return " typedef" .. code, variables
  end
  -- A class that the declaration defines keeps its name in the scope around it.
  local class = brace and item.names[1] and item.names[1] < brace and text[item.names[1]]
  local alias = class and (" typedef typename %s::%s %s;"):format(tag, class, class) or ""
  return (" struct %s {%s };%s"):format(tag, code, alias), variables
end

---@param unit Unit
---@param item CppDeclaration outside all functions
---@return SharedVariable[]
function shared.at_file_scope(unit, item)
  local original, types, variables = "", translate(unit, item, item.scope, math.maxinteger)
  for _, variable in ipairs(types:find("^ struct") and variables or {}) do
    -- For sizeof and decltype outside a function.
    original = ("%s extern decltype(wk_shared_%d::%s) %s;"):format(original, item.first, variable.name, variable.name)
  end
  unit:replace(item.first, item.last, types .. original)
  return variables
end

---@param unit Unit
---@param head integer where its parameters may start
---@param brace integer
---@param variables SharedVariable[] outermost first
local function bind(unit, head, brace, variables)
  local taken, bindings = declarations.words(unit, head, brace), ""
  local used = declarations.words(unit, brace, unit.partner[brace])
  for i = #variables, 1, -1 do
    local variable = variables[i]
    if variable.last > brace and used[variable.name] and not taken[variable.name] then
      bindings, taken[variable.name] = bindings .. variable.binding, true
    end
  end
  if bindings ~= "" then
    unit:surround(brace, "", bindings .. " {")
    unit:surround(unit.partner[brace], "}", "")
  end
end

---@param unit Unit
---@param at integer a `[`
---@return integer? brace of the lambda that starts here
local function lambda_at(unit, at)
  local text = unit.text
  if text[at - 1] ~= "return" and text[at - 1]:find("[%w_%])%[]$") or text[at + 1] == "[" then
    return nil
  end
  repeat
    at = unit:skip(at)
  until not text[at] or ENDS_STATEMENT[text[at]] or text[at] == ")"
  return text[at] == "{" and at or nil
end

---@param unit Unit
---@param item CppDeclaration a function
---@param outer SharedVariable[] those of file scope
function shared.in_function(unit, item, outer)
  local text, variables, braces, statement = unit.text, table.move(outer, 1, #outer, 1, {}), {}, item.body
  bind(unit, item.parameters, item.body, variables)
  local at = item.body --[[@as integer]]
  while at <= item.last do
    if text[at] == "__shared__" then
      local found = declarations.at(unit, statement + 1, item.last, "")
      local types, added = translate(unit, found, "", unit.partner[braces[#braces]])
      for _, variable in ipairs(added) do
        variables[#variables + 1], types = variable, types .. variable.binding
      end
      unit:replace(found.first, found.last, types)
      at = found.last
    elseif text[at] == "[" and variables[1] then
      local brace = lambda_at(unit, at)
      if brace then
        bind(unit, at, brace, variables)
      end
    end
    if text[at] == "{" then
      braces[#braces + 1] = at
    elseif text[at] == "}" then
      braces[#braces] = nil
    end
    statement, at = ENDS_STATEMENT[text[at]] and at or statement, at + 1
  end
end

return shared
