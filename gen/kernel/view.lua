-- How a kernel's rows are ranked and charted; gen/report/analysis/views.lua has the fields.

local datasets = require("report.analysis.datasets")
local kernel_charts = require("kernel.charts")
local labels = require("report.analysis.labels")
local lists = require("core.lists")
local races = require("kernel.races")
local sized = require("kernel.sized")
local winners_header = require("kernel.winners_header")

---@param family KernelFamily
---@return table
return function(family)
  local view = { title = family.name, charts = {}, ratio_charts = {}, colours = { "best", "median" }, axis_titles = {} }
  view.workload = lists.concat({ "problem" }, family.sizes, { "cache" })
  view.fails_by_workload, view.summaries, view.conclusions = true, kernel_charts, sized.sentences
  for _, name in ipairs(lists.concat(family.params, family.sizes)) do
    view.axis_titles[name] = name
  end
  for i, size in ipairs(family.sizes) do
    view.ratio_charts[i] = { name = size, title = "against " .. size, style = "lines", x = size }
  end
  function view.describe(row)
    local label = labels.list({ row.problem or "", datasets.words(row, family.sizes) })
    return label, lists.concat({ "problem" }, family.sizes)
  end
  function view.is_baseline(row)
    return row.baseline == "1"
  end
  function view.notes(row)
    return lists.concat(
      { row.copy_pct and ("%.0f%% of the copy rate"):format(tonumber(row.copy_pct) or 0) },
      { row.platform ~= "cpu" and row.timed == "device and host" and "its time includes the host's" or nil },
      { row.output and (row.reason or "no reference") },
      races.notes(row)
    )
  end
  function view.recipe(row)
    return winners_header.flags(family, row)
  end
  return view
end
