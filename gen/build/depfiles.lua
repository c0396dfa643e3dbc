-- The files that each compile has read, as the compiler reported them.
--
-- A binary's key covers its request (source, compiler and flags) and the present content of the files
-- that the last compile of that request read. An edit that makes it read other files must change one of
-- those, so the key then names no binary and no row, and the next compile corrects the list.
--
-- A folder of records holds `index`, with a line `REQUEST LIST` for each compile, and each LIST
-- (store/stamps.lua). The records of measured points are kept beside the rows too, so that their keys are
-- known after `make clean`.

local fs = require("core.fs")
local lists = require("core.lists")
local overlay = require("core.overlay")
local owned = require("core.owned")
local settings = require("core.settings")
local stamps = require("store.stamps")

local BUILT, KEPT = stamps.BUILT, stamps.KEPT
local UNKNOWN = "-"

local depfiles = {}

---Each folder's lists, by request.
---@type table<string, table<string, string>>
local indexes = lists.memo(function(folder)
  local index = {}
  for request, list in (fs.read(("%s/%s/index"):format(settings.work, folder)) or ""):gmatch("(%x+) ([%x-]+)\n") do
    index[request] = list
  end
  return index
end)

---@param request string
---@return string? stamp of what it reads; nil if that is not known
function depfiles.stamp(request)
  local list = indexes[BUILT][request] or indexes[KEPT][request]
  return list and list ~= UNKNOWN and stamps.of(list) or nil
end

---For lists joined by spaces, the stamp of their files less the system's, which differ from host to host.
---@type table<string, string>
local own_stamps = lists.memo(function(joined)
  local names = {}
  for list in joined:gmatch("%x+") do
    for name in stamps.names(list) do
      names[name] = not name:find("^/usr/") and not name:find("^/opt/rocm") or nil
    end
  end
  local list = stamps.new_list(names)
  stamps.save(list, KEPT)
  return stamps.of(list)
end)

---@param binaries Binary[]
---@return string stamp of the user's and wavemill's files that went into them
function depfiles.own_stamp(binaries)
  local read = {}
  for i, binary in ipairs(binaries) do
    read[i] = (binary.stamp or ""):match("^%x*")
  end
  return own_stamps[table.concat(read, " ")]
end

---@type table<string, boolean>
local is_saved = {}

---@param folder string
---@param request string
---@param list string
local function note(folder, request, list)
  local path = ("%s/%s/"):format(settings.work, folder)
  if list ~= UNKNOWN and not is_saved[folder .. list] then
    stamps.save(list, folder)
    is_saved[folder .. list] = true
  end
  if indexes[folder][request] ~= list then
    if folder == BUILT then
      owned.check(BUILT .. "/index")
    end
    fs.append(path .. "index", stamps.HEADER, request .. " " .. list .. "\n")
    indexes[folder][request] = list
  end
end

---Names a file of the tree by its place there, so that a key holds in any folder and notices a new override.
---@param path string
---@return string
local function portable(path)
  path = not path:find("^/") and fs.exists(settings.work .. "/" .. path) and settings.work .. "/" .. path or path
  for _, root in ipairs(overlay.roots) do
    local name = path:sub(1, #root + 1) == root .. "/" and path:sub(#root + 2)
    local file = name and overlay.find(name)
    if file and file.path == path then
      return name --[[@as string]]
    end
  end
  return path
end

---@param rules string as a compiler's -MD writes them
---@return string[] paths of the prerequisites
function depfiles.parse(rules)
  local paths = {}
  rules = rules:gsub("\\\n", " "):gsub("\\ ", "\0"):gsub("\\#", "#"):gsub("%$%$", "$")
  for prerequisites in rules:gmatch(":[ \t]([^\n]*)") do
    for path in prerequisites:gmatch("%S+") do
      paths[#paths + 1] = path:gsub("\0", " ")
    end
  end
  return paths
end

---@param path string as a compiler in WORK spelt it
---@param files string[]
---@return boolean
local function is_among(path, files)
  path = path:find("^/") and path or settings.work .. "/" .. path
  for _, file in ipairs(files) do
    if path:match("[^/]*$") == file:match("[^/]*$") and fs.read(path) == fs.read(file) then
      return true
    end
  end
  return false
end

---@param request string
---@param paths string[]? nil if the compiler could not say, as when a header is missing
---@param unread? string[] absolute paths of files to leave out
function depfiles.record(request, paths, unread)
  local names = {}
  for _, path in ipairs(paths or {}) do
    -- A generated source is made from what the request covers.
    local name = path:find("^generated/") and path or portable(path)
    if not name:find("^generated/") and not (unread and is_among(path, unread)) then
      names[name] = true
    end
  end
  note(BUILT, request, paths and stamps.new_list(names) or UNKNOWN)
end

---Records what another compile has shown that this request reads.
---@param request string
---@param list string
function depfiles.adopt(request, list)
  note(BUILT, request, list)
end

---Keeps a request's record beside the rows.
---@param request string
function depfiles.keep(request)
  local list = indexes[BUILT][request]
  if list and list ~= indexes[KEPT][request] and (list == UNKNOWN or stamps.of(list)) then
    note(KEPT, request, list)
  end
end

return depfiles
