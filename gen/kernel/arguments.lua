-- The functions that a matrix writes a kernel's `args` with: input(), output(), i32() and the rest.

local axes = require("matrix.axes")
local lists = require("core.lists")
local npy = require("import.npy")
local spelling = require("core.spelling")
local streaming = require("matrix.streaming")
local structs = require("kernel.structs")

---@class Argument
---@field role "scalar"|"input"|"output"|"inout"|"constant"
---@field type string
---@field count integer
---@field is_null? boolean of a scalar, as the next
---@field is_bool? boolean
---@field symbol? string a constant's name
---@field file? Npy its content; or else the next three
---@field seed? integer by default it follows from its name
---@field min? number
---@field max? number
---@field is_stated? boolean the block gives its range
---@field name? string by which other blocks know it
---@field may_race? boolean threads race on it on purpose
---@field is_checked boolean
---@field expected? Npy
---@field tolerance? number
---@field absolute? number

local TYPES = { "i8", "u8", "i16", "u16", "i32", "u32", "i64", "u64", "f16", "bf16", "f32", "f64" }
local LARGEST = { f16 = 65504, bf16 = 3.38e38, f32 = 3.4028234663852886e38, f64 = math.huge }
local MAX_BYTES = 1 << 40
local CONTENT = { "file", "value", "seed", "min", "max" }
local CHECKS = { "expected", "tolerance", "absolute", "check" }
local OPTIONS = {
  input = lists.concat(CONTENT, { "name" }),
  constant = lists.concat(CONTENT, { "name" }),
  output = lists.concat(CHECKS, { "name", "races" }),
  inout = lists.concat(CONTENT, CHECKS, { "name", "races" }),
}

local arguments = {}

---The file holds a handle in place of each argument, so it cannot change what has been checked.
---@type table<any, Argument|Struct>
arguments.behind = setmetatable({}, { __mode = "k" })

---@param format string
---@param ... any
---@return any never
local function refuse(format, ...)
  error(format:format(...), 0)
end

---@param type_name string
---@param value any
---@param what string
---@return number
local function item_of(type_name, value, what)
  if type(value) ~= "number" or value ~= value then
    refuse("%s must be a number, not %s", what, axes.show(value))
  end
  local bits, whole = 8 * streaming.size_of(type_name), math.tointeger(value)
  local low = type_name:find("^u") and 0 or -1 << bits - 1
  local fits = whole and (bits == 64 or whole >= low and whole < low + (1 << bits))
  if LARGEST[type_name] then
    fits, whole = math.abs(value) <= LARGEST[type_name] or math.abs(value) == math.huge, value
  end
  return fits and whole or refuse("%s is %s, which does not fit %s", what, value, type_name)
end

---@param argument Argument gains the file's type and count, unless it has others
---@param name any
---@param locate fun(name: string): string
---@return Npy
local function open_for(argument, name, locate)
  if type(name) ~= "string" then
    refuse("a file's name must be in quotes, not %s", axes.show(name))
  end
  local file, problem = npy.open(locate(name))
  if not file then
    return refuse("%s %s", name, problem)
  end
  argument.type, argument.count = argument.type or file.type, argument.count or file.count
  -- NumPy has no bf16, so its bits are saved as u16.
  if file.type ~= (argument.type == "bf16" and "u16" or argument.type) or file.count ~= argument.count then
    refuse("%s holds %d of %s, not %d of %s", name, file.count, file.type, argument.count, argument.type)
  end
  return file
end

---@param argument Argument
---@param options table<string, any>
local function set_range(argument, options)
  local name = argument.type
  local low, high = 0, 1000
  if streaming.is_float(name) then
    low, high = -1, 1
  elseif streaming.size_of(name) == 1 then
    low, high = name == "i8" and -128 or 0, name == "i8" and 127 or 255
  end
  argument.min = item_of(name, options.value or options.min or low, options.value and "value" or "min")
  argument.max = item_of(name, options.value or options.max or high, "max")
  argument.is_stated = (options.min or options.max) ~= nil
  argument.seed = options.seed and item_of("u32", options.seed, "seed") --[[@as integer?]]
  if not options.value and not (argument.min <= argument.max and argument.max + 0.0 - argument.min < math.huge) then
    refuse("min and max must be finite and in that order, not %s and %s", argument.min, argument.max)
  end
end

---@param value any
---@param what string
---@return number?
function arguments.tolerance(value, what)
  if value ~= nil and not (type(value) == "number" and value >= 0 and value < math.huge) then
    refuse("%s must be a number of zero or more, not %s", what, axes.show(value))
  end
  return value
end

---@param value any of `races`
---@return boolean?
function arguments.races(value)
  return value ~= nil and (value == "allowed" or refuse('races can only be "allowed", not %s', axes.show(value))) or nil
end

