-- A user's file as one text, with the headers that it includes by "..." from its own folders copied in.

local fs = require("core.fs")
local hash = require("core.hash")
local lists = require("core.lists")
local text = require("core.text")
local tokens = require("core.tokens")
local user_files = require("kernel.user_files")

---More than this many are a library, and stay includes.
local MAX_COPIES = 200

---@class Flattening
---@field folders string[]
---@field has_marks boolean
---@field paths string[] of the files that were copied
---@field open table<string, boolean> the contents of those that are being copied

---@param self Flattening
---@param path string
---@param content string
---@return string
local function copy(self, path, content)
  local code = text.as_typed(content)
  local plain, lines, guard = tokens.without_comments(code), {}, nil
  local next_plain, number = (plain .. "\n"):gmatch("(.-)\n"), 0
  self.paths[#self.paths + 1], self.open[content] = path, true
  for line in (code .. "\n"):gmatch("(.-)\n") do
    local directive = next_plain()
    local name = directive:match('^%s*#%s*include%s*"([^"]+)"%s*$')
    local found, included = user_files.find(name or "", lists.concat({ path:match("^(.*)/") }, self.folders))
    number = number + 1
    if directive:find("^%s*#%s*pragma%s+once%s*$") then
      line, guard = "", "WK_ONCE_" .. hash(content)
    elseif name and included and self.open[included] then
      line = ""
    elseif name and found and included and (user_files.is_winners(included) or #self.paths >= MAX_COPIES) then
      line = ('#include "%s"'):format(found)
    elseif name and found and included then
      line = copy(self, found, included) .. (self.has_marks and ('\n#line %d "%s"'):format(number + 1, path) or "")
    end
    lines[number] = line
  end
  self.open[content] = nil
  local body = (self.has_marks and ('#line 1 "%s"\n'):format(path) or "") .. table.concat(lines, "\n")
  return guard and ("#ifndef %s\n#define %s\n%s\n#endif"):format(guard, guard, body) or body
end

---@param kernel Kernel
---@param has_marks boolean whether #line marks point back at the files
---@return string code
---@return string[] paths of those files
return function(kernel, has_marks)
  local self = { folders = kernel.folders, has_marks = has_marks, paths = {}, open = {} }
  return copy(self, kernel.path, fs.read(kernel.path) or "") .. "\n", self.paths
end
