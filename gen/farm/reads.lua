-- The files that each compile has read, as the compiler reported them.
--
-- A binary's key covers its request (source, compiler and flags) and the present content of the files
-- that the last compile of that request read. An edit that makes it read other files must change one of
-- those, so the key then names no binary and no row, and the next compile corrects the list.
--
-- A folder of records holds `index`, with a line `REQUEST LIST` for each compile, and a file for each
-- LIST, with a path a line. The records of measured points are kept beside the rows too, so that their
-- keys are known after `make clean`.

local fs = require("core.fs")
local hash = require("core.hash")
local owned = require("core.owned")
local settings = require("core.settings")
local text = require("core.text")
local tree = require("core.tree")

local HEADER = "wavemill-reads 1\n"
local BUILT, KEPT = "build/reads", "results/rows/.reads"
local UNKNOWN = "-"

local reads = {}

---Each folder's lists, by request.
---@type table<string, table<string, string>>
local indexes = text.memo(function(folder)
  local index = {}
  for request, list in (fs.read(("%s/%s/index"):format(settings.work, folder)) or ""):gmatch("(%x+) ([%x-]+)\n") do
    index[request] = list
  end
  return index
end)

---@type table<string, string|false>
local lists = text.memo(function(list)
  for _, folder in ipairs({ BUILT, KEPT }) do
    local content = fs.read(("%s/%s/%s"):format(settings.work, folder, list))
    if content and hash(content) == list then
      return content
    end
  end
  return false
end)

---@type table<string, string>
local file_keys = text.memo(function(name)
  local file = not name:find("^/") and tree.find(name)
  local content = not file and fs.read(name)
  return file and file.key or content and hash(content) or UNKNOWN
end)

---A key of the present content of a list's files.
---@type table<string, string>
local stamps = text.memo(function(list)
  local keys = { list }
  for name in lists[list]:sub(#HEADER + 1):gmatch("[^\n]+") do
    keys[#keys + 1] = file_keys[name]
  end
  return list .. "-" .. hash(table.concat(keys))
end)

---@param request string
---@return string? stamp of what it reads, as LIST-KEY; nil if that is not known
function reads.stamp(request)
  local list = indexes[BUILT][request] or indexes[KEPT][request]
  return list and list ~= UNKNOWN and lists[list] and stamps[list] or nil
end

---@param stamp string
---@return boolean changed whether its files are known to have changed
function reads.have_changed(stamp)
  local list = stamp:match("^%x+")
  return lists[list] and stamps[list] ~= stamp
end

---@param folder string
---@param request string
---@param list string
local function note(folder, request, list)
  local path = ("%s/%s/"):format(settings.work, folder)
  if list ~= UNKNOWN then
    fs.write(path .. list, lists[list] --[[@as string]])
  end
  if indexes[folder][request] ~= list then
    if folder == BUILT then
      owned.check(BUILT .. "/index")
    end
    fs.append(path .. "index", HEADER, request .. " " .. list .. "\n")
    indexes[folder][request] = list
  end
end

---Names a file of the tree by its place there, so that a key holds in any folder and notices a new override.
---@param path string
---@return string
local function portable(path)
  path = not path:find("^/") and fs.exists(settings.work .. "/" .. path) and settings.work .. "/" .. path or path
  for _, root in ipairs(tree.roots) do
    local name = path:sub(1, #root + 1) == root .. "/" and path:sub(#root + 2)
    local file = name and tree.find(name)
    if file and file.path == path then
      return name --[[@as string]]
    end
  end
  return path
end

---@param rules string as a compiler's -MD writes them
---@return string[] paths of the prerequisites
function reads.parse(rules)
  local paths = {}
  rules = rules:gsub("\\\n", " "):gsub("\\ ", "\0"):gsub("\\#", "#"):gsub("%$%$", "$")
  for prerequisites in rules:gmatch(":[ \t]([^\n]*)") do
    for path in prerequisites:gmatch("%S+") do
      paths[#paths + 1] = path:gsub("\0", " ")
    end
  end
  return paths
end

---@param request string
---@param paths string[]? nil if the compiler could not say, as when a header is missing
function reads.record(request, paths)
  local names = {}
  for _, path in ipairs(paths or {}) do
    -- These two are made from what the request covers.
    local name = not path:find("^generated/") and not path:find("^build/forwards%-") and portable(path)
    if name then
      names[name] = true
    end
  end
  local content = HEADER .. table.concat(text.sorted_keys(names), "\n") .. "\n"
  local list = paths and hash(content) or UNKNOWN
  lists[list] = paths ~= nil and content
  note(BUILT, request, list)
end

---Keeps a request's record beside the rows.
---@param request string
function reads.keep(request)
  local list = indexes[BUILT][request]
  if list and list ~= indexes[KEPT][request] and (list == UNKNOWN or lists[list]) then
    note(KEPT, request, list)
  end
end

return reads
