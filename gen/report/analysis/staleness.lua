-- What a report says, once, about rows that are older than the sources.

local lists = require("core.lists")
local results = require("store.results")
local settings = require("core.settings")
local text = require("core.text")

local staleness = {}

---@param all Dataset[]
---@return string[] remarks
function staleness.remarks(all)
  local left_out, outdated, total, affected, remarks = 0, 0, 0, {}, {}
  for _, dataset in ipairs(all) do
    for _, row in ipairs(dataset.rows) do
      total = total + 1
      if row.stale == "1" then
        left_out = left_out + 1
      elseif settings.get("RESULTS") and results.is_stale(dataset.family, row) then
        outdated, affected[dataset.family.name] = outdated + 1, true
      end
    end
  end
  if left_out > 0 then
    local remark = "left out %s, whose block or files have changed; `make matrix` measures again"
    remarks[1] = remark:format(text.count(left_out, "stale row"))
  end
  if outdated > 0 then
    local remark = "the templates of %d of %d rows have changed since they were measured (%s); `make stale` lists them"
    local names = table.concat(lists.sorted_keys(affected), ", ")
    remarks[#remarks + 1] = remark:format(outdated, total, names)
  end
  return remarks
end

return staleness
