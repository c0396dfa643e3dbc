-- The table of `make best` for one family on one device.

local exporters = require("codegen.exporters")
local lists = require("core.lists")
local shell = require("core.shell")
local tables = require("report.output.tables")
local views = require("report.analysis.views")
local winners = require("report.analysis.winners")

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

---@param dataset Dataset
---@return string? section if it has a winner
---@return Winner[]
return function(dataset)
  local found, caption = winners.of(dataset)
  if #found == 0 then
    return nil, found
  end
  local title = ("%s on %s: %s"):format(views.of(dataset.family).title, dataset.device, caption)
  local lines, notes = winners.table(found, dataset.family)
  local commands = tables.format() == "text" and export_lines(found, dataset.family) or ""
  notes = lists.concat(notes, winners.conclusions(dataset))
  return tables.render(title, lines, { [3] = true }, notes) .. commands, found
end
