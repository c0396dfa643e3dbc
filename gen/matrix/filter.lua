-- ONLY='backend=batchq threads=512,1024' keeps the points, or rows, that have those values.

local fail = require("core.fail")
local families = require("matrix.families")
local lists = require("core.lists")
local settings = require("core.settings")
local spelling = require("core.spelling")

---@class Filter
---@field keeps fun(family: Family, values: table<string, any>): boolean
---@field allows fun(name: string, value: Value): boolean

local filter = {}

---@param owners { family: Family }[]
---@param more string[]
---@return string[]
local function known_names(owners, more)
  local known, all = { family = true }, families.all()
  for _, name in ipairs(more) do
    known[name] = true
  end
  for _, owner in ipairs(owners) do
    all[#all + 1] = owner.family
  end
  for _, family in ipairs(all) do
    for axis in pairs(family.axis) do
      known[axis] = true
    end
  end
  return lists.sorted_keys(known)
end

---@param given string
---@param known string[]
---@return table<string, table<string, boolean>> wanted values, by name
local function parse(given, known)
  local wanted = {}
  -- A value runs up to the next name, so it may hold spaces.
  for term in (" " .. given):gsub("%s+([%a_][%w_]*=)", "\0%1"):gmatch("[^\0]+") do
    local name, values = term:match("^([%w_]+)=%s*(.*%S)")
    if not name then
      fail.with("ONLY takes words such as backend=sfq threads=512,1024, not `%s`", term:match("^%s*(.*)"))
    elseif not lists.contains(known, name) then
      fail.with('ONLY names no axis "%s"; %s', name, spelling.suggest(name, known))
    end
    wanted[name] = wanted[name] or {}
    wanted[name][values] = true
    for value in values:gmatch("[^,]+") do
      wanted[name][value:match("^%s*(.-)%s*$")] = true
    end
  end
  return wanted
end

---@param owners { family: Family }[] the blocks or the files at hand, whose axes it may use
---@param more? string[] other names that the filter may use
---@return Filter? only nil if ONLY is not set
function filter.of_settings(owners, more)
  local given = settings.get("ONLY")
  if not given then
    return nil
  end
  local only, wanted = {}, parse(given, known_names(owners, more or {}))
  function only.allows(name, value)
    return not wanted[name] or wanted[name][tostring(value)] == true
  end
  function only.keeps(family, values)
    for name, allowed in pairs(wanted) do
      if not allowed[name == "family" and family.name or tostring(values[name])] then
        return false
      end
    end
    return true
  end
  return only
end

return filter