---@param role string
---@param given any
---@return table<string, any>
local function options_of(role, given)
  local short = type(given) == "string" and (role == "output" and "expected" or "file") or "value"
  local options = type(given) == "table" and given or { [short] = given }
  for name in pairs(options) do
    if not lists.contains(OPTIONS[role], name) then
      local is_content = lists.contains(CONTENT, name)
      local hint = is_content and "a buffer that starts with a content is an inout()"
        or spelling.suggest(tostring(name), OPTIONS[role])
      refuse("%s() has no option %s; %s", role, axes.show(name), hint)
    end
  end
  local is_noise = options.seed or options.min or options.max
  if options.file and options.value or is_noise and (options.file or options.value) then
    refuse("%s() takes one of a file, a value, or seed, min and max", role)
  end
  return options
end

---@param role string
---@param locate fun(name: string): string
---@param type_name any or the name of an .npy file, which the options then follow
---@param count any
---@param given any options, a value, or a file's name
---@return Argument
local function buffer(role, locate, type_name, count, given)
  local argument = { role = role }
  local named = type(type_name) == "string" and type_name:find(".", 1, true) and type_name
  local options = options_of(role, named and count or given)
  if not named then
    if not lists.contains(TYPES, type_name) then
      refuse("%s() has no type %s; %s", role, axes.show(type_name), spelling.suggest(tostring(type_name), TYPES))
    end
    local most = MAX_BYTES // streaming.size_of(type_name)
    local problem = axes.value_problem({ name = role .. "()'s count", max = most }, count)
    argument.type, argument.count = type_name, problem and refuse("%s", problem) or math.tointeger(count)
  end
  local file = role ~= "output" and named or options.file
  local expected = role == "output" and named or options.expected
  argument.file = file and open_for(argument, file, locate) or nil
  argument.expected = expected and open_for(argument, expected, locate) or nil
  if role ~= "output" and not file then
    set_range(argument, options)
  end
  if options.name ~= nil and type(options.name) ~= "string" then
    refuse("a buffer's name must be in quotes, not %s", axes.show(options.name))
  end
  argument.name, argument.may_race = options.name, arguments.races(options.races)
  argument.is_checked = (role == "output" or role == "inout") and options.check ~= false
  argument.tolerance = arguments.tolerance(options.tolerance, "tolerance")
  argument.absolute = arguments.tolerance(options.absolute, "absolute")
  return argument
end

---@param given any
---@param option? string the one name that it may have beside its list
---@return (Argument|Struct)[]
local function members_of(given, option)
  local members = {}
  if type(given) ~= "table" or arguments.behind[given] then
    refuse('give the members in braces, as in struct { i32(n), input("f32", n) }')
  end
  for key, handle in pairs(given) do
    if key ~= option and (math.type(key) ~= "integer" or key < 1 or key > 1 and given[key - 1] == nil) then
      refuse("members are given in their order, and have no names; not %s", axes.show(key))
    elseif key ~= option then
      members[key] = arguments.behind[handle]
        or refuse("member %d is %s; give its type, as in i32(5)", key, axes.show(handle))
    end
  end
  return members
end

local NULL = {}
arguments.behind[NULL] =
  { role = "scalar", type = "u64", count = 1, min = 0, max = 0, is_checked = false, is_null = true }

---@param locate fun(name: string): string gives the path of a file that the matrix names
---@return table<string, any> by name
function arguments.makers(locate)
  local makers = {}
  for _, role in ipairs({ "input", "output", "inout" }) do
    makers[role] = function(...)
      return buffer(role, locate, ...)
    end
  end
  function makers.scratch(type_name, count, options)
    local races = type(options) == "table" and options.races or nil
    return buffer("inout", locate, type_name, count, { value = 0, check = false, races = races })
  end
  function makers.constant(symbol, ...)
    if type(symbol) ~= "string" or not symbol:find("^[%a_][%w_:]*$") or lists.contains(TYPES, symbol) then
      refuse('constant() takes the variable\'s name first, as in constant("weights", "f32", 9)')
    end
    local argument = buffer("constant", locate, ...)
    argument.symbol = symbol
    return argument
  end
  for _, name in ipairs(TYPES) do
    makers[name] = function(value)
      local item = item_of(name, value, name .. "()'s argument")
      return { role = "scalar", type = name, count = 1, min = item, max = item, is_checked = false }
    end
  end
  function makers.bool(value)
    if type(value) ~= "boolean" then
      refuse("bool() takes true or false, not %s", axes.show(value))
    end
    local item = value and 1 or 0
    return { role = "scalar", type = "u8", count = 1, min = item, max = item, is_checked = false, is_bool = true }
  end
  function makers.struct(given)
    return structs.new(members_of(given, "align"), given.align or 1)
  end
  function makers.vector(given)
    return structs.vector(members_of(given))
  end
  for name, make in pairs(makers) do
    makers[name] = function(...)
      local succeeded, result = pcall(make, ...)
      if not succeeded then
        error(result, 2) -- names the matrix's line
      end
      local handle = {}
      arguments.behind[handle] = result
      return handle
    end
  end
  makers.null = NULL
  return makers
end

return arguments
