-- Checks a matrix's `kernel { ... }`.

local arguments = require("kernel.arguments")
local axes = require("matrix.axes")
local fail = require("core.fail")
local fields = require("kernel.fields")
local fs = require("core.fs")
local kernel_family = require("kernel.family")
local lists = require("core.lists")
local npy = require("import.npy")
local params = require("kernel.params")
local problem = require("kernel.problem")
local spelling = require("core.spelling")

---What a block says of its kernel.
---@class Kernel
---@field family_name string
---@field entry string the function to run, as C++ spells it
---@field function_name string the same, less its namespace and its template arguments
---@field is_host boolean that is a host function, which launches the kernels itself
---@field is_baseline? boolean
---@field is_cooperative? boolean
---@field libraries string[]
---@field path string
---@field folders string[] where its headers are
---@field params string[]
---@field sizes string[]
---@field values table<string, Value[]> of each parameter
---@field size_values table<string, Value[]>
---@field reference? string the path of the code that computes the expected result
---@field expected? Npy or of the result itself
---@field compare? string the path of the code that says whether two results agree
---@field trust? table<string, Value>
---@field tolerance? number
---@field may_race? boolean
---@field input_sets string[]
---@field field fun(name: string, point: Point): any the checked value of one of fields.NAMES
---@field reads table<string, boolean> the parameters that the block's functions have read
---@field matrix string
---@field platform string that the matrix was read for
---@field lines table<string, integer> by field
---@field block Block
---@field siblings Kernel[] the matrix's blocks of that family, itself too

local MAX_NAME = 64
local OWN_FIELDS = {
  "name", "entry", "file", "params", "sizes", "reference", "compare", "trust", "tolerance", "input_sets", "races",
  "include", "backend", "baseline", "cooperative", "libraries",
}
---These are checked as in any other block.
local PLAIN_FIELDS = { "where", "search", "search_seconds", "cache", "time_limit_ms" }
---As in runners/user_kernel/problem/inputs.c.
local INPUT_SETS = { "noise", "positive", "negative", "large", "mixed", "ties", "sparse" }

---@param site Site
---@param key string
---@return Complain
local function complainer(site, key)
  return function(format, ...)
    fail.at(site.file, site.line_of(key), format, ...)
  end
end

---@param site Site
---@param key string
---@param name any
---@param kind "file"|"folder"
---@return string path
local function existing(site, key, name, kind)
  local complain = complainer(site, key)
  if type(name) ~= "string" or name == "" then
    complain("%s must be a %s's name in quotes, not %s", key, kind, axes.show(name))
  end
  local path = site.locate(name)
  if path:find('[%c"\\]') then
    complain("a compiler cannot include %s; name it with / and without quotes", axes.show(path))
  elseif not (kind == "folder" and fs.is_folder(path) or fs.kind(path) == kind and fs.exists(path)) then
    complain("cannot read the %s %s; paths start at the matrix's folder", kind, path)
  elseif kind == "file" and not path:find("%.npy$") and (fs.read(path, 256) or ""):find("\0", 1, true) then
    complain("%s is not plain text (UTF-16, perhaps); save it as UTF-8", name)
  end
  return path
end

---@param site Site
---@param given table<string, any>
local function check_fields(site, given)
  local known = lists.concat(OWN_FIELDS, fields.NAMES, PLAIN_FIELDS)
  for key in pairs(given) do
    if not lists.contains(known, key) then
      local hint = spelling.suggest(tostring(key), known)
      complainer(site, tostring(key))("kernel has no field %s; %s", axes.show(key), hint)
    end
  end
  for _, key in ipairs({ "name", "file", "args", given.grid and "block" or given.block and "grid" }) do
    if given[key] == nil then
      fail.at(site.file, site.line, "kernel needs %s = ...", key)
    end
  end
  for _, key in ipairs({ "baseline", "cooperative" }) do
    if given[key] ~= nil and type(given[key]) ~= "boolean" then
      complainer(site, key)("%s must be true or false, not %s", key, axes.show(given[key]))
    end
  end
  for _, key in ipairs(given.block and { "libraries" } or { "shared", "cluster", "cooperative" }) do
    if given[key] and given.block then
      complainer(site, key)("libraries are linked with a host function, which has no block and no grid")
    elseif given[key] then
      complainer(site, key)("%s is for a kernel, which needs block and grid; a host function launches its own", key)
    end
  end
end

---@param site Site
---@param key string
---@param name any
---@return string word the last of a function's name, less its template arguments
local function last_word_of(site, key, name)
  local path = type(name) == "string" and not name:find("[^%w_:<>, *+/()-]") and name:gsub("%s*%b<>$", "") or ""
  local last = path:find("^[%a_][%w_:]*$") and path:match("[%a_][%w_]*$")
  if not last or #last > MAX_NAME then
    complainer(site, key)('%s must be a function, such as "scale" or "scale<T, 4>"; not %s', key, axes.show(name))
  end
  return last --[[@as string]]
end

---@param site Site
---@param given any
---@return string[]
local function libraries_of(site, given)
  local names = type(given) == "table" and lists.concat(given) or { given }
  for _, name in ipairs(names) do
    if type(name) ~= "string" or not name:find("^[%w_][%w_.+-]*$") then
      complainer(site, "libraries")('libraries takes names as -l does, such as { "cublas" }; not %s', axes.show(name))
    end
  end
  return names
end

