-- Gives points straight to a family's runner, for settings that no matrix can express.

local shell = require("core.shell")

local direct = {}

local function built(box, folder, prefix)
  for _, name in ipairs(box:list(folder)) do
    if name:sub(1, #prefix) == prefix and not name:find("%.log$") then
      return folder .. "/" .. name
    end
  end
  error("nothing was built as " .. prefix)
end

-- `module` is the start of a built module's name, and each line holds one point's settings, split by
-- tabs. Returns their rows.
function direct.run(box, module, lines)
  local prefix = "module=" .. built(box, "build/modules", module) .. "\t"
  box:write("points.tsv", prefix .. table.concat(lines, "\n" .. prefix) .. "\n")
  local program = built(box, "build/programs", module:match("^%a+"))
  local output = box:run(("cd %s && %s <points.tsv"):format(shell.quote(box.path), program)).out
  local rows = {}
  for report in output:gmatch("(.-)@end") do
    local row = {}
    for column, cell in report:gmatch("@([%w_]+)=([^\n]*)") do
      row[column] = cell
    end
    rows[#rows + 1] = row
  end
  return rows
end

return direct
