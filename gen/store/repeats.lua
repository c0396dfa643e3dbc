-- Turns the runs of one point into one row: those that REPEAT asked for, or those that a file repeats.

local repeats = {}

---Rows that differ in one of these were not measured alike, and so are no repeats of each other.
local SETUP = { "key", "template_key", "compiler", "flags", "driver", "arch" }
---An outlier is further from the median than both this share of it, and so many median deviations.
local OUTLIER_SHARE, OUTLIER_DEVIATIONS = 0.2, 15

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

---One disturbed run does not move the median, so it should not hide a change of the median either.
---@param figures number[] at least two
---@param median number
---@return number[] figures more than half of them
local function without_outliers(figures, median)
  local deviations, kept = {}, {}
  for i, figure in ipairs(figures) do
    deviations[i] = math.abs(figure - median)
  end
  table.sort(deviations)
  local limit = math.max(OUTLIER_SHARE * median, OUTLIER_DEVIATIONS * deviations[#deviations // 2 + 1])
  for _, figure in ipairs(figures) do
    if math.abs(figure - median) <= limit then
      kept[#kept + 1] = figure
    end
  end
  return kept
end

---The run with the median figure, the worse of two; but a wrong run, or the last if that one failed.
---Provisional runs count only until there is another.
---@param runs Row[] oldest first
---@param family Family
---@return Row
function repeats.combine(runs, family)
  local last, measured, figures, metric = runs[#runs], {}, {}, family.metric
  for _, run in ipairs(runs) do
    if run.status == "wrong" then
      return run
    end
    if tonumber(run[metric] or "") and (not run.is_provisional or last.is_provisional) then
      measured[#measured + 1] = run
    end
  end
  if #measured < 2 or not last[metric] then
    return last
  end
  table.sort(measured, function(a, b)
    return tonumber(a[metric]) < tonumber(b[metric])
  end)
  for i, run in ipairs(measured) do
    figures[i] = tonumber(run[metric])
  end
  local middle = family.better == "lower" and #measured // 2 + 1 or (#measured + 1) // 2
  local median, usual = measured[middle], without_outliers(figures, figures[middle])
  median.repeats, median.repeat_spread_pct = tostring(#measured), ("%.3f"):format(spread_of(usual))
  median.outliers = #usual < #figures and tostring(#figures - #usual) or nil
  return median
end

---Sorts a file's rows of one point and device into series of repeats. A row that is there twice, with
---the same date, counts once.
---@param rows Row[] in the file's order
---@param family Family
---@return Row[][] series each oldest first; the one with the newest row last
function repeats.series(rows, family)
  local place, newest_first, by_setup, seen, all = {}, {}, {}, {}, {}
  for i, row in ipairs(rows) do
    place[row], newest_first[i] = i, row
  end
  table.sort(newest_first, function(a, b)
    local from, to = tonumber(a.started_at or 0), tonumber(b.started_at or 0)
    return from > to or from == to and place[a] > place[b]
  end)
  for _, row in ipairs(newest_first) do
    local cells = {}
    for i, column in ipairs(SETUP) do
      cells[i] = row[column] or ""
    end
    local setup = table.concat(cells, "\0")
    local run = row.started_at and table.concat({ setup, row.started_at, row[family.metric] }, "\0") or row
    if not by_setup[setup] then
      by_setup[setup] = {}
      table.insert(all, 1, by_setup[setup])
    end
    if not seen[run] then
      seen[run] = true
      table.insert(by_setup[setup], 1, row)
    end
  end
  return all
end

return repeats
