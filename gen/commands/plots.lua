-- make plots

local charts = require("report.charts")
local datasets = require("report.datasets")
local fail = require("core.fail")
local fs = require("core.fs")
local gnuplot = require("report.gnuplot")
local page = require("report.page")
local publish = require("report.publish")
local settings = require("core.settings")
local slices = require("report.slices")
local text = require("core.text")
local tuning = require("report.tuning")

local DEFAULT_CHARTS = 150

return function()
  local given = settings.get("PLOTS")
  local output = given and settings.resolve(given) or settings.work .. "/plots"
  local all = datasets.of_settings()
  local chosen, left_out = slices.choose(all, settings.count("CHARTS") or DEFAULT_CHARTS, tuning.slices)
  local drawn = charts.of(chosen)
  local note = #all == 0 and "There are no results yet; run `make -j matrix`."
    or left_out > 0 and ("%d more were left out; CHARTS= raises the limit, and ONLY= picks rows."):format(left_out)
    or ""
  publish.check(drawn, output)
  -- The folder's lock is held, so a stage that is there was left by a run that was killed.
  local stage = output .. "/.wavemill-stage"
  fs.remove_tree(stage)
  local finished, problem = xpcall(function()
    gnuplot.draw(drawn, stage)
    page(all, drawn, #all > 0 and note ~= "" and text.count(#drawn, "chart") .. " are drawn. " .. note or "", stage)
    publish.move(drawn, stage, output)
  end, fail.describe)
  fs.remove_tree(stage)
  if not finished then
    error(problem, 0)
  end
  print(("%s and the report: %s/index.html"):format(text.count(#drawn, "chart"), output))
  io.stderr:write(note, note ~= "" and "\n" or "")
end
