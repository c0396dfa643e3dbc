-- A second way to compile a file that does not compile as it is: without the code that the kernel does not need,
-- and without the headers that this machine lacks. That code may be for another vendor, or an absent library.
-- Drafts are compiled this way too, and also without the heavy headers that only such code needs.

local declarations = require("codegen.declarations")
local flatten = require("kernel.flatten")
local hash = require("core.hash")
local kind_of = require("kernel.header_kinds")
local lists = require("core.lists")
local owned = require("core.owned")
local sensitivities = require("kernel.sensitivities")
local settings = require("core.settings")
local shell = require("core.shell")
local tokens = require("core.tokens")
local user_files = require("kernel.user_files")

local SMALL_FLOATS = { __half = "cuda_fp16.h", __nv_bfloat16 = "cuda_bf16.h" }

---@param kernel Kernel
---@return table<string, boolean> names that the block may bring into the source, and that of the file's own checks
local function roots_of(kernel)
  local words = { kernel.entry, "static_assert" }
  for _, values in pairs(kernel.values) do
    words[#words + 1] = table.concat(values, " ")
  end
  return tokens.names(table.concat(words, "\n"))
end

---@type table<Kernel, { code: string, paths: string[] }>
local flattened = lists.memo(function(kernel)
  local code, paths = flatten(kernel, true)
  return { code = tokens.without_comments(code), paths = paths }
end)

---@param code string
---@param operator Declaration
---@param macros table<string, any> the file's
---@return boolean
local function may_be_for_device(code, operator, macros)
  local start = code:sub(operator.first, operator.last):match("^(.-)%f[%w_]operator%f[^%w_]")
  for name in pairs(tokens.names(start or "")) do
    if name == "__device__" or macros[name] or name:find("^[%u_][%u%d_]+$") then
      return true
    end
  end
  return false
end

---@param self Operation
---@param header string
---@return boolean
local function is_users(self, header)
  local folders, words = lists.concat(self.kernel.folders), " " .. table.concat(self.flags, " ")
  for folder in words:gsub(" %-isystem", " -I"):gmatch(" %-I%s*(%S+)") do
    folders[#folders + 1] = folder:find("^/") and folder or settings.work .. "/" .. folder
  end
  return user_files.find(header, folders) ~= nil
end

---Writes the file that takes the place of the user's.
---@param self Operation
---@param is_draft? boolean
---@return Pruned? copy nil if there is nothing to leave out, or its parts cannot be told apart
return function(self, is_draft)
  local kernel = self.kernel
  local whole, roots = flattened[kernel], roots_of(kernel)
  for name in pairs(tokens.names(table.concat(self.flags, " "):gsub("%-D", " "))) do
    roots[name] = true
  end
  for _, operand in ipairs(self.problem.operands) do
    roots[(operand.symbol or ""):match("[%w_]*$")] = true
  end
  local code = declarations.prune(whole.code, roots, function(declaration, macros)
    return declaration.is_unnamed == true
      and (kernel.is_host or not declaration.is_function or may_be_for_device(whole.code, declaration, macros))
  end)
  local has_includes, includes = false, {}
  local names = is_draft and tokens.names(((code or ""):gsub("#%s*include[^\n]*", "")))
  code = code and declarations.replace_directives(code, function(directive)
    local name = directive:match('^%s*#%s*include%s*([<"].-[>"])')
    has_includes = has_includes or name ~= nil
    if name and names then
      local kind = is_users(self, name:sub(2, -2)) and "unknown" or kind_of(name:sub(2, -2), names)
      includes[kind] = true
      return kind == "idle" and "" or nil
    end
    return name and ("#if __has_include(%s)\n%s\n#endif\n#line WK_LINE"):format(name, directive)
  end)
  if not code or code == whole.code and not has_includes and not is_draft then
    return nil
  elseif is_draft then
    code = code:gsub('%f[%w_]extern%s*"C"', 'extern "C++"') -- so that a batch may hold several
  end
  -- An absent header may have been what brought these types in.
  for _, name in ipairs(lists.sorted_keys(SMALL_FLOATS)) do
    code = code:find(name, 1, true) and ("#include <%s>\n%s"):format(SMALL_FLOATS[name], code) or code
  end
  -- Each include has gained lines, so the mark after it restores the count.
  local number, lines = 0, {}
  for line in code:gmatch("(.-)\n") do
    if line == "#line WK_LINE" then
      number = number - 3
      line = "#line " .. number + 2
    end
    lines[#lines + 1], number = line, (tonumber(line:match('^#line (%d+) "')) or number + 2) - 1
  end
  local path = ("generated/%s/pruned-%s.cu"):format(kernel.family_name, hash(code))
  owned.write(path, ("%s from %s. */\n%s\n"):format(owned.BANNER, "the code that is needed", table.concat(lines, "\n")))
  local risks = is_draft and sensitivities(kernel, code) or nil
  local flags = shell.quote(('-DWK_PRUNED="%s"'):format(path))
  return { flags = flags, read = whole.paths, path = path, includes = includes, sensitivities = risks }
end
