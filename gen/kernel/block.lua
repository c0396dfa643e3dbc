-- Checks a matrix's `kernel { ... }`, and makes it a block of that kernel's family.

local arguments = require("kernel.arguments")
local axes = require("matrix.axes")
local columns = require("matrix.columns")
local fail = require("core.fail")
local fs = require("core.fs")
local kernel_family = require("kernel.family")
local launch = require("kernel.launch")
local lists = require("core.lists")
local npy = require("import.npy")
local spelling = require("core.spelling")

---What a block says of its kernel.
---@class Kernel
---@field name string as C++ spells it
---@field path string
---@field folders string[] where its headers are
---@field params string[]
---@field reference? { path: string, params: string[] } with the parameters that it names
---@field expected? Npy
---@field tolerance? number
---@field field fun(name: string, point: Point): any the checked value of one of launch.FIELDS
---@field matrix string
---@field lines table<string, integer> by field

---What checking a block needs of the matrix file.
---@class Site
---@field file string
---@field line integer the block's
---@field line_of fun(key: string): integer, integer the line and the column that set a key
---@field locate fun(name: string): string the path of a file that the matrix names
---@field call fun(line: integer, user_function: function, ...: any): any

local MAX_PARAMS, MAX_WORD, MAX_NAME = 64, 200, 64
local OWN_FIELDS = { "name", "file", "params", "reference", "tolerance", "include", "backend" }
---These are checked as in any other block.
local PLAIN_FIELDS = { "where", "search", "cache", "time_limit_ms" }
---Cells that rows have beside their columns, and a name that ONLY takes.
local HIDDEN_CELLS = { "device", "setup", "reads", "inputs", "family" }

---@param site Site
---@param key string
---@param format string
---@param ... any
---@return any never
local function complain(site, key, format, ...)
  fail.at(site.file, (site.line_of(key)), format, ...)
end

---@param site Site
---@param key string
---@param name any
---@param kind "file"|"folder"
---@return string path
local function existing(site, key, name, kind)
  if type(name) ~= "string" or name == "" then
    complain(site, key, "%s must be a %s's name in quotes, not %s", key, kind, axes.show(name))
  end
  local path = site.locate(name)
  if path:find('[%c"\\]') then
    complain(site, key, "a compiler cannot include %s; name it with / and without quotes", axes.show(path))
  elseif not (kind == "folder" and fs.is_folder(path) or fs.kind(path) == kind and fs.exists(path)) then
    complain(site, key, "cannot read the %s %s; paths start at the matrix's folder", kind, path)
  elseif kind == "file" and not path:find("%.npy$") and (fs.read(path, 256) or ""):find("\0", 1, true) then
    complain(site, key, "%s is not plain text (UTF-16, perhaps); save it as UTF-8", name)
  end
  return path
end

