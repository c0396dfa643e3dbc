-- The source of a point: templates/user_kernel/source.m4, which includes the user's file under the point's
-- macros, and checks `args` against the kernel's signature.

local fs = require("core.fs")
local macros = require("kernel.macros")
local streaming = require("matrix.streaming")
local text = require("core.text")
local tokens = require("core.tokens")

---@param operand Operand
---@param index integer among the kernel's parameters, from 0
---@return { condition: string, complaint: string }
local function check_of(operand, index)
  local item = ("%s, %d"):format(streaming.is_float(operand.type), streaming.size_of(operand.type))
  local parameter, start = ("wk_parameter<%d, wk_signature>"):format(index), "argument " .. operand.place
  if operand.symbol then
    return {
      condition = ("wk_holds<decltype(%s), %s>(%dull)"):format(operand.symbol, item, operand.count),
      complaint = ("%s is %d of %s, which %s does not hold"):format(start, operand.count, operand.type, operand.symbol),
    }
  elseif operand.role == "scalar" then
    return {
      condition = ("wk_takes_value<%s, %s>()"):format(parameter, item),
      complaint = ("%s is one %s, but the kernel takes something else there"):format(start, operand.type),
    }
  end
  local is_written = operand.role ~= "input"
  local complaint = "%s is an %s of %s, but the kernel takes no %spointer to that type there"
  return {
    condition = ("wk_takes_buffer<%s, %s>(%s)"):format(parameter, item, is_written),
    complaint = complaint:format(start, operand.role, operand.type, is_written and "writable " or ""),
  }
end

---As a macro, it would replace the name in `template <typename T>`.
---@param kernel Kernel
---@return string? param that the file also declares as a template's parameter
local function templates_own(kernel)
  for list in tokens.masked(fs.read(kernel.path) or ""):gmatch("%f[%w_]template%s*(%b<>)") do
    for name in list:gsub("=[^,]*", ">"):gmatch("[%w_]%s+([%a_][%w_]*)%s*[,>]") do
      if kernel.values[name] then
        return name
      end
    end
  end
end

---@param kernel Kernel
---@param source Source
---@param log string
---@return string? matrix if it is at fault
---@return integer line
---@return string message
local function mistake_in(kernel, source, log)
  local field, message = macros.first_error(log)
  local clash, file = not field and templates_own(kernel), kernel.path:match("[^/]*$")
  if clash then
    local advice = "%s is a macro, so it cannot also be a template's parameter in %s; in the matrix, call it %s_"
    return kernel.matrix, kernel.lines.params, advice:format(clash, file, clash)
  end
  local unfit = 'name = "%s" is no single __global__ function of %s (a template needs its <arguments>): %s'
  message = field == "name" and unfit:format(kernel.entry, file, message) or message:match('wavemill: ([^"]*)')
    or message
  return field and kernel.matrix, kernel.lines[field], ("%s (in %s)"):format(message, source.path)
end

---@param self Operation
---@return Source
local function source_of(self)
  local kernel, checks, symbols, words = self.kernel, {}, {}, { self.point.backend }
  for i, operand in ipairs(self.problem.operands) do
    checks[i] = check_of(operand, operand.place - 1 - #symbols)
    if operand.symbol then
      symbols[#symbols + 1] = { place = operand.place - 1, name = operand.symbol }
    end
  end
  local count = #self.problem.operands - #symbols
  local constants = { skeleton = "templates/user_kernel/source.m4", entry = kernel.entry, count = count }
  constants.counted = text.count(count, "argument")
  macros.add_list(constants, "check", checks)
  macros.add_list(constants, "constant", symbols)
  for i, name in ipairs(kernel.params) do
    words[i + 1] = name .. self.point[name]
  end
  local source = macros.source(self, kernel.path, true, constants, table.concat(words, "-") .. ".cu")
  source.language, source.is_one_kernel = "cuda", true
  function source.mistake(log)
    return mistake_in(kernel, source, log)
  end
  return source
end

---@type table<Operation, Source>
local known = setmetatable({}, { __mode = "k" })

---@param self Operation
---@return Source
return function(self)
  known[self] = known[self] or source_of(self)
  return known[self]
end
