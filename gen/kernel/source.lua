-- The sources of a user's kernel: one that includes the file under a point's macros, and one that calls
-- the reference.

local arguments = require("kernel.arguments")
local fs = require("core.fs")
local hash = require("core.hash")
local launch = require("kernel.launch")
local lists = require("core.lists")
local owned = require("core.owned")
local settings = require("core.settings")
local text = require("core.text")

local MAX_STEM = 120
---A buffer of any other type is passed as void *, since C has several names for its items, or none.
local C_POINTERS = { f32 = "float", f64 = "double", i16 = "short", u16 = "short", i32 = "int", u32 = "int" }
local C_SCALARS = { f16 = "uint16_t", bf16 = "uint16_t", f32 = "float", f64 = "double" }

local source = {}

---A name that holds when WORK is moved, if the path is in it.
---@param path string
---@return string
local function portable(path)
  local work = settings.work .. "/"
  return (path .. "/"):sub(1, #work) == work and (path:sub(#work + 1):gsub("^$", ".")) or path
end

---@param kernel Kernel
---@return string[]
local function include_flags(kernel)
  local flags = {}
  for i, folder in ipairs(kernel.folders) do
    flags[i] = "-I" .. portable(folder)
  end
  return flags
end

---Has the compiler blame a field of the block for the next line.
---@param field string
---@return string
local function blame(field)
  return ('#line 1 "the matrix\'s %s"'):format(field)
end

---@param argument Argument
---@param place integer in `args`
---@param index integer among the kernel's parameters, from 0
---@return string condition
---@return string complaint
local function fit(argument, place, index)
  local item = ("%s, %d"):format(arguments.is_float(argument.type), arguments.size_of(argument.type))
  if argument.symbol then
    return ("wk_holds<decltype(%s), %s>(%dull)"):format(argument.symbol, item, argument.count),
      ("argument %d is %d of %s, which %s does not hold"):format(place, argument.count, argument.type, argument.symbol)
  elseif argument.role == "scalar" then
    return ("wk_takes_value<wk_parameter<%d, wk_signature>, %s>()"):format(index, item),
      ("argument %d is one %s, but the kernel takes something else there"):format(place, argument.type)
  end
  local is_written = argument.role ~= "input"
  local complaint = "argument %d is an %s of %s, but the kernel takes no %spointer to that type there"
  return ("wk_takes_buffer<wk_parameter<%d, wk_signature>, %s>(%s)"):format(index, item, is_written),
    complaint:format(place, argument.role, argument.type, is_written and "writable " or "")
end

---@param kernel Kernel
---@param args Argument[]
---@return string[] lines that hold the arguments against the kernel, and hand it to the runner
local function entry_lines(kernel, args)
  local checks, constants, count = {}, {}, 0
  for place, argument in ipairs(args) do
    local line = 'static_assert(%s, "wavemill: %s");'
    checks[place] = blame("args") .. "\n" .. line:format(fit(argument, place, count))
    if argument.symbol then
      constants[#constants + 1] = ("WK_CONSTANT(%d, %s)"):format(place - 1, argument.symbol)
    end
    count = count + (argument.symbol and 0 or 1)
  end
  local counted = 'static_assert(wk_signature::wk_count %s %d, "wavemill: args gives %s, but the kernel takes %s");'
  return lists.concat({
    blame("name"),
    ("typedef decltype(wk_signature_of(%s)) wk_signature;"):format(kernel.name),
    blame("args"),
    counted:format("<=", count, text.count(count, "argument"), "more")
      .. counted:format(">=", count, text.count(count, "argument"), "fewer"),
  }, checks, { ("WK_BEGIN(%s)"):format(kernel.name) }, constants, { "WK_END" })
end

---@param log string the compiler's
---@return string? field of the block that its first error is at
---@return string message
local function first_error(log)
  local first = ("\n" .. log):match("\n([^\n]*%f[^ :\n]error[ :][^\n]*)") or ""
  local field, message = first:match("^the matrix's (%a+).-error[^:]*: (.*)")
  return field, message or first
end

---As a macro, it would replace the name in `template <typename T>`.
---@param kernel Kernel
---@return string? param that the file also declares as a template's parameter
local function templates_own(kernel)
  local code = (fs.read(kernel.path) or ""):gsub("/%*.-%*/", ""):gsub("//[^\n]*", "")
  for list in code:gmatch("%f[%w_]template%s*(%b<>)") do
    for name in list:gsub("=[^,]*", ">"):gmatch("[%w_]%s+([%a_][%w_]*)%s*[,>]") do
      if lists.contains(kernel.params, name) then
        return name
      end
    end
  end
end

---@type table<string, Source>
local known = {}

---@param family Family
---@param stem string
---@param extension string
---@param lines string[]
---@param flags string[]
---@return Source
local function new_source(family, stem, extension, lines, flags)
  local body = table.concat(lines, "\n") .. "\n"
  local key = hash(body, table.unpack(flags))
  stem = stem:gsub("[^%w_.-]+", "_"):sub(1, MAX_STEM) .. "-" .. key:sub(1, 8)
  local path = ("generated/%s/%s.%s"):format(family.name, stem, extension)
  local content = ("%s; key %s */\n%s"):format(owned.BANNER, key, body)
  known[path] = known[path] or { family = family, stem = stem, path = path, key = key, text = content, flags = flags }
  return known[path]
end

---The reference sees the parameters that its file names.
---@param family Family
---@param kernel Kernel
---@param point Point
---@return Source
function source.of_reference(family, kernel, point)
  local reference, passed = assert(kernel.reference), {}
  local lines = { "#include <stdint.h>", "", "#define main wk_unused_main" }
  for _, name in ipairs(reference.params) do
    lines[#lines + 1] = ("#define %s %s"):format(name, point[name])
  end
  for i, argument in ipairs(launch.of(kernel, point).args) do
    local name = argument.type
    local scalar = C_SCALARS[name] or (name:gsub("^i(%d+)", "int%1_t"):gsub("^u(%d+)", "uint%1_t"))
    local cast = argument.role == "scalar" and "*(" .. scalar or "(" .. (C_POINTERS[name] or "void")
    passed[i] = ("%s *)wk_arguments[%d]"):format(cast, i - 1)
  end
  lines[#lines + 1] = ('#include "%s"\n'):format(portable(reference.path))
  for _, warning in ipairs({ "incompatible-pointer-types", "int-conversion", "implicit-function-declaration" }) do
    lines[#lines + 1] = ('#pragma GCC diagnostic error "-W%s"'):format(warning)
  end
  lines[#lines + 1] = '#pragma GCC diagnostic ignored "-Wpointer-sign"'
  lines[#lines + 1] = ("void wk_call_reference(void **wk_arguments)\n{\n%s"):format(blame("reference"))
  lines[#lines + 1] = ("    reference(%s);\n}"):format(table.concat(passed, ", "))
  local made = new_source(family, "reference", "c", lines, include_flags(kernel))
  function made.mistake(log)
    local field, message = first_error(log)
    local what = field and "args does not match the function `reference`" or "the reference does not compile as C"
    return kernel.matrix, kernel.lines.reference, what .. ": " .. message
  end
  return made
end

---@param family Family
---@param kernel Kernel
---@param point Point
---@return Source
function source.of(family, kernel, point)
  local self, words = launch.of(kernel, point), { point.backend }
  local before, after = { '#include "templates/user_kernel/entry.hpp"', "" }, {}
  for i, name in ipairs(kernel.params) do
    local complaint = "the file defines %s itself; put #ifndef %s around that"
    words[i + 1] = name .. point[name]
    before[#before + 1] = ("#define %s %s\nWK_NOTE(%d, %s)"):format(name, point[name], i, name)
    after[i] = ('#ifdef %s\n%s\nstatic_assert(WK_IS_AS_NOTED(%d, %s), "wavemill: %s");\n#endif'):format(
      name, blame("params"), i, name, complaint:format(name, name))
  end
  local included = { "", ('#include "%s"'):format(portable(kernel.path)), "" }
  local lines = lists.concat(before, included, after, entry_lines(kernel, self.args))
  local made = new_source(family, table.concat(words, "-"), "cu", lines, lists.concat(include_flags(kernel), self.flags))
  made.language, made.is_one_kernel = "cuda", true
  function made.mistake(log)
    local field, message = first_error(log)
    local clash = not field and templates_own(kernel)
    if clash then
      local advice = "%s is a macro, so it cannot also be a template's parameter in %s; in the matrix, call it %s_"
      return kernel.matrix, kernel.lines.params, advice:format(clash, kernel.path:match("[^/]*$"), clash)
    end
    local unfit = 'name = "%s" is no single __global__ function of %s (a template needs its <arguments>): %s'
    message = field == "name" and unfit:format(kernel.name, kernel.path:match("[^/]*$"), message)
      or message:match('wavemill: ([^"]*)') or message
    return field and kernel.matrix, kernel.lines[field], ("%s (in %s)"):format(message, made.path)
  end
  return made
end

return source
