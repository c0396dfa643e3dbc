-- How good the stored rows say that points are. One of these lists each family's rows once, so it serves until more
-- are measured.

local families = require("matrix.families")
local lists = require("core.lists")
local repeats = require("store.repeats")
local store = require("store.rows")

---@class Merits
---@field private standings table<Family, table<string, Standing>> by key
local Merits = {}
Merits.__index = Merits

---Times in the names of rows have six decimals.
local SAME_TIME = 2e-6

---The merit of a series of runs, by its newest file. Rows never change.
---@type table<string, number|false>
local medians = {}

---@return Merits
function Merits.new()
  local standings = lists.memo(function(family)
    local by_key = {}
    for _, standing in ipairs(store.standings(family)) do
      by_key[standing.key] = standing
    end
    return by_key
  end)
  return setmetatable({ standings = standings }, Merits)
end

---@param family Family
---@param row? Row
---@return number? merit positive, and higher for a better row; nil for one that failed
function Merits.of_row(family, row)
  local figure = row and row.status == "ok" and tonumber(row[family.metric] or "")
  return figure and figure > 0 and families.merit(family, figure) or nil
end

---A review that finds a fault stores a wrong copy of a row, under a later time than its run's.
---@param family Family
---@param stored StoredRow
---@return boolean
local function is_from_review(family, stored)
  local row = stored.status == "wrong" and store.read(family, stored.file)
  return row and stored.time - (tonumber(row.started_at or "") or stored.time) > SAME_TIME or false
end

---@param family Family
---@param standing Standing
---@return StoredRow first of its newest series of runs, whatever a review made of them
local function first_run(family, standing)
  local first = standing.runs[1]
  for _, stored in ipairs(is_from_review(family, first) and store.list(family) or {}) do
    if stored.key == standing.key and stored.run == 1 and not is_from_review(family, stored) then
      first = stored
    end
  end
  return first
end

---By its first run. Later runs and reviews do not change this, so it is the same whenever it is asked.
---@param job Job
---@return number?
function Merits:first(job)
  local standing = self.standings[job.family][job.key]
  local first = standing and first_run(job.family, standing)
  local is_valid = first and not (standing.wrong and standing.wrong.time <= first.time)
  return is_valid and Merits.of_row(job.family, store.read(job.family, first.file)) or nil
end

---By its median run, unless it has ever been wrong.
---@param job Job
---@return number?
function Merits:median(job)
  local standing, runs = self.standings[job.family][job.key], {}
  if not standing or standing.wrong then
    return nil
  end
  local newest = job.family.name .. "/" .. standing.runs[#standing.runs].file
  if medians[newest] == nil then
    for _, stored in ipairs(standing.runs) do
      runs[#runs + 1] = store.read(job.family, stored.file)
    end
    medians[newest] = runs[1] and Merits.of_row(job.family, repeats.combine(runs, job.family)) or false
  end
  return medians[newest] or nil
end

return Merits
