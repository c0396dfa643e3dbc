-- How one template names another.

local fs = require("core.fs")
local overlay = require("core.overlay")
local tokens = require("core.tokens")

local includes = {}

---The tree's name for what `#include "included"` means in a file: a neighbour first, as for a compiler.
---@param included string
---@param file OverlayFile? the one that holds the line
---@return string
function includes.resolve(included, file)
  if not file or not fs.exists(file.path:match("^.*/") .. included) then
    return included
  end
  local name, steps = (file.name:match("^.*/") or "") .. included:gsub("^%./", ""), 1
  while steps > 0 do
    name, steps = name:gsub("[^/.][^/]*/%.%./", "", 1)
  end
  return name
end

---Whether it only stands in for what a generated source has of its own.
---@param name string
---@return boolean
function includes.is_stand_in(name)
  return name:find("^templates/.*/standalone%.h$") ~= nil
end

---@type table<OverlayFile, string[]>
local named = {}

---The files of the tree that a template includes, or that a skeleton gives to a macro.
---@param file OverlayFile
---@return string[]
function includes.named_in(file)
  if not named[file] then
    local names, paths = {}, tokens.includes(file.content)
    for path in file.content:gmatch("%(«([%w_./-]+%.%w+)»") do
      paths[#paths + 1] = path
    end
    for _, included in ipairs(paths) do
      local name = includes.resolve(included, file)
      if overlay.find(name) and not includes.is_stand_in(name) then
        names[#names + 1] = name
      end
    end
    named[file] = names
  end
  return named[file]
end

return includes
