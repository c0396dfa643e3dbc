-- The points that a command works on: the matrix's, less those that ONLY leaves out.

local fail = require("core.fail")
local filter = require("matrix.filter")
local lists = require("core.lists")
local matrix_file = require("matrix.matrix_file")
local points = require("matrix.points")
local Search = require("search.search")
local searches = require("run.searches")
local settings = require("core.settings")

local selection = {}

---@return string
function selection.file()
  return settings.get("MATRIX") or matrix_file.DEFAULT
end

---@param blocks Block[]
---@param target Target
---@param wanted? fun(family: Family, point: Point): boolean
---@param only? Filter for the searches
---@param is_quick? boolean only check the searches, and give no case of theirs
---@return Case[] cases with the first round of each search that waits for no other
---@return Search[]
local function cases_of(blocks, target, wanted, only, is_quick)
  local cases, searched = points.of_matrix(selection.file(), blocks, target, wanted)
  local list, namesakes, known = {}, {}, lists.memo(function()
    return {}
  end)
  for _, case in ipairs(searched[1] and cases or {}) do
    known[case.family][case.tuple] = case
  end
  for i, block in ipairs(searched) do
    list[i] = Search.new(block, target, known[block.family], only)
    -- A loop gives several blocks one line.
    local place = block.family.name .. " " .. list[i].name
    namesakes[place] = (namesakes[place] or 0) + 1
    list[i].name = list[i].name .. (namesakes[place] > 1 and " #" .. namesakes[place] or "")
    if is_quick then
      list[i]:check()
    end
  end
  return is_quick and cases or lists.concat(cases, searches.open(list, target)), list
end

---The matrix's points, whatever ONLY says.
---@param target Target
---@return Case[]
---@return Search[]
function selection.all(target)
  return cases_of(matrix_file.load(selection.file(), target.platform), target)
end

---The matrix's points that ONLY keeps.
---@param target Target
---@param at_most? integer the rest are only checked
---@return Case[] cases at least one
---@return Search[]
function selection.chosen(target, at_most)
  local blocks = matrix_file.load(selection.file(), target.platform)
  local count, only = 0, filter.of_settings(blocks)
  local kept, its_searches = cases_of(blocks, target, function(family, point)
    local is_kept = count ~= at_most and (not only or only.keeps(family, point))
    count = count + (is_kept and 1 or 0)
    return is_kept
  end, only, at_most ~= nil)
  if not kept[1] and not (at_most and its_searches[1]) then
    fail.with("no point of the matrix matches ONLY=%s; see `make list`", settings.get("ONLY"))
  end
  return kept, its_searches
end

return selection
