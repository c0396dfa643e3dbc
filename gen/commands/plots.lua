-- make plots

local charts = require("report.charts")
local datasets = require("report.datasets")
local gnuplot = require("report.gnuplot")
local page = require("report.page")
local settings = require("core.settings")
local slices = require("report.slices")
local text = require("core.text")

local DEFAULT_CHARTS = 150

return function()
  local given = settings.get("PLOTS")
  local output = given and settings.resolve(given) or settings.work .. "/plots"
  local all = datasets.of_settings()
  local chosen, left_out = slices.choose(all, settings.count("CHARTS") or DEFAULT_CHARTS)
  local drawn = charts.of(chosen)
  local note = #all == 0 and "There are no results yet; run `make -j matrix`."
    or left_out > 0 and ("%d more were left out; CHARTS= raises the limit, and ONLY= picks rows."):format(left_out)
    or ""
  gnuplot.draw(drawn, output)
  page(all, drawn, #all > 0 and note ~= "" and text.count(#drawn, "chart") .. " are drawn. " .. note or "", output)
  print(("%s and the report: %s/index.html"):format(text.count(#drawn, "chart"), output))
  io.stderr:write(note, note ~= "" and "\n" or "")
end
