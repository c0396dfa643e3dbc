-- `make export` of a wave reduction. docs/families.md explains the fields.

local streaming = require("matrix.streaming")

local REFUSALS = {
  vendor = "call CUB or rocPRIM itself",
  atomic = "it serves only one group of lanes in a wave; sync has no such limit",
}

return {
  prefix = "wr",
  backend = "sync",
  name = "wm_reduce",

  ---@param backend Backend
  ---@return string?
  excludes = function(backend)
    return REFUSALS[backend.name]
  end,

  ---@param case Case
  ---@return table<string, Value>
  constants = function(case)
    return { value_type = streaming.c_type(case.point.type) }
  end,

  ---@param case Case
  ---@param name string
  ---@return string
  summary = function(case, name)
    return ("%s_wave and %s_lanes, the %s of %s values"):format(name, name, case.point.op, case.point.type)
  end,
}
