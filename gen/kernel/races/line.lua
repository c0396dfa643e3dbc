-- Which of a problem's rows to check next on a GPU, where only the winner need be checked.

local lists = require("core.lists")

---So many failures suggest a fault that many points share.
local STREAK = 3
local BATCH = 8

local line = {}

---@param reason string
---@return string key that is equal for one fault in different points: its kind and its lines
function line.fault_of(reason)
  local words = { reason:match("^%a+") }
  for place in reason:gmatch("[%w_.-]+:%d+") do
    words[#words + 1] = place
  end
  table.sort(words)
  return table.concat(words, " ")
end

---@param row Row
---@param axes string[]
---@param seen table<string, boolean> gains the row's values
---@return boolean whether any of them is new
local function adds_value(row, axes, seen)
  local is_new = false
  for _, axis in ipairs(axes) do
    local key = axis .. "=" .. (row[axis] or "")
    is_new, seen[key] = is_new or not seen[key], true
  end
  return is_new
end

---The leader, until a few have failed. If those share a fault and none has passed, the fastest point with each
---value that has not been tried; once every value has failed alike, the rest are given up.
---@param waiting Row[] unchecked and faster than any that has passed, fastest first
---@param faults table<Row, string> of the rows that have failed
---@param axes string[]
---@param never_gives_up boolean
---@return Row[] rows
function line.next(waiting, faults, axes, never_gives_up)
  local seen, kinds, count, probes = {}, {}, 0, {}
  for row, fault in pairs(faults) do
    adds_value(row, axes, seen)
    count, kinds[fault] = count + 1, true
  end
  if count < STREAK then
    return { waiting[1] }
  elseif never_gives_up or #lists.sorted_keys(kinds) * STREAK > count or count + #waiting <= BATCH then
    return table.move(waiting, 1, BATCH, 1, {})
  end
  for _, row in ipairs(waiting) do
    if #probes < BATCH and adds_value(row, axes, seen) then
      probes[#probes + 1] = row
    end
  end
  return probes
end

return line
