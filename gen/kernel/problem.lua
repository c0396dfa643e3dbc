-- A problem is named buffers, their contents, and which of them are results. None of that depends on the
-- order of a block's `args`, so blocks that order theirs differently get the same data and can be compared.

local fail = require("core.fail")
local hash = require("core.hash")
local lists = require("core.lists")
local npy = require("import.npy")
local structs = require("kernel.structs")

---One of `args`, or a member of one.
---@class Operand: Argument
---@field place integer
---@field member? string its number in a struct, such as "2" or "2.1"
---@field offset? integer where it starts there
---@field room? integer the bytes of that argument
---@field seed? integer
---@field result? integer its place among the problem's results, from 1
---@field content? string a key of what it holds before a launch

---@class Problem
---@field args (Argument|Struct)[]
---@field operands Operand[] in the order of `args`
---@field results Operand[]
---@field data string a key of the inputs
---@field shape string a key of the inputs and of the results' types and sizes

local TOLERANCES = { f16 = 4e-3, bf16 = 2e-2, f32 = 1e-4, f64 = 1e-11 }
local MAX_PROBED_VALUES = 8

local problem = {}

---@param argument Argument
---@return string such as f32[1024]
local function shape_of(argument)
  return ("%s[%d]"):format(argument.type, argument.count)
end

---Sorts by a text, and keeps the order of equals.
---@generic T
---@param list T[]
---@param text_of fun(item: T): string
---@return T[]
local function sorted_by(list, text_of)
  local by_key, sorted = {}, {}
  for i, item in ipairs(list) do
    by_key[("%s\0%04d"):format(text_of(item), i)] = item
  end
  for i, key in ipairs(lists.sorted_keys(by_key)) do
    sorted[i] = by_key[key]
  end
  return sorted
end

---A buffer that the block does not name is known by its shape, its range and its turn among its like.
---@param operand Operand gains its seed and the key of its content
---@param seen table<string, integer>
local function name_content(operand, seen)
  local name = ("%s %s %s"):format(shape_of(operand), operand.min, operand.max)
  if operand.file then
    name = shape_of(operand) .. npy.sums[operand.file]
  elseif operand.min ~= operand.max then
    local like = operand.name or name .. (operand.role == "constant" and " constant" or "")
    seen[like] = (seen[like] or 0) + 1
    operand.seed = operand.seed or tonumber(hash(like, tostring(seen[like])):sub(1, 8), 16)
    name = ("%s %d %s"):format(name, operand.seed, operand.role == "constant" or operand.is_stated and "stated")
  end
  operand.content = hash(name)
end

---@param argument Argument
---@return boolean whether what it starts with is among the problem's inputs
local function is_input(argument)
  local varies = argument.file ~= nil or argument.min ~= argument.max
  return argument.role == "input" or argument.role == "constant" or argument.role == "inout" and varies
end

---@param kernel Kernel
---@param results Operand[] whose only one gains the block's expected file
local function check_results(kernel, results)
  local with_file, file, first, complaint = 0, kernel.expected, results[1], nil
  for _, result in ipairs(results) do
    with_file = with_file + (result.expected and 1 or 0)
  end
  if not first then
    complaint = "nothing can be checked: args needs an output() or an inout()"
  elseif file and results[2] then
    complaint = 'an .npy reference suits one output; give each its own, as in output("y.npy")'
  elseif file and (file.type ~= first.type or file.count ~= first.count) then
    complaint = ("the reference holds %d of %s, not %d of %s"):format(file.count, file.type, first.count, first.type)
  elseif file then
    first.expected = file
  elseif with_file > 0 and with_file < #results and not kernel.reference then
    complaint = "some outputs have an expected file and some none; give the rest one, or check = false"
  end
  if complaint then
    fail.at(kernel.matrix, kernel.lines.args, "%s", complaint)
  end
end

