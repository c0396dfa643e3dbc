-- What can be told of a user's code before it is compiled: the headers that it includes from its own folders,
-- and the names in them.

local fs = require("core.fs")
local lists = require("core.lists")
local owned = require("core.owned")
local tokens = require("core.tokens")

---@class UserFiles
---@field code string[] each file's, less the headers of winners
---@field winners string[] the paths of the headers that `make best` wrote

---A library of headers is not read to its end.
local MAX_FILES = 300

local user_files = {}

user_files.WINNERS_BANNER = owned.BANNER .. " with `make best`"

---@param content string
---@return boolean
function user_files.is_winners(content)
  return content:sub(1, #user_files.WINNERS_BANNER) == user_files.WINNERS_BANNER
end

---@param name string
---@param folders string[]
---@return string? path
---@return string? code
function user_files.find(name, folders)
  for _, folder in ipairs(name ~= "" and folders or {}) do
    local path = name:find("^/") and name or folder .. "/" .. name
    local code = fs.read(path)
    if code then
      return path, code
    end
  end
end

---@type table<string, UserFiles>
local found = lists.memo(function(key)
  local folders = {}
  for word in key:gmatch("[^\n]+") do
    folders[#folders + 1] = word
  end
  local paths = { table.remove(folders, 1) }
  local files, seen = { code = { fs.read(paths[1]) or "" }, winners = {} }, {}
  for i, code in ipairs(files.code) do
    seen[code] = true
    for _, name in ipairs(#paths < MAX_FILES and tokens.includes(code, true) or {}) do
      local path, included = user_files.find(name, lists.concat({ paths[i]:match("^(.*)/") }, folders))
      if included and not seen[included] then
        seen[included] = true
        if user_files.is_winners(included) then
          table.insert(files.winners, path)
        else
          paths[#paths + 1], files.code[#paths + 1] = path, included
        end
      end
    end
  end
  return files
end)

---@param path string
---@param folders string[]
---@return UserFiles
function user_files.of(path, folders)
  return found[path .. "\n" .. table.concat(folders, "\n")]
end

---The identifiers in them.
---@type table<UserFiles, table<string, boolean>>
user_files.names = lists.memo(function(files)
  return tokens.names(table.concat(files.code, "\n"))
end)

---The identifiers that follow an `unroll` pragma on its line.
---@type table<UserFiles, table<string, boolean>>
user_files.unroll_names = lists.memo(function(files)
  local names = {}
  for rest in table.concat(files.code, "\n"):gmatch("[Pp]ragma[%s(\"]+unroll([^\n]*)") do
    for name in rest:gsub("/[/*].*", ""):gmatch("[%a_][%w_]*") do
      names[name] = true
    end
  end
  return names
end)

---@param name string
---@return string macro as a header of winners spells it
function user_files.macro_of(name)
  return (name:upper():gsub("[^%w]+", "_"):gsub("^_", ""):gsub("_$", ""))
end

---@param kernel Kernel
---@param macro string
---@return string? param that a header of winners defines under this name, as SCALE_TILE or SCALE_2_TILE for TILE
function user_files.param_behind(kernel, macro)
  local prefix, longest = user_files.macro_of(kernel.family_name) .. "_", nil
  for _, param in ipairs(macro:sub(1, #prefix) == prefix and kernel.params or {}) do
    if macro:sub(-#param - 1) == "_" .. param and #param > #(longest or "") then
      longest = param
    end
  end
  return longest
end

return user_files
