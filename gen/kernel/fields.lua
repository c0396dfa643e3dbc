-- The fields of a kernel's block that may be functions of the point, and the checks of their values.

local arguments = require("kernel.arguments")
local axes = require("matrix.axes")
local fail = require("core.fail")
local lists = require("core.lists")
local matrix_file = require("matrix.matrix_file")
local spelling = require("core.spelling")
local structs = require("kernel.structs")

---Stops the run with a message that names a line of the matrix.
---@alias Complain fun(format: string, ...: any): any

---As in templates/user_kernel/module.h and runners/user_kernel/problem/operands.h.
local MAX_ARGUMENTS, MAX_OPERANDS = 48, 128

local fields = {}

---@param name string
---@param given any
---@param complain Complain
---@return integer[]?
local function extents(name, given, complain)
  if given == nil then
    return nil
  end
  local list, found = type(given) == "table" and given or { given }, {}
  for key in pairs(list) do
    if key ~= 1 and key ~= 2 and key ~= 3 then
      complain("%s takes a number, or a list of up to three", name)
    end
  end
  for i = 1, 3 do
    local extent = list[i] or i > 1 and 1 or nil
    local problem = axes.value_problem({ name = name, min = 0, max = math.maxinteger }, extent)
    if problem then
      complain("%s%s", problem, math.type(extent) == "float" and "; // divides to a whole number" or "")
    end
    found[i] = math.tointeger(extent)
  end
  return found
end

---@param name string
---@param given any
---@param complain Complain
---@return number?
local function amount(name, given, complain)
  if given ~= nil and not (type(given) == "number" and given > 0 and given < math.huge) then
    complain("%s must be a number above zero, not %s", name, axes.show(given))
  end
  return given
end

---@type table<string, fun(name: string, given: any, complain: Complain): any>
local CHECKS = { block = extents, grid = extents, cluster = extents, bytes = amount, flops = amount }

function CHECKS.shared(name, given, complain)
  local problem = given ~= nil and axes.value_problem({ name = name, min = 0 }, given)
  return problem and complain("%s", problem) or math.tointeger(given or 0)
end

function CHECKS.flags(name, given, complain)
  if given ~= nil and type(given) ~= "string" then
    complain("%s must be text in quotes, not %s", name, axes.show(given))
  end
  local words = {}
  for word in (given or ""):gmatch("[^%s%c]+") do
    words[#words + 1] = word
  end
  return words
end

function CHECKS.problem(name, given, complain)
  local label = type(given) == "number" and tostring(given) or given
  local problem = label ~= nil and axes.value_problem({ name = name, text = true }, label)
  return problem and complain("%s", problem) or label
end

function CHECKS.args(name, given, complain)
  local list = {}
  if type(given) ~= "table" or arguments.behind[given] then
    complain('%s must be a list, such as { output("f32", n), input("f32", n), i32(n) }', name)
  end
  for place, handle in pairs(given) do
    if math.type(place) ~= "integer" or place < 1 or place > 1 and given[place - 1] == nil then
      complain("%s must be a plain list", name)
    elseif not arguments.behind[handle] then
      complain("argument %d is %s; give its type, as in i32(5) or input(\"f32\", n)", place, axes.show(handle))
    end
    list[place] = arguments.behind[handle]
  end
  if #list > MAX_ARGUMENTS then
    complain("%d arguments are more than the limit of %d", #list, MAX_ARGUMENTS)
  elseif #structs.flatten(list) > MAX_OPERANDS then
    complain("with their members, the arguments are more than the limit of %d", MAX_OPERANDS)
  end
  return list
end

fields.NAMES = lists.sorted_keys(CHECKS)

---Checks the fields that are plain values now, and the others whenever they are read.
---@param site Site
---@param given table<string, any> the block
---@param names string[] what a function may read of its point
---@param reads table<string, boolean> gains those that one does read
---@return fun(name: string, point: Point): any
function fields.reader(site, given, names, reads)
  local fixed, functions, lines = {}, {}, {}
  ---@param name string
  ---@param value any
  ---@param point Point?
  ---@return any
  local function checked(name, value, point)
    return CHECKS[name](name, value, function(format, ...)
      local words = {}
      for i, param in ipairs(point and names or {}) do
        words[i] = param .. "=" .. assert(point)[param]
      end
      local place = words[1] and " (at " .. table.concat(words, " ") .. ")" or ""
      fail.at(site.file, site.line_of(name), "%s%s", format:format(...), place)
    end)
  end
  for _, name in ipairs(fields.NAMES) do
    if type(given[name]) == "function" then
      functions[name], lines[name] = given[name], site.line_of(name)
    else
      fixed[name] = checked(name, given[name])
    end
  end
  return function(name, point)
    if not functions[name] then
      return fixed[name]
    end
    local view = setmetatable({}, {
      point = point,
      __index = function(_, key)
        reads[key] = true
        return point[key] or error(('no parameter "%s"; %s'):format(key, spelling.suggest(tostring(key), names)), 2)
      end,
    })
    local value = matrix_file.call(site.file, lines[name], functions[name], view)
    -- Only a host function has no launch, so nil is a mistake in these two.
    return checked(name, value == nil and (name == "block" or name == "grid") and {} or value, point)
  end
end

return fields
