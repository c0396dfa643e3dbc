-- The order of measuring: shuffled by SEED, so that drift in clocks or heat favours no backend.

local hash = require("core.hash")
local lists = require("core.lists")
local points = require("matrix.points")
local settings = require("core.settings")

---Families stay together, since each has its own runner, and so do a family's `grouped_by` points.
---A point's place depends on no other point, so a resumed run keeps the order.
---@param jobs Job[]
---@return Job[]
---@return table<Job, string> groups
return function(jobs)
  local seed, by_place, groups = settings.get("SEED") or "1", {}, {}
  for _, job in ipairs(jobs) do
    local family = job.family
    local group = family.grouped_by
      and points.tuple(family, job.point, function(axis)
        return lists.contains(family.grouped_by, axis.name)
      end)
    groups[job] = family.name .. " " .. (group or "")
    by_place[table.concat({ family.name, hash(seed, group or ""), hash(seed, job.tuple), job.key }, " ")] = job
  end
  local shuffled = {}
  for i, place in ipairs(lists.sorted_keys(by_place)) do
    shuffled[i] = by_place[place]
  end
  return shuffled, groups
end
