-- Measures one saved shard, in a Slurm task of `make matrix`.

local devices = require("run.devices")
local dispatch = require("run.dispatch")
local fail = require("core.fail")
local shards = require("run.shards")

---A Slurm job finds its device only once it runs.
---@param target Target
local function take_first_device(target)
  local planned = assert(target.device)
  local found = devices.visible(planned.probe, target.platform)[1]
  if not devices.alike(found, planned) then
    local message = "this job got %s (driver %s), but its points are meant for %s (driver %s); "
      .. "have SLURM ask for one model, with --constraint or --gpus=TYPE:1"
    fail.with(message, found.model, found.driver, planned.model, planned.driver)
  end
  found.name, target.device = planned.name, found
end

---@param number string
return function(number)
  local shard = shards.load(number)
  take_first_device(shard.target)
  io.stdout:setvbuf("line")
  dispatch.measure(shard, function(line)
    io.write(line .. "\n")
  end)
end
