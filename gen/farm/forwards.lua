-- Headers that let a compiler find a file that has moved: under its old path, and under its new one
-- where a user overrides the old.

local hash = require("core.hash")
local moved = require("core.moved")
local owned = require("core.owned")
local text = require("core.text")
local tree = require("core.tree")

local forwards = {}

---@return table<string, string> targets by the path that leads to each
local function all()
  local targets = {}
  for old, new in pairs(moved.FILES) do
    local is_overridden = tree.need(new).name == old
    targets[is_overridden and new or old] = is_overridden and old or new
  end
  return targets
end

---@return string folder in WORK, to search before all others
function forwards.folder()
  return "build/forwards-" .. hash(table.concat(text.sorted_keys(all()), " "))
end

function forwards.write()
  local folder = forwards.folder()
  for path, target in pairs(all()) do
    owned.write(folder .. "/" .. path, ('%s. */\n#include "%s"\n'):format(owned.BANNER, target))
  end
end

return forwards
