-- How far a winner is ahead of the other backends. A ratio is only ever taken of comparable rows.

local datasets = require("report.analysis.datasets")
local noise = require("report.analysis.noise")
local prose = require("report.analysis.prose")
local text = require("core.text")
local views = require("report.analysis.views")

local BUILD_COLUMNS = { "compiler", "flags", "driver" }

---@class Lead
---@field phrase string for a table
---@field clause string the same for a sentence, after "which is"; empty if no run is comparable
---@field change? Change over the fastest comparable row of another backend, if the winner has one
---@field is_alone boolean no other backend has a result for its workload
---@field differences string[] how the rows that it is compared with differ from the winner

---@param family Family
---@param change Change
---@param name string
---@return string phrase
---@return string? clause if it differs
local function phrase_of(family, change, name)
  if change.within_noise and noise.worst_slowdown(change) > noise.MOST_HIDDEN then
    return ("too noisy to tell from %s (%+.1f%%, noise %.0f%%)"):format(name, change.percent, change.noise)
  elseif change.within_noise then
    return ("within noise of %s (%+.1f%%, noise %.1f%%)"):format(name, change.percent, change.noise)
  elseif change.percent == math.huge then
    local phrase = family.better == "lower" and "far ahead of " .. name or name .. " completed nothing"
    return phrase, "far ahead of " .. name
  elseif change.percent >= 100 then
    local ratio = text.figure(1 + change.percent / 100)
    return ("%s× %s"):format(ratio, name), ("%s× as fast as %s"):format(ratio, name)
  elseif change.percent < 0 then
    return ("%.1f%% behind %s"):format(-change.percent, name)
  end
  return ("%+.1f%% over %s"):format(change.percent, name), ("%.1f%% faster than %s"):format(change.percent, name)
end

---@param family Family
---@param row Row
---@param other Row
---@param axes string[]
---@return string words the row's values, where the other's are not the same
local function differing(family, row, other, axes)
  return prose.settings(family, row, datasets.varying({ row, other }, axes))
end

---@param family Family
---@param ranking Row[]
---@return Row? own the winning backend's fastest row that has a comparable rival
---@return Row? rival the fastest of those
local function comparable_pair(family, ranking)
  local conditions, rivals, backend = views.of(family).conditions, {}, ranking[1].backend
  local is_baseline = views.of(family).is_baseline
  for i = #ranking, 1, -1 do
    local key = datasets.key(ranking[i], conditions)
    local keeps_baseline = is_baseline and rivals[key] and is_baseline(rivals[key]) and not is_baseline(ranking[i])
    if ranking[i].backend ~= backend and not keeps_baseline then
      rivals[key] = ranking[i]
    end
  end
  for _, row in ipairs(next(rivals) and ranking or {}) do
    local rival = row.backend == backend and rivals[datasets.key(row, conditions)]
    if rival then
      return row, rival
    end
  end
end

---@param family Family
---@param ranking Row[] the rows among which the first has won, fastest first
---@param workload Row[] all of their workload, likewise
---@return Lead
return function(family, ranking, workload)
  local best, conditions, differences = ranking[1], views.of(family).conditions, {}
  local lead = { phrase = "no other backend measured", clause = "", is_alone = true, differences = differences }
  local own, rival = comparable_pair(family, ranking)
  if own and rival then
    local change, name = noise.gain(rival, own, family), views.label(family, rival)
    local shared = {}
    for _, axis in ipairs(datasets.axes(family, { "backend" })) do
      shared[#shared + 1] = own[axis] and axis
    end
    local words = differing(family, rival, own, shared)
    local build = datasets.varying({ own, rival }, BUILD_COLUMNS)
    local is_baseline = views.of(family).is_baseline
    local wins_as_baseline = is_baseline and is_baseline(own)
    local beats_baseline = is_baseline and is_baseline(rival) and not wins_as_baseline
    local phrase, clause = phrase_of(family, change, beats_baseline and "the baseline, " .. name or name)
    local where = own ~= best and " when both have " .. differing(family, own, best, conditions) or ""
    lead.phrase, lead.clause = phrase .. where, (clause or phrase) .. where
    if wins_as_baseline then
      lead.phrase, lead.clause = "the baseline wins: " .. lead.phrase, lead.clause .. ", so the baseline wins"
    elseif beats_baseline and not change.within_noise then
      lead.phrase = ("%s× the baseline, %s"):format(text.figure(1 + change.percent / 100), name)
    end
    lead.change = own == best and change or nil
    if words ~= "" then
      differences[#differences + 1] = ("%s ran with %s"):format(name, words)
    end
    differences[#differences + 1] = build[1] and ("%s differs in %s"):format(name, table.concat(build, ", "))
  end
  for _, row in ipairs(workload) do
    if row.backend ~= best.backend then
      local words, figure = differing(family, row, best, conditions), text.figure(assert(tonumber(row[family.metric])))
      local unlike = ("%s reaches %s %s with %s"):format(views.label(family, row), figure, family.unit, words)
      if row ~= rival and words ~= "" then
        differences[#differences + 1] = unlike
      end
      lead.phrase, lead.is_alone = rival and lead.phrase or "no comparable run", false
      break
    end
  end
  return lead
end
