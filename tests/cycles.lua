-- Fails if C modules depend on each other in a cycle: lua tests/cycles.lua FILE...
--
-- A module is X.c with X.h. It depends on the modules that it includes, and on those whose functions it
-- names, whichever header of its folder declares them. A header in another folder is an interface, and hides them.

package.path = "gen/?.lua;" .. package.path
local fs = require("core.fs")
local lists = require("core.lists")
local tokens = require("core.tokens")

local function module_of(file)
  return (file:gsub("%.[ch]$", ""))
end

local function folder_of(file)
  return file:match("^.*/") or ""
end

-- Why one module depends on another, as needs[user][used].
local needs = lists.memo(function()
  return {}
end)

local function note(file, used, how)
  local from, to = module_of(file), module_of(used)
  if from ~= to then
    needs[from][to] = needs[from][to] or file .. " " .. how
  end
end

local code, home, declared = {}, {}, {}
for _, file in ipairs(arg) do
  code[file] = "\n" .. assert(fs.read(file))
  for name in pairs(file:find("%.h$") and tokens.names(code[file]) or {}) do
    declared[folder_of(file) .. name] = true
  end
  -- clang-format puts a function's first line, and the brace that opens its body, at the margin.
  for head, name in code[file]:gmatch("\n(%a[^\n(;]-)([%w_]+)%b()\n{") do
    if file:find("%.c$") and not head:find("^static ") then
      home[folder_of(file) .. name] = file
    end
  end
end

for _, file in ipairs(arg) do
  for _, name in ipairs(tokens.includes(code[file])) do
    note(file, code[folder_of(file) .. name] and folder_of(file) .. name or name, "includes " .. name)
  end
  for _, name in ipairs(lists.sorted_keys(file:find("%.c$") and tokens.names(code[file]) or {})) do
    local definer = home[folder_of(file) .. name]
    if definer and declared[folder_of(file) .. name] then
      note(file, definer, ("uses %s of %s"):format(name, definer))
    end
  end
end

local path, finished, found = {}, {}, false

local function visit(module)
  local start = lists.index(path, module)
  if start then
    found = true
    print("a cycle:")
    for i = start, #path do
      print("  " .. needs[path[i]][path[i + 1] or module])
    end
  elseif not finished[module] then
    table.insert(path, module)
    for _, used in ipairs(lists.sorted_keys(needs[module])) do
      visit(used)
    end
    finished[table.remove(path)] = true
  end
end

for _, module in ipairs(lists.sorted_keys(needs)) do
  visit(module)
end
os.exit(found and 1 or 0)
