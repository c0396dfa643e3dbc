-- Finds the files in a user's folder that look like overrides, but that replace no file of wavemill's and
-- that nothing uses: a misspelt path, or one that has moved.

local families = require("matrix.families")
local fs = require("core.fs")
local includes = require("codegen.includes")
local lists = require("core.lists")
local overlay = require("core.overlay")
local settings = require("core.settings")
local shell = require("core.shell")

local LIST = "exec 2>/dev/null; cd %s && find templates runners gen/*/ plots/*.gp tests/mutants -type f -size -1024k"
local CODE = { c = true, h = true, hpp = true, lua = true, m4 = true, gp = true }
---The files that are found by their names alone; each pattern captures a family.
local FOUND_BY_NAME = {
  "^gen/families/([^/]+)%.lua$", "^gen/charts/([^/]+)%.lua$",
  "^gen/families/([^/]+)/export%.lua$", "^gen/families/([^/]+)/verify%.lua$", "^gen/families/([^/]+)/mutants/",
  "^templates/([^/]+)/[^/]+%.h$", "^templates/([^/]+)/source%.m4$", "^templates/([^/]+)/part%.m4$",
  "^templates/([^/]+)/export/header%.m4$",
}

---@param name string
---@return boolean
local function is_found_by_name(name)
  for _, pattern in ipairs(FOUND_BY_NAME) do
    if lists.contains(families.names(), name:match(pattern)) then
      return true
    end
  end
  local runner = name:match("^runners/([^/]+)/[^/]+%.c$")
  return runner and (lists.contains(families.names(), runner) or fs.is_folder(settings.root .. "/runners/" .. runner))
    or name:find("^templates/.*%.lua$") and overlay.find((name:gsub("lua$", "h"))) ~= nil
    or name:find("^gen/matrices/") ~= nil
    or name:find("^gen/charts/[^/]+$") ~= nil
end

---@param name string
---@param user OverlayFile
---@return boolean
local function is_named_in(name, user)
  local module, folder = name:match("^gen/(.*)%.lua$"), name:match("^(runners/.*)/[^/]*%.c$")
  for _, word in ipairs({ name, module and module:gsub("/", ".") or folder }) do
    if user.content:find('["\'«]' .. word:gsub("%p", "%%%0") .. '["\'»]') then
      return true
    end
  end
  return lists.contains(includes.named_in(user), name)
end

---@return string[] paths
return function()
  local files, unused = {}, {}
  for _, root in ipairs(lists.without(overlay.roots, { settings.root })) do
    shell.stream(LIST:format(shell.quote(root)), function(name)
      files[#files + 1] = overlay.find((name:gsub("//", "/")))
    end)
  end
  for _, file in ipairs(files) do
    local name = file.name
    local is_used = not CODE[name:match("%.(%w+)$")] or fs.exists(settings.root .. "/" .. name)
      or is_found_by_name(name)
    for i = 1, #files do
      is_used = is_used or files[i] ~= file and is_named_in(name, files[i])
    end
    if not is_used then
      unused[#unused + 1] = file.path
    end
  end
  table.sort(unused)
  return unused
end
