-- make clean

local fs = require("core.fs")
local settings = require("core.settings")
local slurm = require("farm.slurm")

return function()
  slurm.await_leftovers()
  fs.remove_tree(settings.work .. "/generated")
  -- The lock stays: a run may be waiting for it.
  for _, name in ipairs(fs.list(settings.work .. "/build")) do
    if name ~= "lock" then
      fs.remove_tree(settings.work .. "/build/" .. name)
    end
  end
end
