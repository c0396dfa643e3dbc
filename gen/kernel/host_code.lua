-- A block's `reference` and `compare`, which run on the host: in C or C++ as a library that a skeleton makes,
-- or in Python.

local fs = require("core.fs")
local hash = require("core.hash")
local lists = require("core.lists")
local macros = require("kernel.macros")
local tokens = require("core.tokens")
local user_files = require("kernel.user_files")

---A buffer of any other type is passed as void *, since C has several names for its items, or none.
local C_POINTERS = { f32 = "float", f64 = "double", i16 = "short", u16 = "short", i32 = "int", u32 = "int" }
local C_SCALARS = { f16 = "uint16_t", bf16 = "uint16_t", f32 = "float", f64 = "double" }

local host_code = {}

---@param path string
---@return boolean
function host_code.is_python(path)
  return path:find("%.py$") ~= nil
end

---A key of a Python file, and of the modules beside it that it imports.
---@type table<string, string>
host_code.python_keys = lists.memo(function(path)
  local texts, seen = { fs.read(path) or "" }, {}
  for _, code in ipairs(texts) do
    for line in code:gmatch("[^\n]*%f[%w]import%f[%W][^\n]*") do
      for module in line:gmatch("[%a_][%w_.]*") do
        local stem = path:match("^.*/") .. module:gsub("%.", "/")
        texts[#texts + 1] = not seen[module] and (fs.read(stem .. ".py") or fs.read(stem .. "/__init__.py")) or nil
        seen[module] = true
      end
    end
  end
  return hash(table.unpack(texts))
end)

---The parameters that a Python file names, which it gets as global variables.
---@param kernel Kernel
---@param path string
---@return string[]
function host_code.python_params(kernel, path)
  local code, named = fs.read(path) or "", {}
  for _, param in ipairs(kernel.params) do
    if code:find("%f[%w_]" .. param .. "%f[^%w_]") then
      named[#named + 1] = param
    end
  end
  return named
end

---@param self Operation
---@param field "reference"|"compare"
---@param constants table<string, Value>
---@param mismatch string what it means if the call does not compile
---@return Source
local function source_of(self, field, constants, mismatch)
  local kernel = self.kernel
  local is_cpp = kernel[field]:find("%.c[cpx+][px+]?$") or kernel[field]:find("%.hpp$")
  constants.skeleton = ("templates/user_kernel/%s.m4"):format(field)
  local source = macros.source(self, kernel[field], false, constants, field .. (is_cpp and ".cpp" or ".c"))
  function source.mistake(log)
    local blamed, message = macros.first_error(log)
    blamed, message = blamed or message:match("/host_call%.h:"), message:match("/host_call%.h:.-error: (.*)") or message
    local is_absent = message:find(field .. "[^%s]* was not declared") or message:find("implicit decl.*" .. field)
    local what = blamed and is_absent and ("the file has no function `%s`"):format(field) or blamed and mismatch
      or ("the %s does not compile as %s"):format(field, is_cpp and "C++" or "C")
    return kernel.matrix, kernel.lines[field], what .. ": " .. (log:match("undefined reference[^\n]*") or message)
  end
  return source
end

---@param path string
---@param kernel Kernel
---@param name string a function's
---@return string[] types of its parameters, as the file or its headers spell them
local function parameter_types(path, kernel, name)
  local code, types = tokens.masked(table.concat(user_files.of(path, kernel.folders).code, "\n")), {}
  local list = (code:match("%f[%w_]" .. name .. "%s*(%b())") or "()"):sub(2, -2)
  for parameter in list:gmatch("[^,]+") do
    types[#types + 1] = parameter:gsub("%f[%w_]const%f[^%w_]", ""):gsub("&", " "):gsub("([%w_>])%s+[%w_]+%s*$", "%1")
  end
  return types
end

---@param self Operation whose block has a reference in C or C++
---@return Source
function host_code.reference(self)
  local constants, passed, checked = {}, {}, {}
  for i, argument in ipairs(self.problem.args) do
    local name = argument.type
    if argument.members then
      local own = parameter_types(self.kernel.reference, self.kernel, "reference")[i] or "void"
      passed[i] = { type = own:gsub("%s+", " ") }
      checked[#checked + 1] = { type = passed[i].type, bytes = argument.bytes }
    elseif argument.role == "scalar" and not argument.is_null then
      passed[i] = { type = C_SCALARS[name] or (name:gsub("^i(%d+)", "int%1_t"):gsub("^u(%d+)", "uint%1_t")) }
    else
      passed[i] = { type = (C_POINTERS[name] or "void") .. " *" }
    end
  end
  macros.add_list(constants, "argument", passed)
  macros.add_list(constants, "struct", checked)
  return source_of(self, "reference", constants, "args does not match the function `reference`")
end

---@param self Operation whose block has a `compare` in C or C++
---@return Source
function host_code.compare(self)
  local constants = { takes_counts = #parameter_types(self.kernel.compare, self.kernel, "compare") > 2 and 1 or 0 }
  return source_of(self, "compare", constants, "the file has no function `int compare(void **found, void **expected)`")
end

return host_code
