-- The files that make up families and backends. A user's folder overlays wavemill's own: a path
-- such as templates/queue/mine.h is looked for under WORK, then where the user stands, then here.

local fail = require("core.fail")
local fs = require("core.fs")
local hash = require("core.hash")
local lists = require("core.lists")
local settings = require("core.settings")
local text = require("core.text")

local overlay = {}

---@type string[]
overlay.roots = {}
for _, root in ipairs({ settings.work, settings.cwd, settings.root }) do
  if not lists.contains(overlay.roots, root) then
    overlay.roots[#overlay.roots + 1] = root
  end
end

---@class OverlayFile
---@field name string relative to its root
---@field path string absolute
---@field root integer its root's place in overlay.roots
---@field content string
---@field key string

---@type table<string, OverlayFile|false>
local files = lists.memo(function(name)
  for place, root in ipairs(overlay.roots) do
    local path = root .. "/" .. name
    local content = fs.read(path)
    if content then
      return { name = name, path = path, root = place, content = content, key = hash(content) }
    end
  end
  return false
end)

---@param name string
---@return OverlayFile?
function overlay.find(name)
  return files[name] or nil
end

---Puts a folder in front of all others, and forgets what was found without it.
---@param root string
function overlay.put_first(root)
  table.insert(overlay.roots, 1, root)
  for name in pairs(files) do
    files[name] = nil
  end
end

---@param name string
---@return OverlayFile
function overlay.need(name)
  local file = overlay.find(name)
  if not file then
    fail.with("%s is missing", name)
  end
  return file --[[@as OverlayFile]]
end

---@param folder string
---@param extension string such as "h"
---@return string[] names without the extension, sorted
function overlay.names(folder, extension)
  local found = {}
  for _, root in ipairs(overlay.roots) do
    for _, file in ipairs(fs.list(root .. "/" .. folder)) do
      local name = file:match("^(%w[%w_-]*)%." .. extension .. "$")
      if name then
        found[name] = true
      end
    end
  end
  return lists.sorted_keys(found)
end

---Runs a Lua file of the overlay, which a user may have written.
---@param name string
---@return table
function overlay.evaluate(name)
  local file = overlay.need(name)
  local result = fail.in_user_code(load(text.as_typed(file.content), "@" .. file.name, "t"))
  return type(result) == "table" and result or fail.at(file.name, 1, "the file must end with return { ... }")
end

---A searcher for `require`: the modules of families, which may be a user's.
---@param module string
---@return function?
function overlay.searcher(module)
  local name = "gen/" .. module:gsub("%.", "/") .. ".lua"
  return module:find("^families%.") and overlay.find(name) and function()
    return overlay.evaluate(name)
  end or nil
end

return overlay
