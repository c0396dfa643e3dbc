-- What a kernel block says of one point: its launch, its arguments and how it is checked.

local arguments = require("kernel.arguments")
local axes = require("matrix.axes")
local fail = require("core.fail")
local hash = require("core.hash")
local lists = require("core.lists")
local npy = require("import.npy")

---@class Launch
---@field block integer[] three extents
---@field grid integer[]
---@field shared integer
---@field args Argument[]
---@field bytes? number
---@field flops? number
---@field flags string[]
---@field against "reference"|"expected"|"peers"

---As WK_MAX_ARGUMENTS in templates/user_kernel/module.h.
local MAX_ARGUMENTS = 48
local MAX_THREADS = 1024
local TOLERANCES = { f16 = 4e-3, bf16 = 3e-2, f32 = 1e-4, f64 = 1e-11 }

local launch = {}

---Stands for a space on the way through the runner, whose words have none.
launch.BETWEEN_FLAGS = "@@"

---@param name string
---@param given any
---@param complain fun(format: string, ...: any)
---@return integer[]
local function extents(name, given, complain)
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
---@param complain fun(format: string, ...: any)
---@return number?
local function amount(name, given, complain)
  if given ~= nil and not (type(given) == "number" and given > 0 and given < math.huge) then
    complain("%s must be a number above zero, not %s", name, axes.show(given))
  end
  return given
end

---Each field that may be a function of the point, and what checks its value.
---@type table<string, fun(name: string, given: any, complain: fun(format: string, ...: any)): any>
launch.FIELDS = { block = extents, grid = extents, bytes = amount, flops = amount }

function launch.FIELDS.shared(name, given, complain)
  local problem = given ~= nil and axes.value_problem({ name = name, min = 0 }, given)
  return problem and complain("%s", problem) or math.tointeger(given or 0)
end

