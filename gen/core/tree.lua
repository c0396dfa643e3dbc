-- The files that make up families and backends. A user's folder overlays wavemill's own: a path
-- such as templates/queue/mine.h is looked for under WORK, then where the user stands, then here.

local fail = require("core.fail")
local fs = require("core.fs")
local hash = require("core.hash")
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
---@field path string absolute
---@field content string
---@field key string
---@field uses string[] the paths that it includes or inserts

---@type table<string, TreeFile|false>
local files = {}

---@param name string
---@return TreeFile?
function tree.find(name)
  if files[name] == nil then
    files[name] = false
    for _, root in ipairs(tree.roots) do
      local path = root .. "/" .. name
      local content = fs.read(path)
      if content then
        local uses = {}
        for _, pattern in ipairs({ '#%s*include%s*"([^"\n]+)"', "%(«(templates/[%w_./-]+)»" }) do
          for used in content:gmatch(pattern) do
            uses[#uses + 1] = used
          end
        end
        files[name] = { path = path, content = content, key = hash(content), uses = uses }
        break
      end
    end
  end
  return files[name] or nil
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
    for _, file in ipairs(fs.list(root .. "/" .. folder)) do
      local name = file:match("^(%w[%w_-]*)%." .. extension .. "$")
      if name then
        found[name] = true
      end
    end
  end
  return text.sorted_keys(found)
end

---A key of these files and all that they use.
---@param names string[]
---@param ignored table<string, boolean> files that this platform never reads
---@return string
function tree.key(names, ignored)
  local keys, seen = {}, {}
  ---@param name string
  local function visit(name)
    local file = not seen[name] and not ignored[name] and tree.find(name)
    seen[name] = true
    if file then
      keys[#keys + 1] = file.key
      for _, used in ipairs(file.uses) do
        visit(used)
      end
    end
  end
  for _, name in ipairs(names) do
    tree.need(name)
    visit(name)
  end
  return hash(table.concat(keys))
end

return tree
