-- make generate

local plan = require("farm.plan")
local points = require("model.points")
local sources = require("model.sources")
local targets = require("farm.targets")
local text = require("core.text")

return function()
  local target, written, count = targets.bare(), {}, 0
  local cases = plan.cases(target)
  for _, case in ipairs(cases) do
    local source = sources.of(case, target)
    if not written[source] and not points.skip_reason(case, target) then
      sources.write(source, true)
      written[source], count = true, count + 1
    end
  end
  print(("%s for %s"):format(text.count(count, "source"), text.count(#cases, "point")))
end
