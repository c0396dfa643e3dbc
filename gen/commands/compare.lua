-- make compare

local changes = require("report.analysis.changes")
local datasets = require("report.analysis.datasets")
local fail = require("core.fail")
local lists = require("core.lists")
local noise = require("report.analysis.noise")
local prose = require("report.analysis.prose")
local settings = require("core.settings")
local tables = require("report.output.tables")
local text = require("core.text")
local views = require("report.analysis.views")

local DEFAULT_THRESHOLD = "5"
local TOO_NOISY = "too noisy to judge"

---@return number percent
local function threshold()
  local given = settings.get("THRESHOLD") or DEFAULT_THRESHOLD
  return tonumber(given:match("^(%d+%.?%d*)%%?$") or "") or fail.with("THRESHOLD=%s is not a percentage", given)
end

---@param row Row?
---@param metric string
---@return string
local function figure_of(row, metric)
  if not row then
    return ""
  end
  local figure = row[metric] and text.figure(assert(tonumber(row[metric]))) or row.status
  local notes, runs, outliers = {}, tonumber(row.repeats or ""), math.tointeger(tonumber(row.outliers or "") or 0)
  if runs and runs > 1 then
    notes[#notes + 1] = "median of " .. row.repeats
  end
  if outliers and outliers > 0 then
    notes[#notes + 1] = text.count(outliers, "outlier")
  end
  if row.stale == "1" then
    notes[#notes + 1] = "stale"
  end
  if row.disturbed then
    notes[#notes + 1] = "disturbed"
  end
  return figure .. (notes[1] and " (" .. table.concat(notes, ", ") .. ")" or "")
end

---@param base Dataset?
---@param new Dataset?
---@param matches Match[]
---@return string
local function table_of(base, new, matches)
  local either, rows = assert(base or new), {}
  for i, match in ipairs(matches) do
    local known = match.new and (match.new.platform or not match.base)
    rows[i] = known and match.new or match.base
  end
  local family = either.family
  local shown = datasets.varying(rows, datasets.axes(family, { "backend" }))
  local lines = { { "Point", "Base " .. family.unit, "New " .. family.unit, "Change", "Verdict" } }
  for i, match in ipairs(matches) do
    lines[i + 1] = {
      views.marked(family, rows[i], datasets.words(rows[i], lists.concat({ "backend" }, shown))),
      figure_of(match.base, family.metric),
      figure_of(match.new, family.metric),
      match.change and ("%+.1f%%"):format(match.change.percent) or "",
      match.verdict,
    }
  end
  local devices = base and new and base.device ~= new.device and base.device .. " against " .. new.device
  local fixed = prose.settings(family, rows[1], datasets.axes(family, shown, { "backend" }))
  local title = ("%s on %s: the change at each point"):format(views.of(family).title, devices or either.device)
  title = title .. (fixed ~= "" and ", measured with " .. fixed or "")
  return tables.render(title, lines, { [2] = true, [3] = true, [4] = true })
end

---@return boolean passed
return function()
  local base_file = settings.get("BASE") or fail.with("name the files: make compare BASE=old.csv NEW=new.csv")
  local limit, plain = threshold(), tables.format() == "text"
  local all_base = datasets.read(base_file)
  local all_new = datasets.read(settings.get("NEW") or settings.work .. "/results")

  local counts, matched, regressions = {}, 0, 0
  local most_hidden = math.max(noise.MOST_HIDDEN, 1 + limit / 100)
  for _, pair in ipairs(changes.pair_up(all_base, all_new)) do
    local base, new = pair.base, pair.new
    local matches, unknown = changes.match(base, new)
    if base and new and base.device ~= new.device then
      fail.warn("comparing different devices, %s and %s", base.device, new.device)
    end
    if #unknown > 0 then
      fail.warn("one side does not record %s, so points are matched on the other axes", table.concat(unknown, ", "))
    end
    for _, match in ipairs(matches) do
      match.verdict = (match.may_hide or 0) > most_hidden and TOO_NOISY or match.verdict
      local too_slow = match.verdict == "slower" and math.abs(match.change.percent) > limit
      counts[match.verdict] = (counts[match.verdict] or 0) + 1
      matched = matched + (match.base and match.new and 1 or 0)
      regressions = regressions + ((too_slow or match.verdict == "now fails") and 1 or 0)
    end
    io.write(table_of(base, new, matches), "\n")
  end

  local totals = { matched .. " matched" }
  for _, verdict in ipairs(lists.sorted_keys(counts)) do
    totals[#totals + 1] = counts[verdict] .. " " .. verdict
  end
  (plain and io.stdout or io.stderr):write(table.concat(totals, ", "), "\n")
  io.stdout:flush()
  if matched == 0 then
    fail.with("the two sides have no point in common")
  elseif regressions > 0 then
    local message = "wavemill: %s lost more than %g%% or began to fail\n"
    io.stderr:write(message:format(text.count(regressions, "point"), limit))
  end
  if counts[TOO_NOISY] then
    local message = "wavemill: noise could hide a slowdown of %g times at %s; try a quiet host, or REPEAT=5\n"
    io.stderr:write(message:format(most_hidden, text.count(counts[TOO_NOISY], "point")))
  end
  return regressions == 0 and not counts[TOO_NOISY]
end
