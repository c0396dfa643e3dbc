-- What the page says first about each family on each device: who wins, by how much, and the chart that shows it.

local datasets = require("report.analysis.datasets")
local disqualified = require("report.analysis.disqualified")
local lists = require("core.lists")
local text = require("core.text")
local winners = require("report.analysis.winners")

---@class Answer
---@field dataset Dataset
---@field winners Winner[]
---@field caption string for the winners' table
---@field verdict string one sentence
---@field details string[]
---@field chart? Chart
---@field narrow? Chart the same, a column wide

local answers = {}

---@param winner Winner
---@param unit string
---@param names_workload boolean
---@return string
local function sentence_of(winner, unit, names_workload)
  local start = names_workload and ("For %s, "):format(winner.in_words.workload) or ""
  if winner.lead.is_alone then
    local way = winner.configuration ~= "" and "is fastest with " .. winner.in_words.configuration .. "," or "runs"
    return ("%s%s %s at %s %s."):format(start, winner.backend, way, winner.figure, unit)
  end
  local clause = winner.lead.clause
  local lead = clause ~= "" and "which is " .. clause or "but no other backend ran under the same conditions"
  return ("%s%s is fastest at %s %s, %s."):format(start, winner.backend, winner.figure, unit, lead)
end

---@param winner Winner
---@return string? sentences
local function small_print(winner)
  local sentences = {}
  if winner.configuration ~= "" and not winner.lead.is_alone then
    sentences[1] = ("It ran with %s."):format(winner.in_words.configuration)
  end
  for _, difference in ipairs(winner.lead.differences) do
    sentences[#sentences + 1] = difference .. "."
  end
  if winner.notes[1] then
    sentences[#sentences + 1] = ("Note: %s."):format(table.concat(winner.notes, "; "))
  end
  return sentences[1] and table.concat(sentences, " ")
end

---@param percent number
---@return string
local function times(percent)
  return percent == math.huge and "any number" or text.figure(1 + percent / 100) .. "×"
end

---How often each backend wins, among the workloads that have a comparable rival.
---@param found Winner[]
---@return string? verdict
---@return string? detail
---@return string? leader
local function tally(found)
  local leads, order, contested, ties = {}, {}, 0, 0
  for _, winner in ipairs(found) do
    local change = winner.lead.change
    contested, ties = contested + (change and 1 or 0), ties + (change and change.within_noise and 1 or 0)
    if change and not change.within_noise then
      if not leads[winner.backend] then
        order[#order + 1] = winner.backend
      end
      leads[winner.backend] = leads[winner.backend] or {}
      table.insert(leads[winner.backend], change.percent)
    end
  end
  if contested < 2 then
    return nil
  elseif not order[1] then
    return ("No backend leads by more than noise in any of %d workloads."):format(contested)
  end
  table.sort(order, function(a, b)
    return #leads[a] > #leads[b] or #leads[a] == #leads[b] and a < b
  end)
  local top = leads[order[1]]
  local count = #top == contested and "all " .. contested or ("%d of %d"):format(#top, contested)
  local which = contested < #found and " that have a rival" or ""
  local parts = { ("%s is fastest in %s workloads%s"):format(order[1], count, which) }
  for i = 2, #order do
    parts[i] = ("%s in %d"):format(order[i], #leads[order[i]])
  end
  table.sort(top)
  local median = times((top[(#top + 1) // 2] + top[#top // 2 + 1]) / 2)
  local range = top[2] and ("%s to %s (median %s)"):format(times(top[1]), times(top[#top]), median) or median
  local detail = ("Where %s wins, it leads the next backend under the same conditions by %s."):format(order[1], range)
  return table.concat(parts, ", ") .. (ties > 0 and ("; %d tied."):format(ties) or "."), detail, order[1]
end

---The chart of the metric that shows a win of the leader over a rival, among the most backends and then rows.
---@param dataset Dataset
---@param found Winner[]
---@param charts Chart[]
---@param leader string?
---@return Chart? chart
---@return Winner? winner one that it shows
local function chart_for(dataset, found, charts, leader)
  local winner_of, worth, best, shown, most = {}, {}, nil, nil, -1
  for _, winner in ipairs(found) do
    winner_of[winner.row] = winner
    worth[winner] = (winner.lead.change and 3 or 1) + (winner.backend == leader and 1 or 0)
  end
  for _, chart in ipairs(charts) do
    local slice, own = chart.slice, nil
    if slice.family == dataset.family and slice.device == dataset.device then
      local kind = slice.kind
      local shows_metric = not kind.value and (not kind.measures or kind.measures[1].column == dataset.family.metric)
      for _, row in ipairs(shows_metric and slice.rows or {}) do
        own = (worth[winner_of[row]] or 0) > (worth[own] or 0) and winner_of[row] or own
      end
      local score = own and 1e9 * worth[own] + 1e6 * #datasets.group(slice.rows, { "backend" }) + #slice.rows
      if (score or 0) > most then
        best, shown, most = chart, own, score or 0
      end
    end
  end
  return best, shown
end

---@param dataset Dataset
---@param found Winner[]
---@param example Winner whose notes are told already
---@return string[] sentences one for each other winning backend that was wrong somewhere
local function warnings(dataset, found, example)
  local told, sentences = { [example.backend] = true }, {}
  for _, winner in ipairs(found) do
    local note = not told[winner.backend] and disqualified.note(dataset, winner.row)
    if note then
      sentences[#sentences + 1] = ("%s wins too, but %s."):format(winner.backend, note)
    end
    told[winner.backend] = true
  end
  return sentences
end

---@param dataset Dataset
---@param charts Chart[]
---@return Answer
local function answer_of(dataset, charts)
  local found, caption = winners.of(dataset)
  local firsts, seconds, unit = {}, {}, dataset.family.unit
  for _, winner in ipairs(found) do
    table.insert(winner.is_second and seconds or firsts, winner)
  end
  local verdict, detail, leader = tally(firsts)
  local chart, example = chart_for(dataset, firsts, charts, leader)
  local answer = { dataset = dataset, winners = found, caption = caption, chart = chart, details = {} }
  example = example or found[1]
  if not example then
    answer.verdict = "There is no winner, since every run failed, was skipped, is stale or is unchecked."
    return answer
  end
  local sentence, following = sentence_of(example, unit, #firsts > 1), found[lists.index(found, example) + 1]
  local second = following and following.is_second and following or seconds[1]
  answer.verdict = verdict or sentence
  answer.details = lists.concat(
    { detail },
    { verdict and sentence },
    { small_print(example) },
    winners.conclusions(dataset),
    warnings(dataset, found, example),
    { second and sentence_of(second, unit, true) }
  )
  return answer
end

---@param all Dataset[]
---@param charts Chart[]
---@return Answer[]
function answers.of(all, charts)
  local list = {}
  for i, dataset in ipairs(all) do
    list[i] = answer_of(dataset, charts)
  end
  return list
end

return answers
