-- The fastest configuration for each workload.

local datasets = require("report.analysis.datasets")
local disqualified = require("report.analysis.disqualified")
local families = require("matrix.families")
local labels = require("report.analysis.labels")
local lead_of = require("report.analysis.margins")
local lists = require("core.lists")
local noise = require("report.analysis.noise")
local prose = require("report.analysis.prose")
local results = require("store.results")
local text = require("core.text")
local views = require("report.analysis.views")

---A note that more lines than this have goes under the table.
local MAX_REPEATS = 2
local TOLD_ELSEWHERE = { wrong = true, [datasets.UNCHECKED] = true }

---@class Winner
---@field workload string
---@field backend string its label
---@field figure string without the unit
---@field configuration string
---@field in_words { workload: string, configuration: string } those two, for a sentence
---@field lead Lead
---@field notes string[] what a reader should know before trusting it
---@field row Row
---@field is_second? boolean it follows a winner with a caveat, as the fastest with none

local winners = {}

---@param dataset Dataset
---@param ranking Row[] fastest first
---@param failures table<string, integer> by backend, other than wrong answers
---@return string[]
local function notes_on(dataset, ranking, failures)
  local family, best, close = dataset.family, ranking[1], 0
  local notes = { disqualified.note(dataset, best) }
  for i = 2, #ranking do
    if ranking[i].backend == best.backend and noise.gain(ranking[i], best, family).within_noise then
      close = close + 1
    end
  end
  if close > 0 then
    notes[#notes + 1] = ("within noise of %d of its other configurations"):format(close)
  end
  if best.verdict == "unverified" then
    notes[#notes + 1] = "imported and unverified"
  end
  notes = lists.concat(notes, views.of(family).notes and views.of(family).notes(best))
  notes[#notes + 1] = best.disturbed and "disturbed: " .. best.disturbed
  notes[#notes + 1] = failures[best.backend] and "it failed at " .. text.count(failures[best.backend], "point")
  return notes
end

---@param family Family
---@param rows Row[] with a figure; they are sorted, fastest first
---@return Row[] rows
function winners.rank(family, rows)
  local merits, place = {}, {}
  for i, row in ipairs(rows) do
    merits[row], place[row] = families.merit(family, tonumber(row[family.metric]) --[[@as number]]), i
  end
  table.sort(rows, function(a, b)
    if merits[a] ~= merits[b] then
      return merits[a] > merits[b]
    end
    return a.backend < b.backend or a.backend == b.backend and place[a] < place[b]
  end)
  return rows
end

---@param family Family
---@param rows Row[]
---@return Row[]
local function without_caveats(family, rows)
  local kept = {}
  for _, row in ipairs(rows) do
    if not views.caveat(family, row) then
      kept[#kept + 1] = row
    end
  end
  return kept
end

---@param family Family
---@param row Row? the fastest of a workload that has no caveat
---@return string
local function instead(family, row)
  local view = views.of(family)
  if not row then
    return ("no backend with %s measured"):format(view.without_caveat)
  end
  local figure = text.figure(assert(tonumber(row[family.metric]))) .. " " .. family.unit
  local name, words = views.label(family, row), prose.settings(family, row, view.apart)
  return ("the fastest with %s is %s, at %s with %s"):format(view.without_caveat, name, figure, words)
end

---@param family Family
---@param row Row
---@param axes string[]
---@return string[] axes but for those that its workload's name covers, or whose value goes without saying
local function worth_telling(family, row, axes)
  local _, covered = views.of(family).describe(row)
  local told = {}
  for _, axis in ipairs(lists.without(axes, covered)) do
    if not views.is_assumed(family, row, axis) then
      told[#told + 1] = axis
    end
  end
  return told
end

---@param family Family
---@param row Row?
---@param shared string[] the axes in which all ranked rows agree
---@return string
local function caption_of(family, row, shared)
  local settings = row and prose.settings(family, row, worth_telling(family, row, shared)) or ""
  return "the fastest for each workload" .. (settings ~= "" and ", measured with " .. settings or "")
end

---@param dataset Dataset
---@return Winner[]
---@return string caption for their table, with the settings that all ranked rows share
function winners.of(dataset)
  local family, view = dataset.family, views.of(dataset.family)
  local eligible, failures, found, doubted = {}, {}, {}, disqualified.rows(dataset)
  for row in pairs(disqualified.waiting(dataset)) do
    doubted[row] = true
  end
  for _, row in ipairs(dataset.rows) do
    if row.stale ~= "1" and results.is_failure(row.status) and not TOLD_ELSEWHERE[row.status] then
      failures[row.backend] = (failures[row.backend] or 0) + 1
    elseif row.stale ~= "1" and row[family.metric] and not view.references[row.backend] and not doubted[row] then
      eligible[#eligible + 1] = row
    end
  end
  local named = datasets.varying(eligible, lists.concat(view.workload, view.apart))
  local choices = datasets.varying(eligible, datasets.axes(family, view.workload, view.apart, { "backend" }))

  ---@param ranking Row[]
  ---@param workload Row[]
  ---@param suffix string
  ---@return Winner
  local function add(ranking, workload, suffix)
    local best = ranking[1]
    local start, axes = view.describe(best), worth_telling(family, best, named)
    local name = labels.list({ start, labels.settings(best, axes), suffix })
    local settings = prose.settings(family, best, axes)
    local spoken = labels.list({ start .. (start ~= "" and settings ~= "" and " with " or "") .. settings, suffix })
    found[#found + 1] = {
      workload = name ~= "" and name or family.name,
      backend = views.label(family, best),
      figure = text.figure(tonumber(best[family.metric]) --[[@as number]]),
      configuration = datasets.words(best, choices),
      in_words = {
        workload = spoken ~= "" and spoken or family.name,
        configuration = prose.settings(family, best, choices),
      },
      lead = lead_of(family, ranking, workload),
      notes = notes_on(dataset, ranking, failures),
      row = best,
    }
    return found[#found]
  end

  for _, workload in ipairs(datasets.group(eligible, datasets.varying(eligible, view.workload))) do
    for _, ranking in ipairs(datasets.group(winners.rank(family, workload), view.apart)) do
      local winner = add(ranking, workload, "")
      if views.caveat(family, winner.row) then
        local plain, all_plain = without_caveats(family, ranking), without_caveats(family, workload)
        if plain[1] then
          add(plain, all_plain, view.without_caveat).is_second = true
        else
          table.insert(winner.notes, 1, instead(family, all_plain[1]))
        end
      end
    end
  end
  return found, caption_of(family, eligible[1], datasets.axes(family, named, choices, { "backend" }))
end

---@param dataset Dataset
---@return string[] sentences on its workloads together
function winners.conclusions(dataset)
  local conclude = views.of(dataset.family).conclusions
  return conclude and conclude(dataset) or {}
end

---@param found Winner[]
---@return string[] cells each winner's notes, or marks that stand for those that many have
---@return string[] footnotes
local function place_notes(found)
  local counts, marks, cells, footnotes = {}, {}, {}, {}
  for _, winner in ipairs(found) do
    for _, note in ipairs(winner.notes) do
      counts[note] = (counts[note] or 0) + 1
    end
  end
  for i, winner in ipairs(found) do
    local own = {}
    for _, note in ipairs(winner.notes) do
      if counts[note] > MAX_REPEATS and marks[note] == nil then
        marks[note] = counts[note] < #found and "note " .. #footnotes + 1
        footnotes[#footnotes + 1] = ("%s: %s."):format((marks[note] or "every winner"):gsub("^%l", string.upper), note)
      end
      own[#own + 1] = marks[note] == nil and note or marks[note] or nil
    end
    cells[i] = own[1] and "(" .. table.concat(own, "; ") .. ")" or ""
  end
  return cells, footnotes
end

---@param found Winner[]
---@param family Family
---@return string[][] lines headings first
---@return string[] footnotes
function winners.table(found, family)
  local lines, differs = { { "Workload", "Winner", family.unit, "Lead", "Configuration", "What differs" } }, false
  local notes, footnotes = place_notes(found)
  for i, winner in ipairs(found) do
    local configuration = table.concat(lists.without({ winner.configuration, notes[i] }, { "" }), " ")
    local differences = table.concat(winner.lead.differences, "; ")
    lines[i + 1] = { winner.workload, winner.backend, winner.figure, winner.lead.phrase, configuration, differences }
    differs = differs or differences ~= ""
  end
  for _, cells in ipairs(differs and {} or lines) do
    table.remove(cells)
  end
  return lines, footnotes
end

return winners
