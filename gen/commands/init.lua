-- wavemill init

local fail = require("core.fail")
local fs = require("core.fs")
local settings = require("core.settings")

return function()
  local path = settings.resolve("gen/matrix.lua")
  if fs.kind(path) then
    fail.with("%s exists already, and is left as it is", path)
  end
  fs.write(path, assert(fs.read(settings.root .. "/gen/matrix.lua")))
  print("wrote gen/matrix.lua; edit it, then run `wavemill -j matrix plots`")
end
