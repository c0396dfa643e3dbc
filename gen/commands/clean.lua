-- make clean

local owned = require("core.owned")
local slurm = require("run.slurm")

---The lock stays, since a run may be waiting for it.
return function()
  slurm.await_leftovers()
  owned.remove_under("generated")
  owned.remove_under("build")
end
