-- Checks the table of a kernel's parameters, or of its sizes.

local axes = require("matrix.axes")
local lists = require("core.lists")

local MAX_PARAMS, MAX_WORD, MAX_NAME = 64, 200, 64

local params = {}

---@param value any
---@return boolean
local function is_word(value)
  return type(value) == "string" and #value <= MAX_WORD and value:find("^%S") ~= nil and value:find("%S$") ~= nil
    and not (value:find("[%c\\]") or value:find("/[/*]"))
end

---@param name string
---@param given any
---@param complain Complain
---@return Value[] values without repeats
local function values_of(name, given, complain)
  local list, values, seen, has_fraction, count = type(given) == "table" and given or { given }, {}, {}, false, 0
  for _, value in pairs(list) do
    if not is_word(value) and not (type(value) == "number" and math.abs(value) < math.huge) then
      local hint = type(value) == "boolean" and "; write 0 and 1" or ""
      complain("%s takes numbers, or words in quotes, not %s%s", name, axes.show(value), hint)
    end
    has_fraction, count = has_fraction or type(value) == "number" and not math.tointeger(value), count + 1
  end
  for i = 1, math.max(count, 1) do
    local value = list[i] or complain("%s must be one value or a plain list of values", name)
    -- Among fractions, 2.0 can only be a float.
    local whole = not has_fraction and math.type(value) == "float" and math.tointeger(value)
    if whole then
      complain('%s has the value %s, which may be an integer or a float, as Lua\'s ^ and / give floats; write %d for '
        .. 'the integer (or compute it with << or //), or "%d.0" for the float', name, value, whole, whole)
    elseif not seen[tostring(value)] then
      values[#values + 1], seen[tostring(value)] = value, true
    end
  end
  return values
end

---A size is never pasted into code, so a whole float is the integer.
---@param name string
---@param given any
---@param complain Complain
---@return Value[]
local function sizes_of(name, given, complain)
  local list = {}
  for key, value in pairs(type(given) == "table" and given or { given }) do
    local cause = axes.value_problem({ name = name, max = math.maxinteger }, value)
    list[key] = cause and complain("%s", cause) or math.tointeger(value)
  end
  return values_of(name, list, complain)
end

---@param field string the block's
---@param given any
---@param complainer fun(key: string): Complain blames the line of a key
---@param are_sizes? boolean
---@return string[] names sorted, since a Lua table has no order
---@return table<string, Value[]> values
function params.of(field, given, complainer, are_sizes)
  local complain, values, count = complainer(field), {}, 0
  if type(given) ~= "table" then
    complain("%s must be a table, such as { TILE = { 16, 32 } }", field)
  end
  for name, list in pairs(given) do
    count = count + 1
    if type(name) ~= "string" or not name:find("^[%a_][%w_]*$") or #name > MAX_NAME then
      complain("%s needs names, as in { TILE = { 16, 32 } }; not %s", field, axes.show(name))
    elseif count > MAX_PARAMS then
      complain("%s has more names than the limit of %d", field, MAX_PARAMS)
    end
    values[name] = (are_sizes and sizes_of or values_of)(name, list, complainer(name))
  end
  return lists.sorted_keys(values), values
end

---@param values Value[]
---@param wanted any
---@return Value? value the one that is spelt so
function params.find(values, wanted)
  for _, value in ipairs(values) do
    if tostring(value) == tostring(wanted) then
      return value
    end
  end
end

return params
