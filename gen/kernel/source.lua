-- The source of a point: templates/user_kernel/source.m4, which includes the user's file under the point's
-- macros, and checks `args` against the kernel's signature.

local fail = require("core.fail")
local fs = require("core.fs")
local lists = require("core.lists")
local macros = require("kernel.macros")
local pruned = require("kernel.pruned")
local streaming = require("matrix.streaming")
local text = require("core.text")
local tokens = require("core.tokens")
local user_files = require("kernel.user_files")

---The names in which the two runtimes differ by more than their start.
local HIP_NAMES = {
  cudaDeviceProp = "hipDeviceProp_t", cudaMallocHost = "hipHostMalloc", cudaFreeHost = "hipHostFree",
  cudaDevAttrMultiProcessorCount = "hipDeviceAttributeMultiprocessorCount",
  cudaDevAttrWarpSize = "hipDeviceAttributeWarpSize",
  cudaDevAttrMaxThreadsPerBlock = "hipDeviceAttributeMaxThreadsPerBlock",
  cudaDevAttrMaxThreadsPerMultiProcessor = "hipDeviceAttributeMaxThreadsPerMultiProcessor",
  cudaDevAttrMaxSharedMemoryPerBlock = "hipDeviceAttributeMaxSharedMemoryPerBlock",
}
local CUDA_NAMES = {}
for cuda, hip in pairs(HIP_NAMES) do
  CUDA_NAMES[hip] = cuda
end

---@param argument Argument|Struct
---@param is_member boolean
---@return string kind as templates/user_kernel/signature.hpp names what suits it
local function kind_of(argument, is_member)
  if argument.members then
    ---@type Value[]
    local words = { argument.bytes, is_member and argument.alignment or 0 }
    for i, member in ipairs(argument.members) do
      words[i + 2] = kind_of(member, true)
    end
    return ("wk_a_struct<%s>"):format(table.concat(words, ", "))
  end
  local item = ("%s, %d"):format(streaming.is_float(argument.type), streaming.size_of(argument.type))
  return argument.is_null and "wk_a_null" or argument.role == "scalar" and ("wk_a_value<%s>"):format(item)
    or ("wk_a_buffer<%s, %s>"):format(item, argument.role ~= "input")
end

---@param argument Argument|Struct
---@param callee string
---@return string
local function complaint_about(argument, callee)
  if argument.members then
    return ("a struct of %s and %d bytes, but %s takes no struct with just those members there"):format(
      text.count(#argument.members, "member"), argument.bytes, callee)
  elseif argument.is_null then
    return ("null, but %s takes no pointer there"):format(callee)
  elseif argument.role == "scalar" then
    return ("one %s, but %s takes something else there"):format(argument.is_bool and "bool" or argument.type, callee)
  end
  local writable = argument.role ~= "input" and "writable " or ""
  return ("an %s of %s, but %s takes no %spointer to that type there"):format(
    argument.role, argument.type, callee, writable)
end

---@param argument Argument|Struct
---@param place integer in `args`
---@param index integer among the function's parameters, from 0
---@param callee string
---@return { condition: string, complaint: string }
local function check_of(argument, place, index, callee)
  local symbol, start = argument.symbol, ("argument %d is "):format(place)
  if symbol then
    local item = ("%s, %d"):format(streaming.is_float(argument.type), streaming.size_of(argument.type))
    return {
      condition = ("wk_holds<decltype(%s), %s>(%dull)"):format(symbol, item, argument.count),
      complaint = ("%s%d of %s, which %s does not hold"):format(start, argument.count, argument.type, symbol),
    }
  end
  local condition = ("wk_suits<%s, wk_parameter<%d, wk_signature>>()"):format(kind_of(argument, false), index)
  return { condition = condition, complaint = start .. complaint_about(argument, callee) }
end

---The runtime's names in a file, each with what the other vendor calls it. A name that the file declares itself
---is renamed throughout, unless the file has both spellings, and so knows of both vendors.
---@type table<UserFiles, table<string, string>[]>
local foreign_names = lists.memo(function(files)
  local names, found = user_files.names[files], {}
  for _, name in ipairs(lists.sorted_keys(names)) do
    local start, rest = name:match("^(%l+)(%u.*)")
    local own = start == "hip" and (CUDA_NAMES[name] or ("cuda" .. rest))
      or start == "cuda" and (HIP_NAMES[name] or ("hip" .. rest))
    if own and not names[own] then
      found[#found + 1] = { name = name, own = own, vendor = start == "hip" and "__NVCC__" or "__HIP__" }
    end
  end
  return found
end)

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
  local missing = kernel.is_host and log:match("undefined reference to [^\n]*")
  if missing then
    return kernel.matrix, kernel.lines.libraries, missing .. '; name its library, as in libraries = { "cublas" }'
  end
  local unfit = '"%s" does not name one %s function of %s (a template needs its <arguments>): %s'
  message = field == "entry" and unfit:format(kernel.entry, kernel.is_host and "host" or "__global__", file, message)
    or message:match('wavemill: ([^"]*)')
    or message:find("^too few arguments") and ("args gives fewer arguments than %s takes"):format(kernel.entry)
    or message
  -- A baseline's function may be missing only because this platform lacks its library.
  field = not (field == "entry" and log:find("No such file")) and field or nil
  return field and kernel.matrix, kernel.lines[field], ("%s (in %s)"):format(message, source.path)
end

---@param kernel Kernel
local function check_is_no_kernel(kernel)
  local pattern = "__global__[^;{}]*%f[%w_]" .. kernel.function_name .. "%s*%("
  if tokens.masked(fs.read(kernel.path) or ""):find(pattern) then
    local message = "%s is a kernel, so its block needs block = ... and grid = ..."
    fail.at(kernel.matrix, kernel.lines.entry, message, kernel.entry)
  end
end

---@param self Operation
---@return Source
local function source_of(self)
  local kernel, checks, symbols, words = self.kernel, {}, {}, { self.point.backend }
  local callee, files = kernel.is_host and "the function" or "the kernel", user_files.of(kernel.path, kernel.folders)
  if kernel.is_host then
    check_is_no_kernel(kernel)
  end
  for place, argument in ipairs(self.problem.args) do
    checks[place] = check_of(argument, place, place - 1 - #symbols, callee)
    if argument.symbol then
      symbols[#symbols + 1] = { place = place - 1, name = argument.symbol }
    end
  end
  local count = #checks - #symbols
  local constants = { skeleton = "templates/user_kernel/source.m4", entry = kernel.entry, count = count }
  constants.counted, constants.callee = text.count(count, "argument"), callee
  constants.is_host, constants.libraries = kernel.is_host and 1 or 0, table.concat(kernel.libraries, " ")
  macros.add_list(constants, "check", checks)
  macros.add_list(constants, "constant", symbols)
  macros.add_list(constants, "foreign", foreign_names[files])
  macros.add_list(constants, "unrolled", macros.unrolled(self))
  for i, name in ipairs(kernel.params) do
    words[i + 1] = name .. self.point[name]
  end
  local source = macros.source(self, kernel.path, true, constants, table.concat(words, "-") .. ".cu")
  source.language, source.is_one_kernel = "cuda", not kernel.is_host
  source.libraries = kernel.is_host and kernel.libraries or nil
  function source.fallback(is_draft)
    return pruned(self, is_draft)
  end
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
