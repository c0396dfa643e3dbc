-- What each family says of its export, in gen/families/NAME/export.lua.

local fail = require("core.fail")
local families = require("matrix.families")
local lists = require("core.lists")
local points = require("matrix.points")
local settings = require("core.settings")
local spelling = require("core.spelling")

---The header's skeleton is templates/FAMILY/export/header.m4. Only `prefix` is required.
---@class Exporter
---@field prefix string that the family's own C names start with, such as "wq"; NAME= replaces it
---@field backend? string the one that is exported where BACKEND= names none
---@field name? string the default of NAME=; otherwise wm_BACKEND
---@field values? fun(given: table<string, Value>) adds the axes that no setting gives
---@field excludes? fun(backend: Backend): string? why none of its points can be exported
---@field refusal? fun(case: Case): string? why it cannot be exported
---@field constants? fun(case: Case, target: Target): table<string, Value> more for the skeleton
---@field finish? fun(content: string): string rewrites the header, before its names get their prefix
---@field summary? fun(case: Case, name: string): string what was exported
---@field shared? string[] files whose names all of a program's headers share, and that keep them

local exporters = {}

---@param family string
---@return Exporter?
function exporters.of(family)
  return families.support(family, "export")
end

---The family that FAMILY= names, or else the one that has BACKEND=.
---@return Family
function exporters.chosen_family()
  local name, backend, names = settings.get("FAMILY"), settings.get("BACKEND"), families.supporting("export")
  if name then
    return lists.contains(names, name) and families.get(name)
      or fail.with("FAMILY=%s names neither an exportable family nor a kernel with results here; %s", name,
        spelling.suggest(name, names))
  elseif not backend then
    fail.with("BACKEND= is missing; name a backend, or one of these as FAMILY=: %s", table.concat(names, ", "))
  end
  local owners, known = {}, {}
  for _, candidate in ipairs(names) do
    local choices = families.get(candidate).axis.backend.choices or {}
    owners[#owners + 1], known = lists.contains(choices, backend) and candidate or nil, lists.concat(known, choices)
  end
  if #owners == 0 then
    fail.with('unknown backend "%s"; %s', backend, spelling.suggest(backend --[[@as string]], known))
  elseif #owners > 1 then
    fail.with("several families have a backend %s; name one as FAMILY=: %s", backend, table.concat(owners, ", "))
  end
  return families.get(owners[1])
end

---The point that a row's backend is built on, as a row. An imported row may name one that is not here.
---@param family Family
---@param row Row
---@return Family? family
---@return Row? row
local function used_by(family, row)
  local case = { family = family, backend = families.backend(family, row.backend), point = points.of_row(family, row) }
  local known, used = pcall(points.used_by, case, { platform = row.platform })
  if known and used then
    return used.family, setmetatable({ platform = row.platform }, { __index = used.point })
  end
end

---The words of the `make export` that gives the header of a row's point, or else of what it is built on.
---@param family Family
---@param row Row
---@return string[]? words nil if it cannot be exported
function exporters.command(family, row)
  local backend, exporter = families.backend(family, row.backend), exporters.of(family.name)
  if not backend or not row.platform or exporter and exporter.excludes and exporter.excludes(backend) then
    return nil
  elseif not exporter then
    local used, used_row = used_by(family, row)
    return used and exporters.command(used, used_row --[[@as Row]])
  end
  local words = { "make", "export" }
  for _, other in ipairs(families.supporting("export")) do
    if other ~= family.name and families.backend(families.get(other), row.backend) then
      words[3] = "FAMILY=" .. family.name
    end
  end
  for _, axis in ipairs(family.axes) do
    local value = axis.compiled == true and row[axis.name]
    words[#words + 1] = value and axis.name:upper() .. "=" .. value or nil
  end
  words[#words + 1] = "TO=" .. row.backend .. ".h"
  return words
end

return exporters