---@param kernel Kernel
---@param args (Argument|Struct)[]
---@return Problem
local function problem_of(kernel, args)
  local operands, results, inputs, shapes, seen = structs.flatten(args), {}, {}, {}, {}
  for _, operand in ipairs(operands) do
    if operand.role ~= "output" then
      name_content(operand, seen)
    end
    if is_input(operand) then
      inputs[#inputs + 1] = operand.content
    end
    if operand.is_checked then
      local usual = TOLERANCES[operand.type] and (kernel.tolerance or TOLERANCES[operand.type])
      operand.tolerance, results[#results + 1] = operand.tolerance or usual or 0, operand
    end
  end
  check_results(kernel, results)
  -- A `compare` gets the results in the order of `args`, and takes any sizes.
  results = sorted_by(results, function(result)
    return kernel.compare and "" or result.name or shape_of(result)
  end)
  for i, result in ipairs(results) do
    result.result, shapes[i] = i, kernel.compare and result.type or shape_of(result)
  end
  table.sort(inputs)
  local data = hash(table.concat(inputs))
  local shape = hash(data, table.unpack(shapes))
  return { args = args, operands = operands, results = results, data = data, shape = shape }
end

---@type table<Point, Problem>
local problems = setmetatable({}, { __mode = "k" })

---@param kernel Kernel
---@param point Point which is not changed afterwards
---@return Problem
function problem.of(kernel, point)
  problems[point] = problems[point] or problem_of(kernel, kernel.field("args", point))
  return problems[point]
end

---@param args Argument[]
---@return Argument[]
local function scalars_among(args)
  local scalars = {}
  for _, argument in ipairs(args) do
    if argument.role == "scalar" then
      scalars[#scalars + 1] = argument
    end
  end
  return scalars
end

---Which scalars stay the same as one parameter after another is changed, by their turn among the scalars.
---@type table<Kernel, boolean[]>
problem.steady_scalars = lists.memo(function(kernel)
  local point, steady, usual = { backend = kernel.block.backend.name }, {}, nil
  for name, values in pairs(kernel.block.values) do
    point[name] = values[1]
  end
  local function probe()
    local is_valid, args = pcall(kernel.field, "args", point)
    local scalars = is_valid and scalars_among(structs.flatten(args))
    usual = usual or scalars
    for i, scalar in ipairs(scalars and usual or {}) do
      steady[i] = steady[i] ~= false and #scalars == #usual and assert(scalars)[i].min == scalar.min
    end
  end
  probe()
  for _, name in ipairs(kernel.params) do
    local values = kernel.values[name]
    for i = #values, 2, -math.ceil(#values / MAX_PROBED_VALUES) do
      point[name] = values[i]
      probe()
    end
    point[name] = values[1]
  end
  return steady
end)

---The name of what a point computes: the block's, or else its results, its inputs and its scalars. A scalar that
---follows the parameters may be one more way to do the same job, so it is left out; gen/kernel/judge.lua parts
---the points where it is not. Where the block has `sizes`, those say how large it is, and the name has only the types.
---@param kernel Kernel
---@param point Point
---@return string
function problem.label(kernel, point)
  local named = kernel.field("problem", point)
  if named then
    return named
  end
  local args, items, words = structs.flatten(kernel.field("args", point)), {}, {}
  for _, argument in ipairs(args) do
    local word = argument.file and argument.file.path:match("[^/]*$") or shape_of(argument)
    word = kernel.sizes[1] and argument.type or word
    if is_input(argument) or argument.is_checked and not kernel.compare then
      items[#items + 1] = { word = word, order = (argument.is_checked and "1" or "2") .. word }
    end
  end
  for i, scalar in ipairs(scalars_among(args)) do
    if not kernel.sizes[1] and problem.steady_scalars[kernel][i] then
      items[#items + 1] = { word = scalar.is_null and "null" or tostring(scalar.min), order = "3" .. scalar.type }
    end
  end
  for i, item in ipairs(sorted_by(items, function(item) return item.order end)) do
    words[i] = item.word
  end
  return words[1] and table.concat(words, " ") or "no input"
end

return problem
