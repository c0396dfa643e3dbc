-- What in a kernel's file may turn out otherwise when it is compiled as a draft.

local declarations = require("codegen.declarations")
local tokens = require("core.tokens")

---@class Sensitivities
---@field functions table<string, boolean> those that it declares, which may compete with a library's
---@field tested table<string, boolean> the names that its #if lines ask about, also through its macros
---@field selectors string[] the parameters that choose between pieces of code, or between types

---@param kernel Kernel
---@param code string pruned
---@return Sensitivities
return function(kernel, code)
  local all, macros = declarations.of(code)
  local self = { functions = {}, tested = {}, selectors = {} }
  for _, declaration in ipairs(all or {}) do
    for name in pairs(declaration.is_function and declaration.declares or {}) do
      self.functions[name] = name ~= kernel.function_name or nil
    end
  end
  ---@param names table<string, boolean>
  local function test(names)
    for name in pairs(names) do
      if not self.tested[name] then
        self.tested[name] = true
        test(macros[name] or {})
      end
    end
  end
  declarations.replace_directives(code, function(directive)
    test(tokens.names(directive:match("^%s*#%s*e?l?if%l*(.*)") or ""))
  end)
  for _, name in ipairs(kernel.params) do
    local selects = self.tested[name]
    for _, value in ipairs(kernel.values[name]) do
      selects = selects or not tonumber(value)
    end
    self.selectors[#self.selectors + 1] = selects and name or nil
  end
  return self
end
