-- Drops the declarations that the entry does not need, so that a `main`, a call of cuBLAS or another
-- kernel's inline PTX does not stop it. It goes by names alone, and so keeps too much rather than too little.

local declarations = require("codegen.cuda.declarations")

---The standard library calls these by argument-dependent lookup.
local CALLED_UNSEEN = { "begin", "end", "swap", "get" }
local EXPORTS = { "visibility", "__visibility__" }

---@param unit Unit
---@param member CppDeclaration
---@return boolean whether it is a host method that calls a vendor's library, which may be dropped by itself
local function is_vendors_method(unit, member)
  local words = member.body and member.names[1] and declarations.words(unit, member.first, member.last) or {}
  for word in pairs(not (words.__device__ or words.virtual or words.override) and words or {}) do
    if word:find("^cu%l*%u") or word:find("^hip%l*%u") or word == "thrust" or word == "cub" then
      return true
    end
  end
  return false
end

---@param unit Unit
---@param item CppDeclaration
---@param classes table<string, boolean>
---@return string[] names any of which makes it needed; none if it always is
local function keys_of(unit, item, classes)
  local text, keys = unit.text, {}
  local head = declarations.words(unit, item.first, item.body or item.last)
  if head[EXPORTS[1]] or head[EXPORTS[2]] or item.scope:find("^::std::") then
    return keys
  end
  for _, name in ipairs(item.names) do
    if text[name - 1] == ":" and text[name - 3] == "std" and item.members then
      return {}
    end
    keys[#keys + 1] = text[name]
  end
  -- An operator, or a member that is defined outside its class, goes with that class.
  local name = item.names[1]
  if item.is_operator or name and (text[name - 1] == ":" or text[name - 1] == "~") then
    for word in pairs(head) do
      keys[#keys + 1] = classes[word] and word or nil
    end
  end
  return keys
end

---@param unit Unit
---@param items CppDeclaration[]
---@param has_namespace fun(name: string): boolean
---@return CppDeclaration[] kept
return function(unit, items, has_namespace)
  local text, classes, by_name, pending, needed = unit.text, {}, {}, {}, {}
  ---@param name string
  ---@param item CppDeclaration
  local function index(name, item)
    by_name[name] = by_name[name] or {}
    table.insert(by_name[name], item)
  end
  for _, item in ipairs(items) do
    classes[item.members and text[item.names[1]] or ""] = true
  end
  local methods, seen = {}, {}
  ---@param word string
  local function mention(word)
    seen[word] = true
    for _, item in ipairs(by_name[word] or {}) do
      pending[#pending + 1] = item
    end
    by_name[word] = nil
  end
  for _, item in ipairs(items) do
    local is_directive = text[item.first] == "using" and text[item.first + 1] == "namespace"
    local keys = is_directive and {} or keys_of(unit, item, classes)
    for _, name in ipairs(keys) do
      index(name, item)
    end
    if not keys[1] and (not is_directive or has_namespace(text[item.last - 1])) then
      pending[#pending + 1] = item
    end
    for _, member in ipairs(item.members or {}) do
      methods[member.first] = is_vendors_method(unit, member) and member or nil
    end
  end
  for _, name in ipairs(CALLED_UNSEEN) do
    mention(name)
  end
  while pending[1] do
    local item = table.remove(pending)
    local at = needed[item] and item.last + 1 or item.first
    needed[item] = true
    while at <= item.last do
      local method = methods[at] ~= item and methods[at]
      if method and not seen[text[method.names[1]]] then
        index(text[method.names[1]], method)
        at = method.last
      elseif method then
        needed[method] = true
      elseif unit.kind[at] == "word" and not seen[text[at]] then
        mention(text[at])
      end
      at = at + 1
    end
  end
  local kept = {}
  for _, item in ipairs(items) do
    local members = {}
    for _, member in ipairs(item.members or {}) do
      if methods[member.first] and not needed[member] then
        unit:replace(member.body, member.last, "{ __builtin_trap(); }")
      else
        members[#members + 1] = member
      end
    end
    if needed[item] then
      kept[#kept + 1], item.members = item, item.members and members
    else
      unit:replace(item.first, item.last, "")
    end
  end
  return kept
end
