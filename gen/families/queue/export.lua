-- `make export` of a queue. gen/export/exporters.lua explains the fields.

local points = require("model.points")
local promises = require("families.queue.promises")

---@param case Case
---@param target Target
---@return integer
local function most_threads(case, target)
  local low, high = 1, 0x7FFFFFFF
  while low < high do
    local middle = (low + high + 1) // 2
    if promises.takes(case.backend, case.point, middle, target) then
      low = middle
    else
      high = middle - 1
    end
  end
  return low
end

return {
  prefix = "wq",
  shared = { "templates/abi/results.h" },

  ---@param given table<string, Value>
  values = function(given)
    given.threads, given.api = 1, given.items_per_lane and "block" or "try"
  end,

  ---@param case Case
  ---@return string?
  refusal = function(case)
    return case.backend.stores_nothing and "it stores nothing" or nil
  end,

  ---@param case Case
  ---@param target Target
  ---@return table<string, Value>
  constants = function(case, target)
    -- Where the wide layout cannot run on every card, the compact one is the fallback.
    local needs_fallback = case.point.layout == "wide" and points.skip_reason(case, { platform = "amd" })
    return {
      progress = case.backend.progress or "blocking",
      most_threads = most_threads(case, target),
      layout = needs_fallback and "either" or nil,
    }
  end,

  ---@param case Case
  ---@param name string
  ---@return string
  summary = function(case, name)
    return ("%s_queue, %s of %d values"):format(name, case.backend.label, case.point.capacity)
  end,
}
