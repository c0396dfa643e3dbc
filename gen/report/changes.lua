-- Matches the rows of two runs by their axes, and judges each change.

local datasets = require("report.datasets")
local noise = require("report.noise")
local results = require("store.results")
local text = require("core.text")

---@class Match
---@field base? Row
---@field new? Row
---@field change? Change if both have a figure
---@field verdict string

local changes = {}

---Pairs datasets of one family: by device where the two sides share any, and otherwise all with all.
---@param base Dataset[]
---@param new Dataset[]
---@return { base: Dataset?, new: Dataset? }[]
function changes.pair_up(base, new)
  local same, different, shares = {}, {}, {}
  for _, from in ipairs(base) do
    for _, to in ipairs(new) do
      if from.family == to.family then
        shares[from.family] = shares[from.family] or from.device == to.device
        table.insert(from.device == to.device and same or different, { base = from, new = to })
      end
    end
  end
  local all, paired = same, {}
  for _, pair in ipairs(different) do
    all[#all + 1] = not shares[pair.base.family] and pair or nil
  end
  for _, pair in ipairs(all) do
    paired[pair.base], paired[pair.new] = true, true
  end
  for _, dataset in ipairs(text.concat(base, new)) do
    all[#all + 1] = not paired[dataset] and { [text.contains(base, dataset) and "base" or "new"] = dataset } or nil
  end
  return all
end

---@param base Row
---@param new Row
---@param family Family
---@return Match
local function judge(base, new, family)
  local match, metric = { base = base, new = new }, family.metric
  if base[metric] and new[metric] then
    match.change = noise.change(base, new, metric)
    local is_better = (match.change.percent > 0) ~= (family.better == "lower")
    match.verdict = match.change.within_noise and "within noise" or is_better and "faster" or "slower"
  elseif results.is_failure(new.status) then
    match.verdict = results.is_failure(base.status) and "still fails" or "now fails"
  else
    match.verdict = new[metric] and "now runs" or base[metric] and "now skipped" or "no figure"
  end
  return match
end

---@param dataset Dataset
---@return string[] axes those that rows of the published harness do not record
local function unknown_axes(dataset)
  local unknown, first = {}, dataset.rows[1]
  local varying = datasets.varying(dataset.rows, datasets.axes(dataset.family))
  for _, axis in ipairs(first.platform and {} or datasets.axes(dataset.family, varying)) do
    unknown[#unknown + 1] = not first[axis] and not text.contains(dataset.family.leading_columns, axis) and axis or nil
  end
  return unknown
end

---@param base Dataset?
---@param new Dataset?
---@return Match[]
---@return string[] unknown the axes that one side does not record, and that were not matched
function changes.match(base, new)
  local family = assert(base or new).family
  local unknown = base and new and text.concat(unknown_axes(base), unknown_axes(new)) or {}
  local axes, matches, by_key, met = datasets.axes(family, unknown), {}, {}, {}
  for _, twins in ipairs(datasets.group(new and new.rows or {}, axes)) do
    by_key[datasets.key(twins[1], axes)] = twins
  end
  for _, row in ipairs(base and base.rows or {}) do
    local twins = by_key[datasets.key(row, axes)]
    for _, twin in ipairs(twins or {}) do
      matches[#matches + 1], met[twin] = judge(row, twin, family), true
    end
    matches[#matches + 1] = not twins and { base = row, verdict = "missing" } or nil
  end
  for _, row in ipairs(new and new.rows or {}) do
    matches[#matches + 1] = not met[row] and { new = row, verdict = "added" } or nil
  end
  return matches, text.without(datasets.axes(family), axes)
end

return changes
