-- The files that make up families and backends. A user's folder overlays wavemill's own: a path
-- such as templates/queue/mine.h is looked for under WORK, then where the user stands, then here.

local fail = require("core.fail")
local fs = require("core.fs")
local hash = require("core.hash")
local moved = require("core.moved")
local settings = require("core.settings")
local text = require("core.text")

local tree = {}

---@type string[]
tree.roots = {}
for _, root in ipairs({ settings.work, settings.cwd, settings.root }) do
  if not text.contains(tree.roots, root) then
    tree.roots[#tree.roots + 1] = root
  end
end

---@class TreeFile
---@field name string relative to its root; the old path, if a user's file there overrides one that moved
---@field path string absolute
---@field root integer its root's place in tree.roots
---@field content string
---@field key string

---@type table<string, TreeFile|false>
local files = text.memo(function(name)
  for place, root in ipairs(tree.roots) do
    for _, tried in ipairs({ name, moved.old_path(name) }) do
      local path = root .. "/" .. tried
      local content = fs.read(path)
      if content then
        return { name = tried, path = path, root = place, content = content, key = hash(content) }
      end
    end
  end
  return false
end)

---@param name string
---@return TreeFile?
function tree.find(name)
  return files[moved.FILES[name] or name] or nil
end

---Puts a folder in front of all others, and forgets what was found without it.
---@param root string
function tree.overlay(root)
  table.insert(tree.roots, 1, root)
  for name in pairs(files) do
    files[name] = nil
  end
end

---@param name string
---@return TreeFile
function tree.need(name)
  local file = tree.find(name)
  if not file then
    fail.with("%s is missing", name)
  end
  return file --[[@as TreeFile]]
end

---@param folder string
---@param extension string such as "h"
---@return string[] names without the extension, sorted
function tree.names(folder, extension)
  local found = {}
  for _, root in ipairs(tree.roots) do
    local old = moved.FOLDERS[folder] and fs.list(root .. "/" .. moved.FOLDERS[folder])
    for _, file in ipairs(text.concat(fs.list(root .. "/" .. folder), old)) do
      local name = file:match("^(%w[%w_-]*)%." .. extension .. "$")
      if name then
        found[name] = true
      end
    end
  end
  return text.sorted_keys(found)
end

---Runs a Lua file of the tree, which a user may have written.
---@param name string
---@return table
function tree.evaluate(name)
  local file = tree.need(name)
  local result = fail.in_user_code(load(text.as_typed(file.content), "@" .. file.name, "t"))
  return type(result) == "table" and result or fail.at(file.name, 1, "the file must end with return { ... }")
end

---A searcher for `require`: the modules that have moved, and those of families, which may be a user's.
---@param module string
---@return function?
function tree.searcher(module)
  local name = "gen/" .. module:gsub("%.", "/") .. ".lua"
  if moved.MODULES[module] then
    return function()
      return (require(moved.MODULES[module]))
    end
  end
  return module:find("^families%.") and tree.find(name) and function()
    return tree.evaluate(name)
  end or nil
end

return tree
