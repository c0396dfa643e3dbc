-- make best

local datasets = require("report.analysis.datasets")
local destination = require("core.destination")
local disqualified = require("report.analysis.disqualified")
local fail = require("core.fail")
local lists = require("core.lists")
local section_of = require("report.output.best")
local settings = require("core.settings")
local staleness = require("report.analysis.staleness")
local tables = require("report.output.tables")
local winners_header = require("kernel.winners_header")

return function()
  tables.format()
  local sections, all_winners, all = {}, {}, datasets.of_settings()
  for _, dataset in ipairs(all) do
    local section, found = section_of(dataset)
    sections[#sections + 1] = section
    for _, winner in ipairs(found) do
      all_winners[#all_winners + 1] = { dataset = dataset, row = winner.row }
    end
  end
  local objections = disqualified.remarks(all)
  for _, remark in ipairs(lists.concat(staleness.remarks(all), objections)) do
    io.stderr:write("wavemill: ", remark, "\n")
  end
  if #sections == 0 then
    fail.with(objections[1] and "there is no winner"
      or "no current, successful row to rank; run `make -j matrix` first")
  end
  local header = settings.get("TO")
  if header then
    winners_header.write(all_winners, header)
  end
  local tables_to = destination.is_standard_output(header) and io.stderr or io.stdout
  tables_to:write(table.concat(sections, "\n"))
end
