-- make plots

local answers = require("report.analysis.answers")
local charts = require("report.charts.charts")
local column = require("report.charts.paper")
local datasets = require("report.analysis.datasets")
local fail = require("core.fail")
local fs = require("core.fs")
local gnuplot = require("report.charts.gnuplot")
local lists = require("core.lists")
local page = require("report.output.page")
local publish = require("report.output.publish")
local search_progress = require("report.charts.search_progress")
local settings = require("core.settings")
local slices = require("report.charts.slices")
local speedups = require("report.charts.speedups")
local text = require("core.text")
local views = require("report.analysis.views")

local DEFAULT_CHARTS = 150

---@param all Dataset[]
---@return Slice[][] lists that share the limit on charts
local function candidates(all)
  local all_slices, ratios = {}, speedups.slices(all)
  for _, dataset in ipairs(all) do
    local summaries = views.of(dataset.family).summaries
    local measured = slices.of_dataset(dataset, views.of(dataset.family).charts)
    local summed = lists.concat(search_progress(dataset), summaries and summaries(dataset))
    all_slices = lists.concat(all_slices, { summed }, measured, { ratios[dataset] })
  end
  return lists.concat(all_slices, slices.across_devices(all))
end

return function()
  local given = settings.get("PLOTS")
  local output = given and settings.resolve(given) or settings.work .. "/plots"
  local is_for_paper, all = settings.flag("PAPER"), datasets.of_settings()
  local chosen, left_out = slices.choose(candidates(all), settings.count("CHARTS") or DEFAULT_CHARTS)
  local drawn = charts.of(chosen)
  publish.spare_figures(drawn, output)
  for i, chart in ipairs(is_for_paper and drawn or {}) do
    drawn[i] = column(chart)
  end
  -- The page shows a narrow screen each answer's chart at a column's width.
  local found, narrow = answers.of(all, drawn), {}
  for _, answer in ipairs(found) do
    if answer.chart and not is_for_paper then
      answer.narrow = column(answer.chart)
      answer.narrow.folder, narrow[#narrow + 1] = ".narrow-" .. answer.chart.folder, answer.narrow
    end
  end
  local note = #all == 0 and "There are no results yet; run `make -j matrix`."
    or left_out > 0 and ("%d more were left out; CHARTS= raises the limit, and ONLY= picks rows."):format(left_out)
    or ""
  publish.check(drawn, output)
  -- The folder's lock is held, so a stage that is there was left by a run that was killed.
  local stage = output .. "/.wavemill-stage"
  fs.remove_tree(stage)
  local finished, problem = xpcall(function()
    gnuplot.draw(lists.concat(drawn, narrow), stage)
    page(found, drawn, #all > 0 and note ~= "" and text.count(#drawn, "chart") .. " are drawn. " .. note or "", stage)
    publish.move(drawn, stage, output)
  end, fail.describe)
  fs.remove_tree(stage)
  if not finished then
    error(problem, 0)
  end
  print(("%s and the report: %s/index.html"):format(text.count(#drawn, "chart"), output))
  io.stderr:write(note, note ~= "" and "\n" or "")
end
