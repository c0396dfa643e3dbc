-- make new-queue

local fail = require("core.fail")
local fs = require("core.fs")
local settings = require("core.settings")
local tree = require("core.tree")

return function()
  local name = settings.get("NAME") or fail.with("name the queue: make new-queue NAME=mine")
  if not name:find("^%a[%w_]*$") or #name > 40 then
    fail.with("a queue's name is a letter, then at most 39 letters, digits or underscores; not `%s`", name)
  end
  local file = "templates/queue/" .. name .. ".h"
  if tree.find(file) then
    fail.with("%s exists already; choose another name", tree.need(file).path)
  end
  fs.write(settings.work .. "/" .. file, (tree.need("templates/starters/queue.h").content:gsub("STARTER", name)))
  print(('wrote %s; add "%s" to `backend` in your matrix'):format(file, name))
end
