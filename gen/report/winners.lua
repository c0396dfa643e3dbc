-- The fastest configuration for each workload, and how far ahead of the next backend it is.

local datasets = require("report.datasets")
local families = require("model.families")
local noise = require("report.noise")
local results = require("store.results")
local spell = require("report.spell")
local text = require("core.text")
local views = require("report.views")

---@class Winner
---@field workload string
---@field backend string its label
---@field figure string without the unit
---@field configuration string
---@field lead string over the best row of any other backend
---@field notes string[] what a reader should know before trusting it
---@field row Row

local winners = {}

---@param family Family
---@param best Row
---@param rival Row?
---@return string
local function lead_of(family, best, rival)
  if not rival then
    return "no other backend measured"
  end
  local change, name = noise.gain(rival, best, family), views.label(family, rival)
  if change.within_noise then
    return ("within noise of %s (%+.1f%%, noise %.1f%%)"):format(name, change.percent, change.noise)
  elseif change.percent == math.huge then
    return family.better == "lower" and "far ahead of " .. name or name .. " completed nothing"
  elseif change.percent >= 100 then
    return ("%s× %s"):format(text.figure(1 + change.percent / 100), name)
  end
  return ("%+.1f%% over %s"):format(change.percent, name)
end

---@param family Family
---@param ranking Row[] fastest first
---@param failures table<string, integer> by backend
---@return string[]
local function notes_on(family, ranking, failures)
  local best, notes, close = ranking[1], {}, 0
  for i = 2, #ranking do
    if ranking[i].backend == best.backend and noise.gain(ranking[i], best, family).within_noise then
      close = close + 1
    end
  end
  notes[#notes + 1] = close > 0 and text.count(close, "other configuration") .. " of it within noise" or nil
  notes[#notes + 1] = best.verdict == "unverified" and "imported and unverified" or nil
  notes[#notes + 1] = family.params and best.output and (best.reason or "no reference") or nil
  notes[#notes + 1] = best.disturbed and "disturbed: " .. best.disturbed
  notes[#notes + 1] = failures[best.backend] and "it failed at " .. text.count(failures[best.backend], "point")
  notes[#notes + 1] = results.is_stale(family, best) and "its templates have changed since" or nil
  return notes
end

---@param dataset Dataset
---@return Winner[]
---@return integer stale how many rows were left out as stale
---@return string fixed the axes that all ranked rows share
function winners.of(dataset)
  local family, view = dataset.family, views.of(dataset.family)
  local eligible, failures, stale = {}, {}, 0
  for _, row in ipairs(dataset.rows) do
    if row.stale == "1" then
      stale = stale + 1
    elseif results.is_failure(row.status) then
      failures[row.backend] = (failures[row.backend] or 0) + 1
    elseif row[family.metric] and not view.references[row.backend] then
      eligible[#eligible + 1] = row
    end
  end

  local workload = datasets.varying(eligible, view.workload)
  local choices = datasets.varying(eligible, datasets.axes(family, view.workload, { "backend" }))
  local found = {}
  for i, ranking in ipairs(datasets.group(eligible, workload)) do
    local figures, rival = {}, nil
    for _, row in ipairs(ranking) do
      figures[row] = families.merit(family, tonumber(row[family.metric]) --[[@as number]])
    end
    table.sort(ranking, function(a, b)
      return figures[a] > figures[b] or figures[a] == figures[b] and a.backend < b.backend
    end)
    local best = ranking[1]
    for _, row in ipairs(ranking) do
      rival = rival or row.backend ~= best.backend and row or nil
    end
    local name, covered = view.describe(best)
    name = spell.list({ name, spell.settings(best, text.without(workload, covered)) })
    found[i] = {
      workload = name ~= "" and name or family.name,
      backend = views.label(family, best),
      figure = text.figure(tonumber(best[family.metric]) --[[@as number]]),
      configuration = datasets.words(best, choices),
      lead = lead_of(family, best, rival),
      notes = notes_on(family, ranking, failures),
      row = best,
    }
  end
  return found, stale, datasets.words(eligible[1] or {}, datasets.axes(family, workload, choices, { "backend" }))
end

---The winners as a table, headings first.
---@param found Winner[]
---@param family Family
---@return string[][]
function winners.table(found, family)
  local lines = { { "Workload", "Winner", family.unit, "Lead", "Configuration" } }
  for i, winner in ipairs(found) do
    local notes = #winner.notes > 0 and " (" .. table.concat(winner.notes, "; ") .. ")" or ""
    local configuration = (winner.configuration .. notes):gsub("^ ", "")
    lines[i + 1] = { winner.workload, winner.backend, winner.figure, winner.lead, configuration }
  end
  return lines
end

return winners
