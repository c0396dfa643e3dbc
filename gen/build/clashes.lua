-- Finds the ways in which a user's file leans on a library's header without failing to compile when that is gone or
-- hidden. Its drafts could then differ at points that are unlike the probes.

local fs = require("core.fs")
local lists = require("core.lists")
local stamps = require("store.stamps")

---These libraries keep their functions in namespaces.
local NAMESPACED = { "/c++/", "include/cccl/", "include/cub/", "include/thrust/", "include/cuda/" }

---@param path string
---@return boolean
local function is_global(path)
  for _, folder in ipairs(NAMESPACED) do
    if path:find(folder, 1, true) then
      return false
    end
  end
  return true
end

---@param code string
---@param names table<string, boolean>
---@param pattern string with NAME in it
---@return boolean
local function has_any(code, names, pattern)
  for name in pairs(names) do
    if code:find(name, 1, true) and code:find((pattern:gsub("NAME", name))) then
      return true
    end
  end
  return false
end

---@param copy Pruned a draft's
---@param list string of the files that a module read
---@param drafts_list string and of those that its draft read
---@return boolean whether it overloads a library's function, or asks for a macro that the draft lacks
return function(copy, list, drafts_list)
  local own, is_shared = assert(copy.sensitivities), {}
  for path in stamps.names(drafts_list) do
    is_shared[path] = true
  end
  for path in stamps.names(list) do
    local functions = is_global(path) and own.functions or {}
    local tested = not is_shared[path] and own.tested or {}
    if (next(functions) or next(tested)) and path:find("^/") and not lists.contains(copy.read, path) then
      local code = fs.read(path) or ""
      if has_any(code, functions, "%f[%w_]NAME%s*%(") or has_any(code, tested, "#%s*define%s+NAME%f[^%w_]") then
        return true
      end
    end
  end
  return false
end
