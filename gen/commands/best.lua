-- make best

local datasets = require("report.analysis.datasets")
local destination = require("core.destination")
local disqualified = require("report.analysis.disqualified")
local exporters = require("codegen.exporters")
local fail = require("core.fail")
local lists = require("core.lists")
local settings = require("core.settings")
local shell = require("core.shell")
local staleness = require("report.analysis.staleness")
local tables = require("report.output.tables")
local views = require("report.analysis.views")
local winners = require("report.analysis.winners")
local winners_header = require("kernel.winners_header")

---@param found Winner[]
---@param family Family
---@return string
local function export_lines(found, family)
  local commands, workloads, lines = {}, {}, {}
  for _, winner in ipairs(found) do
    local recipe = views.of(family).recipe
    local command = recipe and recipe(winner.row) or shell.join(exporters.command(family, winner.row) or {})
    if command ~= "" and not workloads[command] then
      commands[#commands + 1], workloads[command] = command, {}
    end
    table.insert(workloads[command] or {}, (views.marked(family, winner.row, winner.workload):gsub("%c", " ")))
  end
  for i, command in ipairs(commands) do
    lines[i] = ("\n# %s\n%s\n"):format(table.concat(workloads[command], "; "), command)
  end
  return table.concat(lines)
end

return function()
  local plain, sections, all_winners, all = tables.format() == "text", {}, {}, datasets.of_settings()
  for _, dataset in ipairs(all) do
    local found, fixed = winners.of(dataset)
    for _, winner in ipairs(found) do
      all_winners[#all_winners + 1] = { dataset = dataset, row = winner.row }
    end
    if #found > 0 then
      local title = ("%s on %s: %s"):format(views.of(dataset.family).title, dataset.device, fixed)
      local lines, notes = winners.table(found, dataset.family)
      notes = lists.concat(notes, winners.conclusions(dataset))
      local commands = plain and export_lines(found, dataset.family) or ""
      sections[#sections + 1] = tables.render(title, lines, { [3] = true }, notes) .. commands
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
