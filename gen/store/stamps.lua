-- Lists of files, and stamps of their content. A list is saved under its own hash, with a path a line; a
-- stamp is LIST-KEY, where KEY changes with any of those files.

local fs = require("core.fs")
local hash = require("core.hash")
local lists = require("core.lists")
local overlay = require("core.overlay")
local settings = require("core.settings")

local stamps = {}

stamps.HEADER = "wavemill-reads 1\n"
---The folders of lists: one for what has been built, and one that outlasts `make clean`.
stamps.BUILT, stamps.KEPT = "build/reads", "results/rows/.reads"

local ABSENT = "-"

---@type table<string, string|false>
local contents = lists.memo(function(list)
  for _, folder in ipairs({ stamps.BUILT, stamps.KEPT }) do
    local content = fs.read(("%s/%s/%s"):format(settings.work, folder, list))
    if content and hash(content) == list then
      return content
    end
  end
  return false
end)

---@type table<string, string>
local file_keys = lists.memo(function(name)
  local file = not name:find("^/") and overlay.find(name)
  local content = not file and fs.read(name)
  return file and file.key or content and hash(content) or ABSENT
end)

---@param list string
---@return fun(): string? next_name
function stamps.names(list)
  return (contents[list] or ""):sub(#stamps.HEADER + 1):gmatch("[^\n]+")
end

---@type table<string, string>
local present = lists.memo(function(list)
  local keys = { list }
  for name in stamps.names(list) do
    keys[#keys + 1] = file_keys[name]
  end
  return list .. "-" .. hash(table.concat(keys))
end)

---Whether this host has all of a list's files that lie outside the tree.
---@type table<string, boolean>
local is_here = lists.memo(function(list)
  for name in stamps.names(list) do
    if (name:find("^/") or name:find("^%.%./")) and file_keys[name] == ABSENT then
      return false
    end
  end
  return true
end)

---@param names table<string, boolean>
---@return string list
function stamps.new_list(names)
  return stamps.adopt(stamps.HEADER .. table.concat(lists.sorted_keys(names), "\n") .. "\n")
end

---@param content string a list, as it is saved
---@return string list
function stamps.adopt(content)
  contents[hash(content)] = content
  return hash(content)
end

---@param list string
---@return string? content as it is saved
function stamps.content(list)
  return contents[list] or nil
end

---@param list string
---@param folder string
function stamps.save(list, folder)
  fs.write(("%s/%s/%s"):format(settings.work, folder, list), contents[list] --[[@as string]])
end

---@param list string
---@return string? stamp of its files as they are now; nil if the list is not known
function stamps.of(list)
  return contents[list] and present[list] or nil
end

---@param stamp string
---@return boolean changed whether its files are known to have changed
function stamps.have_changed(stamp)
  return (stamps.of(stamp:match("^%x*")) or stamp) ~= stamp
end

---The same, but false where files are missing, as when a folder has been copied to another host.
---@param stamp string
---@return boolean
function stamps.have_changed_here(stamp)
  return stamps.have_changed(stamp) and is_here[stamp:match("^%x*")]
end

return stamps