---@param site Site
---@param name string
---@param given any
---@return Value[]
local function param_values(site, name, given)
  local list, values, seen, are_whole, count = type(given) == "table" and given or { given }, {}, {}, true, 0
  for _, value in pairs(list) do
    local is_word = type(value) == "string" and #value <= MAX_WORD and value:find("^%S") and value:find("%S$")
      and not (value:find("[%c\\]") or value:find("/[/*]"))
    if not is_word and not (type(value) == "number" and math.abs(value) < math.huge) then
      local hint = type(value) == "boolean" and "; write 0 and 1" or ""
      complain(site, name, "%s takes numbers, or words in quotes, not %s%s", name, axes.show(value), hint)
    end
    are_whole, count = are_whole and (is_word or math.tointeger(value)) and true or false, count + 1
  end
  for i = 1, math.max(count, 1) do
    local value = list[i] or complain(site, name, "%s must be one value or a plain list of values", name)
    value = are_whole and type(value) == "number" and math.tointeger(value) or value
    values[#values + 1], seen[tostring(value)] = not seen[tostring(value)] and value or nil, true
  end
  return values
end

---@param site Site
---@param given any
---@return string[] names in the file's order
---@return table<string, Value[]> values
local function params_of(site, given)
  if type(given) ~= "table" then
    complain(site, "params", "params must be a table, such as { TILE = { 16, 32 } }")
  end
  local names, values, places = {}, {}, {}
  for name, list in pairs(given) do
    if type(name) ~= "string" or not name:find("^[%a_][%w_]*$") or #name > MAX_NAME then
      complain(site, "params", "params needs macros' names, as in { TILE = { 16, 32 } }; not %s", axes.show(name))
    elseif #names == MAX_PARAMS then
      complain(site, "params", "there are more parameters than the limit of %d", MAX_PARAMS)
    end
    names[#names + 1], values[name] = name, param_values(site, name, list)
    local line, column = site.line_of(name)
    places[name] = ("%09d %09d %s"):format(line, column, name)
  end
  table.sort(names, function(a, b)
    return places[a] < places[b]
  end)
  return names, values
end

---@param site Site
---@param given table<string, any>
---@param params string[]
---@return fun(name: string, point: Point): any
local function field_reader(site, given, params)
  local fixed, functions = {}, {}
  ---@param name string
  ---@param value any
  ---@param point Point?
  ---@return any
  local function checked(name, value, point)
    return launch.FIELDS[name](name, value, function(format, ...)
      local words = {}
      for i, param in ipairs(point and params or {}) do
        words[i] = param .. "=" .. assert(point)[param]
      end
      complain(site, name, "%s%s", format:format(...), words[1] and " (at " .. table.concat(words, " ") .. ")" or "")
    end)
  end
  for _, name in ipairs(lists.sorted_keys(launch.FIELDS)) do
    if type(given[name]) == "function" then
      functions[name] = { call = given[name], line = (site.line_of(name)) }
    else
      fixed[name] = checked(name, given[name])
    end
  end
  return function(name, point)
    if not functions[name] then
      return fixed[name]
    end
    local view = setmetatable({}, {
      __index = function(_, key)
        return point[key] or error(('no parameter "%s"; %s'):format(key, spelling.suggest(tostring(key), params)), 2)
      end,
    })
    return checked(name, site.call(functions[name].line, functions[name].call, view), point)
  end
end

---@param site Site
---@param kernel Kernel gains its reference or its expected file
---@param name any
local function set_reference(site, kernel, name)
  local path = existing(site, "reference", name, "file")
  if path:find("%.npy$") then
    local file, problem = npy.open(path)
    kernel.expected = file or complain(site, "reference", "%s %s", name, problem)
    return
  end
  local code, named = assert(fs.read(path)):gsub("/%*.-%*/", " "):gsub("//[^\n]*", " "), {}
  for _, param in ipairs(kernel.params) do
    if code:find("%f[%w_]" .. param .. "%f[^%w_]") then
      named[#named + 1] = param
    end
  end
  kernel.reference = { path = path, params = named }
end

---@param site Site
---@param given table<string, any>
local function check_fields(site, given)
  local known = lists.concat(OWN_FIELDS, lists.sorted_keys(launch.FIELDS), PLAIN_FIELDS)
  for key in pairs(given) do
    if not lists.contains(known, key) then
      complain(site, tostring(key), "kernel has no field %s; %s", axes.show(key), spelling.suggest(tostring(key), known))
    end
  end
  for _, key in ipairs({ "name", "file", "block", "grid", "args" }) do
    if given[key] == nil then
      fail.at(site.file, site.line, "kernel needs %s = ...", key)
    end
  end
  local is_number, problem = pcall(arguments.tolerance, given.tolerance, "tolerance")
  if not is_number then
    complain(site, "tolerance", "%s", problem)
  end
end

---@param site Site
---@param name any
---@param params string[]
---@return Family
local function family_of(site, name, params)
  local path = type(name) == "string" and not name:find("[^%w_:<>, *+/()-]") and name:gsub("%s*%b<>$", "") or ""
  local last = path:find("^[%a_][%w_:]*$") and path:match("[%a_][%w_]*$")
  if not last or #last > MAX_NAME then
    complain(site, "name", 'name must be a kernel, such as "scale" or "scale<T, 4>"; not %s', axes.show(name))
  end
  local family = kernel_family.of(last --[[@as string]], {})
  local taken = lists.concat(lists.without(columns.of(family), assert(family.params)), HIDDEN_CELLS)
  for _, param in ipairs(params) do
    if lists.contains(taken, param) then
      complain(site, param, "wavemill has a column or a setting %s of its own; try %s", param, param:upper())
    end
  end
  return kernel_family.of(last --[[@as string]], params)
end

---@param given table<string, any>
---@param site Site
---@param check_block fun(family: Family, given: table): Block as for any family
---@return Block
return function(given, site, check_block)
  check_fields(site, given)
  local params, values = params_of(site, given.params or {})
  local family, path = family_of(site, given.name, params), existing(site, "file", given.file, "file")
  local kernel = { name = given.name, path = path, params = params, tolerance = given.tolerance, matrix = site.file }
  kernel.folders, kernel.field, kernel.lines = { path:match("^(.*)/") }, field_reader(site, given, params), {}
  for _, key in ipairs({ "name", "params", "args", "reference" }) do
    kernel.lines[key] = site.line_of(key)
  end
  for _, folder in ipairs(type(given.include) == "table" and given.include or { given.include }) do
    table.insert(kernel.folders, existing(site, "include", folder, "folder"))
  end
  if given.reference ~= nil then
    set_reference(site, kernel, given.reference)
  end

  local name = given.backend or path:match("([^/]*)$"):gsub("(.)%.[^.]*$", "%1")
  if type(name) ~= "string" or name == "" or name:find("%c") then
    complain(site, "backend", "backend must be a word in quotes, not %s", axes.show(name))
  end
  local plain = {}
  for _, key in ipairs(PLAIN_FIELDS) do
    plain[key] = given[key]
  end
  local block, are_fixed = check_block(family, plain), type(given.args) ~= "function"
  block.backend = { name = name, label = name, template = path, axes = {}, defaults = {}, kernel = kernel }
  block.values.backend = { name }
  for param, list in pairs(values) do
    block.values[param], block.backend.defaults[param] = list, list
  end
  ---@param point Point
  function block.derive(point)
    point.problem = kernel.field("problem", point) or launch.problem(kernel.field("args", point), are_fixed)
  end
  return block
end
