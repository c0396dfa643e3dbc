-- How one template names another.

local fs = require("core.fs")
local moved = require("core.moved")
local tree = require("core.tree")

local includes = {}

---The tree's name for what `#include "included"` means in a file: a neighbour first, as for a compiler.
---@param included string
---@param file TreeFile? the one that holds the line
---@return string
function includes.resolve(included, file)
  if not file or not fs.exists(file.path:match("^.*/") .. included) then
    return moved.FILES[included] or included
  end
  local name, steps = (file.name:match("^.*/") or "") .. included:gsub("^%./", ""), 1
  while steps > 0 do
    name, steps = name:gsub("[^/.][^/]*/%.%./", "", 1)
  end
  return moved.FILES[name] or name
end

---Whether it only stands in for what a generated source has of its own.
---@param name string
---@return boolean
function includes.is_stand_in(name)
  return name:find("^templates/.*/standalone%.h$") ~= nil
end

---@type table<TreeFile, string[]>
local named = {}

---The files of the tree that a template includes, or that a skeleton gives to a macro.
---@param file TreeFile
---@return string[]
function includes.named_in(file)
  if not named[file] then
    local names = {}
    for _, pattern in ipairs({ '#%s*include%s*"([^"\n]+)"', "%(«([%w_./-]+%.%w+)»" }) do
      for included in file.content:gmatch(pattern) do
        local name = includes.resolve(included, file)
        names[#names + 1] = tree.find(name) and not includes.is_stand_in(name) and name or nil
      end
    end
    named[file] = names
  end
  return named[file]
end

return includes
