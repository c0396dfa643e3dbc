-- make generate

local points = require("matrix.points")
local selection = require("run.selection")
local sources = require("codegen.sources")
local targets = require("run.targets")
local text = require("core.text")

return function()
  local target, written, count = targets.bare(), {}, 0
  local cases = selection.chosen(target)
  for _, case in ipairs(cases) do
    local source = sources.of(case, target)
    if not written[source] and not points.skip_reason(case, target) then
      sources.write(source, true)
      written[source], count = true, count + 1
    end
  end
  print(("%s for %s"):format(text.count(count, "source"), text.count(#cases, "point")))
end
