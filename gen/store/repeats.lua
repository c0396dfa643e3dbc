-- Turns the runs of a point that REPEAT asked for into one row.

local repeats = {}

---@param figures number[] at least two
---@return number percent the sample standard deviation, in percent of the mean
local function spread_of(figures)
  local mean, squares = 0, 0
  for _, figure in ipairs(figures) do
    mean = mean + figure / #figures
  end
  for _, figure in ipairs(figures) do
    squares = squares + (figure - mean) ^ 2
  end
  return mean > 0 and 100 * math.sqrt(squares / (#figures - 1)) / mean or 0
end

---The run with the median figure, the worse of two; but the last run if that one failed.
---@param runs Row[] oldest first
---@param family Family
---@return Row
function repeats.combine(runs, family)
  local last, figures, metric = runs[#runs], {}, family.metric
  if #runs == 1 or not last[metric] then
    return last
  end
  for i, run in ipairs(runs) do
    figures[i] = tonumber(run[metric] or "") or 0
  end
  table.sort(runs, function(a, b)
    return (tonumber(a[metric] or "") or 0) < (tonumber(b[metric] or "") or 0)
  end)
  local median = runs[family.better == "lower" and #runs // 2 + 1 or (#runs + 1) // 2]
  median.repeats, median.repeat_spread_pct = tostring(#runs), ("%.3f"):format(spread_of(figures))
  return median
end

return repeats
