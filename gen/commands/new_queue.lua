-- make new-queue

local fail = require("core.fail")
local fs = require("core.fs")
local overlay = require("core.overlay")
local settings = require("core.settings")

return function()
  local name = settings.get("NAME") or fail.with("name the queue: make new-queue NAME=mine")
  if not name:find("^%a[%w_]*$") or #name > 40 then
    fail.with("a queue's name is a letter, then at most 39 letters, digits or underscores; not `%s`", name)
  end
  local file = "templates/queue/" .. name
  for _, extension in ipairs({ ".h", ".lua" }) do
    local found = overlay.find(file .. extension)
    local path = found and found.path or settings.work .. "/" .. file .. extension
    if fs.kind(path) then
      fail.with("%s exists already; choose another name", path)
    end
  end
  for _, extension in ipairs({ ".lua", ".h" }) do
    local starter = overlay.need("templates/starters/queue" .. extension).content
    fs.write(settings.work .. "/" .. file .. extension, (starter:gsub("STARTER", name)))
  end
  print(('wrote %s.h and %s.lua; add "%s" to `backend` in your matrix'):format(file, name, name))
end
