-- A kernel's charts: each parameter's effect, and a heat map of the two that matter most. Their rows are
-- summaries, made here.

local datasets = require("report.analysis.datasets")
local lists = require("core.lists")
local sized = require("kernel.sized")
local slices = require("report.charts.slices")
local text = require("core.text")
local views = require("report.analysis.views")

local MAX_EFFECTS = 8
local RATES = { { column = "gbps", title = "GB/s" }, { column = "gflops", title = "GFLOP/s" } }

---@param rows Row[]
---@return Row[] ok the fastest first
local function by_speed(rows)
  local ok, times = {}, {}
  for _, row in ipairs(rows) do
    times[row] = tonumber(row.ms or "") or 0
    if times[row] > 0 then
      ok[#ok + 1] = row
    end
  end
  table.sort(ok, function(a, b)
    return times[a] < times[b]
  end)
  return ok
end

---@param rows Row[]
---@return number mean of the logarithm of their times
local function mean_log(rows)
  local sum = 0
  for _, row in ipairs(rows) do
    sum = sum + math.log(tonumber(row.ms) --[[@as number]])
  end
  return sum / #rows
end

---A parameter matters by how much of the variance in the logarithm of the time lies between its values,
---less what so many values would explain by chance.
---@param ok Row[]
---@param params string[]
---@return string[] params the weightiest first
local function by_weight(ok, params)
  local weights, mean, total = {}, mean_log(ok), 0
  for _, row in ipairs(ok) do
    total = total + (mean_log({ row }) - mean) ^ 2
  end
  for _, param in ipairs(params) do
    local groups, between = datasets.group(ok, { param }), 0
    for _, group in ipairs(groups) do
      between = between + #group * (mean_log(group) - mean) ^ 2
    end
    weights[param] = between - (#groups - 1) * (total - between) / math.max(1, #ok - #groups)
  end
  table.sort(params, function(a, b)
    return weights[a] > weights[b] or weights[a] == weights[b] and a < b
  end)
  return params
end

---A row for a chart: the fastest, or the middle one, of those that share the cells of `axes`.
---@param label string
---@param rows Row[]
---@param axes string[]
---@return Row
local function summary(label, rows, axes)
  local ok = by_speed(rows)
  local chosen = ok[label == "median" and #ok // 2 + 1 or 1] or rows[1]
  local row = { backend = label }
  for _, column in ipairs(lists.concat(axes, { "status", "ms", "gbps", "gflops", "stale", "disturbed" })) do
    row[column] = chosen[column]
  end
  return row
end

---@param kind table gains the figure that it shows, which is higher for a faster point
---@param ok Row[] the fastest first
---@return ChartKind
local function with_speed(kind, ok)
  kind.value_title = "Speed (% of the fastest point)"
  function kind.value(row)
    return 100 * tonumber(ok[1].ms) / tonumber(row.ms)
  end
  for _, rate in ipairs(RATES) do
    if ok[1][rate.column] and #datasets.varying(ok, { rate.column }) > 0 then
      kind.value_title = rate.title
      function kind.value(row)
        return tonumber(row[rate.column] or "")
      end
    end
  end
  return kind
end

---@param dataset Dataset
---@param rows Row[] of one backend and one problem, some of them ok
---@param suffix string tells their charts' names from the kernel's others
---@return Slice[]
local function effects(dataset, rows, suffix)
  local ok, list, describe = by_speed(rows), {}, views.of(dataset.family).describe
  local params = by_weight(ok, datasets.varying(ok, (dataset.family --[[@as KernelFamily]]).params))
  local about = { ok[1].backend, (describe(ok[1])), (ok[1].cache or "cold") .. " cache", text.count(#ok, "point") }
  for _, axes in ipairs({ params[2] and { params[1], params[2] } }) do
    local cells = {}
    for _, group in ipairs(datasets.group(rows, axes)) do
      cells[#cells + 1] = group[1][axes[1]] and group[1][axes[2]] and summary("best", group, axes) or nil
    end
    local title = ("by %s and %s, the fastest point of each pair"):format(axes[1], axes[2])
    local kind = { name = "heat" .. suffix, title = title, style = "heat", x = axes[1], y = axes[2] }
    list[1] = slices.of_summaries(dataset, with_speed(kind, ok), cells, about)
  end
  for i = 1, math.min(#params, MAX_EFFECTS) do
    local param, marks = params[i], {}
    for _, group in ipairs(datasets.group(rows, { param })) do
      for _, label in ipairs(group[1][param] and { "best", params[2] and "median" } or {}) do
        marks[#marks + 1] = summary(label, group, { param })
      end
    end
    local style = #datasets.group(rows, { param }) > 3 and tonumber(ok[1][param] or "") and "lines" or "bars"
    local kind = { name = param .. suffix, title = "against " .. param, style = style, x = param }
    list[#list + 1] = slices.of_summaries(dataset, with_speed(kind, ok), marks, about)
  end
  return list
end

---Each backend at its best for each size, and the one configuration that is best over all sizes.
---@param dataset Dataset
---@param sweep Sweep
---@param suffix string
---@return Slice[]
local function against_sizes(dataset, sweep, suffix)
  local marks, list, overall = {}, {}, sized.overall(sweep)
  for i, ranking in ipairs(sweep.rankings) do
    for _, rows in ipairs(datasets.group(ranking, { "backend" })) do
      marks[#marks + 1] = summary(rows[1].backend .. (rows[1].baseline and ", the baseline" or ""), rows, sweep.sizes)
    end
    if overall and overall.loss > 0 then
      marks[#marks + 1] = summary("one configuration", { overall.rows[i] }, sweep.sizes)
    end
  end
  for _, size in ipairs(datasets.varying(marks, sweep.sizes)) do
    local others = lists.without(sweep.sizes, { size })
    for _, rows in ipairs(datasets.group(marks, others)) do
      local fixed = datasets.words(rows[1], others)
      local kind = { name = size .. suffix .. "-" .. fixed, title = "against " .. size, style = "lines", x = size }
      local first = sweep.rankings[1][1]
      local about = { first.problem, fixed, first.cache .. " cache", "each size at its best" }
      if datasets.varying(rows, { size })[1] then
        local has_rate = rows[1].gbps or rows[1].gflops
        local shown = has_rate and with_speed(kind, by_speed(rows)) or kind
        list[#list + 1] = slices.of_summaries(dataset, shown, rows, about)
      end
    end
  end
  return list
end

---@param dataset Dataset of a user's kernel
---@return Slice[]
return function(dataset)
  local current, list = {}, {}
  for _, row in ipairs(dataset.rows) do
    if row.stale ~= "1" and row.status ~= "skipped" then
      current[#current + 1] = row
    end
  end
  local sweeps = sized.sweeps(dataset)
  for number, sweep in ipairs(sweeps) do
    list = lists.concat(list, against_sizes(dataset, sweep, sweeps[2] and "-" .. number or ""))
  end
  local problems = datasets.group(current, views.of(dataset.family).workload)
  for number, rows in ipairs(problems) do
    local suffix, bests, backends = problems[2] and "-" .. number or "", {}, datasets.group(rows, { "backend" })
    for i, own in ipairs(backends) do
      bests[i] = summary(own[1].backend, own, {})
      if by_speed(own)[1] then
        list = lists.concat(list, effects(dataset, own, suffix .. (backends[2] and "-" .. own[1].backend or "")))
      end
    end
    if by_speed(rows)[1] and (backends[2] or #by_speed(rows) == 1) then
      local kind = { name = "backends" .. suffix, title = "at each backend's best", style = "bars" }
      kind.measures = { { label = "ms", column = "ms" } }
      list[#list + 1] = slices.of_summaries(dataset, kind, bests, { (views.of(dataset.family).describe(rows[1])) })
    end
  end
  return list
end