---@param site Site
---@param kernel Kernel gains its parameters and its sizes
---@param given table<string, any>
local function set_axes(site, kernel, given)
  ---@param key string
  ---@return Complain
  local function at(key)
    return complainer(site, key)
  end
  kernel.params, kernel.values = params.of("params", given.params or {}, at)
  kernel.sizes, kernel.size_values = params.of("sizes", given.sizes or {}, at, true)
  for _, name in ipairs(lists.concat(kernel.params, kernel.sizes)) do
    if lists.contains(kernel_family.RESERVED, name) then
      at(name)("wavemill has a column or a setting %s of its own; try %s", name, name:upper())
    elseif kernel.values[name] and kernel.size_values[name] then
      at(name)("%s is both a parameter and a size", name)
    end
  end
end

---@param site Site
---@param kernel Kernel
---@param given any
---@return table<string, Value>
local function trusted_values(site, kernel, given)
  local complain, values = complainer(site, "trust"), {}
  if type(given) ~= "table" then
    complain("trust must name a point, as in { TILE = 16 }; not %s", axes.show(given))
  elseif kernel.reference or kernel.expected then
    complain("trust stands in for a reference, and this block has one; leave out one of the two")
  end
  for name, value in pairs(given) do
    if not kernel.values[name] then
      complain("trust names no parameter %s; %s", axes.show(name), spelling.suggest(tostring(name), kernel.params))
    end
    values[name] = params.find(kernel.values[name], value)
      or complain("trust has %s = %s, which is not among that parameter's values", name, axes.show(value))
  end
  return values
end

---@param site Site
---@param given any
---@return string[]
local function input_sets_of(site, given)
  local wanted = type(given) == "table" and given or { given }
  for _, name in pairs(wanted) do
    if not lists.contains(INPUT_SETS, name) then
      local hint = spelling.suggest(tostring(name), INPUT_SETS)
      complainer(site, "input_sets")("there is no input set %s; %s", axes.show(name), hint)
    end
  end
  return lists.without(INPUT_SETS, lists.without(INPUT_SETS, lists.concat({ "noise" }, wanted)))
end

---Sets the fields that say how its points are checked.
---@param site Site
---@param kernel Kernel
---@param given table<string, any>
local function set_checks(site, kernel, given)
  local reference = given.reference ~= nil and existing(site, "reference", given.reference, "file")
  if reference and reference:find("%.npy$") then
    local file, cause = npy.open(reference)
    kernel.expected = file or complainer(site, "reference")("%s %s", given.reference, cause)
  else
    kernel.reference = reference or nil
  end
  kernel.compare = given.compare ~= nil and existing(site, "compare", given.compare, "file") or nil
  kernel.trust = given.trust ~= nil and trusted_values(site, kernel, given.trust) or nil
  kernel.input_sets = given.input_sets ~= nil and input_sets_of(site, given.input_sets) or INPUT_SETS
  for field, key in pairs({ tolerance = "tolerance", may_race = "races" }) do
    local is_valid, value = pcall(arguments[key], given[key], key)
    kernel[field] = value
    if not is_valid then
      complainer(site, key)("%s", value)
    end
  end
end

---@param site Site
---@param given table<string, any>
---@return Kernel
local function kernel_of(site, given)
  local kernel = { entry = given.entry or given.name, matrix = site.file, reads = {}, lines = {} }
  kernel.family_name = kernel_family.name_for(last_word_of(site, "name", given.name))
  kernel.function_name = last_word_of(site, "entry", kernel.entry)
  kernel.is_host, kernel.is_baseline, kernel.is_cooperative = not given.block, given.baseline, given.cooperative
  kernel.libraries = libraries_of(site, given.libraries)
  set_axes(site, kernel, given)
  for _, key in ipairs(lists.concat(kernel.params, OWN_FIELDS, { "args" })) do
    kernel.lines[key] = site.line_of(key)
  end
  kernel.lines.entry = given.entry and kernel.lines.entry or kernel.lines.name
  kernel.path = existing(site, "file", given.file, "file")
  kernel.folders = { kernel.path:match("^(.*)/") }
  for _, folder in ipairs(type(given.include) == "table" and given.include or { given.include }) do
    table.insert(kernel.folders, existing(site, "include", folder, "folder"))
  end
  kernel.field = fields.reader(site, given, lists.concat(kernel.params, kernel.sizes), kernel.reads)
  set_checks(site, kernel, given)
  return kernel
end

---@param given any
---@param site Site
---@return Block block whose family has no parameters until the matrix's blocks are gathered
return function(given, site)
  if type(given) ~= "table" then
    fail.at(site.file, site.line, 'write kernel { name = "...", file = "...", ... }')
  end
  check_fields(site, given)
  local kernel, plain = kernel_of(site, given), {}
  local name = given.backend or given.entry and kernel.function_name
    or kernel.path:match("([^/]*)$"):gsub("(.)%.[^.]*$", "%1")
  if type(name) ~= "string" or name == "" or name:find("%c") then
    complainer(site, "backend")("backend must be a word in quotes, not %s", axes.show(name))
  end
  for _, key in ipairs(PLAIN_FIELDS) do
    plain[key] = given[key]
  end
  local block = site.check_block(kernel_family.of(kernel.family_name, {}, {}), plain)
  block.backend = { name = name, label = name, template = kernel.path, axes = {}, defaults = {}, kernel = kernel }
  block.values.backend, block.reads, kernel.block = { name }, kernel.reads, block
  for _, values in ipairs({ kernel.values, kernel.size_values }) do
    for axis, list in pairs(values) do
      block.values[axis], block.backend.defaults[axis] = list, list
    end
  end
  ---@param point Point
  function block.derive(point)
    point.problem = problem.label(kernel, point)
  end
  return block
end
