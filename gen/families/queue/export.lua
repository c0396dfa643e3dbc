-- `make export` of a queue. docs/families.md explains the fields.

local names = require("families.queue.names")
local points = require("matrix.points")
local promises = require("families.queue.promises")
local sized = require("families.queue.sized")

---@param case Case
---@param capacity integer
---@param target Target
---@return integer
local function most_threads(case, capacity, target)
  -- A capacity that is chosen at run time has no spare slots.
  local point = setmetatable({ capacity = capacity, slots = case.point.slots and capacity }, { __index = case.point })
  return promises.most_threads(case.backend, point, 0x7FFFFFFF, target)
end

---@param backend Backend
---@return string
local function name_of(backend)
  return names[backend.name] or backend.label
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
    local progress, is_sized = case.backend.progress or "blocking", sized.suits(case.backend)
    local most_capacity = is_sized and sized.MOST_CAPACITY or case.point.capacity
    return {
      label = name_of(case.backend),
      progress = progress,
      fifo_order = promises.fifo_order(case.backend),
      most_threads = most_threads(case, case.point.capacity, target),
      sized = is_sized and 1 or 0,
      most_capacity = most_capacity,
      most_fifo_threads = most_threads(case, most_capacity, target),
      threads_need_room = is_sized and most_threads(case, 64, target) <= 64 and 1 or 0,
      unbounded = case.backend.unbounded and 1 or 0,
      has_records = progress == "blocking" and 0 or 1,
      layout = needs_fallback and "either" or nil,
    }
  end,

  finish = sized.add_copy,

  ---@param case Case
  ---@param name string
  ---@return string
  summary = function(case, name)
    local mark = promises.fifo_order(case.backend) == "relaxed" and " (relaxed order)" or ""
    return ("%s_queue, %s%s of %d values"):format(name, name_of(case.backend), mark, case.point.capacity)
  end,
}
