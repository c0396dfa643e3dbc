-- Why a queue row that is read from a file cannot be true.

local contradiction = {}

local FAULT_COUNTS = { "out_of_range", "duplicated", "missing", "out_of_order" }
---Allows for figures that were rounded and then padded with zeros.
local SLACK = 0.01

---@param cell string a number
---@return number low the least value that could have been rounded to it
---@return number high the greatest
local function bounds(cell)
  local value = assert(tonumber(cell))
  local decimals, exponent = cell:match("^[^.eE]*%.?(%d*)[eE]?(.*)")
  local half = math.min(0.5 * 10 ^ ((tonumber(exponent) or 0) - #decimals), math.max(0.5, value / 10))
  return math.max(0, value - half), value + half
end

---@param row Row whose status is ok
---@return string?
local function rate_against_counts(row)
  for _, column in ipairs({ "enq_success", "deq_success", "elapsed_ms" }) do
    if not tonumber(row[column] or "") then
      return nil
    end
  end
  local counted = (tonumber(row.enq_success) + 0.0 + tonumber(row.deq_success)) / tonumber(row.elapsed_ms) / 1000
  if math.abs(tonumber(row.succ_mops) / counted - 1) <= SLACK then
    return nil
  end
  local enqueued_low, enqueued_high = bounds(row.enq_success)
  local dequeued_low, dequeued_high = bounds(row.deq_success)
  local ms_low, ms_high = bounds(row.elapsed_ms)
  local rate_low, rate_high = bounds(row.succ_mops)
  if rate_low * ms_low * 1000 > enqueued_high + dequeued_high
    or rate_high * ms_high * 1000 < enqueued_low + dequeued_low then
    return ("succ_mops is %s, but enq_success, deq_success and elapsed_ms give %.6g"):format(row.succ_mops, counted)
  end
end

---@param row Row
---@return string?
function contradiction.of(row)
  if row.status ~= "ok" then
    return nil
  elseif row.verdict == "violation" then
    return "status is ok, but the verdict is violation"
  end
  for _, column in ipairs(FAULT_COUNTS) do
    local is_allowed = column == "out_of_order" and row.fifo_order == "relaxed"
    if (tonumber(row[column] or "") or 0) > 0 and not is_allowed then
      return ("status is ok, but %s is %s"):format(column, row[column])
    end
  end
  return rate_against_counts(row)
end

return contradiction