function launch.FIELDS.flags(name, given, complain)
  if given ~= nil and type(given) ~= "string" then
    complain("%s must be text in quotes, not %s", name, axes.show(given))
  end
  local words = {}
  for word in (given or ""):gmatch("[^%s%c]+") do
    words[#words + 1] = word
  end
  return words
end

function launch.FIELDS.problem(name, given, complain)
  local label = type(given) == "number" and tostring(given) or given
  local problem = label ~= nil and axes.value_problem({ name = name, text = true }, label)
  return problem and complain("%s", problem) or label
end

function launch.FIELDS.args(name, given, complain)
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
  end
  return list
end

---@param kernel Kernel
---@param args Argument[]
---@return Argument[] args with the block's expected file
---@return "reference"|"expected"|"peers" against
local function with_checks(kernel, args)
  local checked, expected = {}, 0
  for place, argument in ipairs(args) do
    if argument.is_checked then
      checked[#checked + 1] = place
    end
    expected = expected + (argument.is_checked and argument.expected and 1 or 0)
  end
  local problem, file, first = nil, kernel.expected, args[checked[1]]
  if not first then
    problem = "nothing can be checked: args needs an output() or an inout()"
  elseif file and #checked > 1 then
    problem = 'an .npy reference suits one output; give each its own, as in output("y.npy")'
  elseif file and (file.type ~= first.type or file.count ~= first.count) then
    problem = ("the reference holds %d of %s, not %d of %s"):format(file.count, file.type, first.count, first.type)
  elseif file then
    args, expected = lists.concat(args), 1
    args[checked[1]] = setmetatable({ expected = file }, { __index = first })
  elseif expected > 0 and expected < #checked and not kernel.reference then
    problem = "some outputs have an expected file and some none; give the rest one, or check = false"
  end
  if problem then
    fail.at(kernel.matrix, kernel.lines.args, "%s", problem)
  end
  return args, kernel.reference and "reference" or expected > 0 and "expected" or "peers"
end

---@type table<Point, Launch>
local launches = setmetatable({}, { __mode = "k" })

---@param kernel Kernel
---@param point Point which is not changed afterwards
---@return Launch
function launch.of(kernel, point)
  if not launches[point] then
    local found = {}
    for _, name in ipairs({ "block", "grid", "shared", "args", "bytes", "flops", "flags" }) do
      found[name] = kernel.field(name, point)
    end
    found.args, found.against = with_checks(kernel, found.args)
    launches[point] = found
  end
  return launches[point]
end

---The name of what a point computes, unless the block gives one. Where the arguments follow the
---parameters, only the inputs count: the rest may be ways to do the same job.
---@param args Argument[]
---@param are_fixed boolean
---@return string
function launch.problem(args, are_fixed)
  local all, inputs = {}, {}
  for i, argument in ipairs(args) do
    local role, file = argument.role, argument.file
    local buffer = file and file.path:match("[^/]*$") or ("%s[%d]"):format(argument.type, argument.count)
    all[i] = role == "scalar" and tostring(argument.min) or buffer
    if role == "input" or role == "inout" and argument.is_checked then
      inputs[#inputs + 1] = buffer
    end
  end
  local name = table.concat(are_fixed and all or inputs, " ")
  return name ~= "" and name or "no input"
end

---@param self Launch
---@return string? reason why no device can launch it
function launch.skip_reason(self)
  local block, grid = self.block, self.grid
  local threads = 1.0 * block[1] * block[2] * block[3]
  if threads == 0 or 1.0 * grid[1] * grid[2] * grid[3] == 0 then
    return ("it has no threads: %s blocks of %s"):format(table.concat(grid, " x "), table.concat(block, " x "))
  elseif threads > MAX_THREADS then
    return ("a block has %.0f threads, but a device allows %d"):format(threads, MAX_THREADS)
  elseif block[3] > 64 then
    return ("a block is %d threads deep, but a device allows 64"):format(block[3])
  elseif grid[1] > 0x7FFFFFFF or grid[2] > 65535 or grid[3] > 65535 then
    return ("the grid is %s, but a device allows 2147483647 x 65535 x 65535"):format(table.concat(grid, " x "))
  end
end

---@param argument Argument
---@param place integer
---@param tolerance number? the block's
---@return table<string, string> settings as runners/user_kernel/arguments.c reads them
---@return string identity which holds wherever its files are
local function describe(argument, place, tolerance)
  local found = { is = ("%s:%s:%d"):format(argument.role, argument.type, argument.count) }
  if argument.is_checked then
    local is_float = arguments.is_float(argument.type)
    local relative = argument.tolerance or is_float and (tolerance or TOLERANCES[argument.type]) or 0
    found.is = ("%s:%.17g:%.17g"):format(found.is, relative, argument.absolute or -1)
  end
  if argument.min then
    local form = arguments.is_float(argument.type) and "%d:%.17g:%.17g" or "%d:%d:%d"
    found.range = form:format(argument.seed or place, argument.min, argument.max)
  end
  local identity = found.is .. " " .. (found.range or "")
  for _, name in ipairs({ "file", "expected" }) do
    local file = argument[name]
    found[name] = file and file.offset .. ":" .. file.path
    identity = identity .. " " .. (file and npy.sums[file] or "-")
  end
  return found, identity
end

---@param kernel Kernel
---@param point Point
---@return table<string, Value> settings for the runner
---@return string key of them all
function launch.settings(kernel, point)
  local self, files, identities, compared = launch.of(kernel, point), {}, {}, { point.problem }
  for place, argument in ipairs(self.args) do
    files[place], identities[place] = describe(argument, place, kernel.tolerance)
    if argument.is_checked or argument.role == "input" then
      compared[#compared + 1] = identities[place]
    end
  end
  local settings = {
    ["k.grid"] = table.concat(self.grid, ":"),
    ["k.block"] = table.concat(self.block, ":"),
    ["k.shared"] = self.shared,
    ["k.bytes"] = self.bytes,
    ["k.flops"] = self.flops,
    ["k.flags"] = self.flags[1] and table.concat(self.flags, launch.BETWEEN_FLAGS),
    ["k.against"] = self.against,
    ["k.problem"] = hash(self.against, table.unpack(identities)),
    ["k.peers"] = hash(table.concat(compared, "\n")),
  }
  local words = {}
  for i, name in ipairs(lists.sorted_keys(settings)) do
    words[i] = name .. "=" .. settings[name]
  end
  for place, own in ipairs(files) do
    for name, value in pairs(own) do
      settings[("k.%d.%s"):format(place, name)] = value
    end
  end
  return settings, hash(table.unpack(words))
end

return launch
