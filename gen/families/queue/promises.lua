-- What a queue backend promises, read from its metadata, in the form that the runner's checks take.

local axes = require("matrix.axes")
local fail = require("core.fail")
local lists = require("core.lists")
local spelling = require("core.spelling")

local FIFO_ORDER = { name = "fifo_order", choices = { "strict", "relaxed" } }
local MOST_TRIAL_THREADS = 4096
local FIELDS = {
  "apis", "axes", "defaults", "drains_after_close", "exhausts", "fifo_order", "first_tickets", "label", "language",
  "mixes_queues", "parts", "progress", "relocatable", "reports", "skip", "stores_nothing", "unbounded", "uses",
}

local promises = {}

---@param backend Backend
---@return "strict"|"relaxed"
function promises.fifo_order(backend)
  local problem = backend.fifo_order ~= nil and axes.value_problem(FIFO_ORDER, backend.fifo_order)
  if problem then
    fail.with("the queue %s: %s", backend.name, problem)
  end
  return backend.fifo_order or "strict"
end

---Whether the backend takes this many threads at the point's other settings.
---@param backend Backend
---@param point Point
---@param threads integer
---@param target? Target
---@return boolean
function promises.takes(backend, point, threads, target)
  local changed = setmetatable({ threads = threads }, { __index = point })
  return not (backend.skip and backend.skip(changed, target or { platform = "cpu" }))
end

---@param backend Backend
---@param point Point
---@param limit integer
---@param target? Target
---@return integer threads the most that the backend takes, up to `limit`
function promises.most_threads(backend, point, limit, target)
  local low, high = 1, limit
  while low < high do
    local middle = (low + high + 1) // 2
    if promises.takes(backend, point, middle, target) then
      low = middle
    else
      high = middle - 1
    end
  end
  return low
end

---Where a backend's tickets may start: at 0, just below 2^32, and near its own fields' limits.
---@param backend Backend
---@param point Point
---@return string tickets split by commas
function promises.first_tickets(backend, point)
  local tickets = { 0, math.max(0, (1 << 32) - 4 * point.capacity) }
  for _, ticket in ipairs(backend.first_tickets and backend.first_tickets(point) or {}) do
    tickets[#tickets + 1] = math.max(0, ticket)
  end
  return table.concat(tickets, ",")
end

---@param backend Backend
---@return table<string, Value>
local function declared(backend)
  return {
    reports = table.concat(backend.reports or { "EMPTY", "FULL" }, ","),
    progress = backend.progress or "blocking",
    any_order = promises.fifo_order(backend) == "relaxed" and 1 or nil,
    unbounded = backend.unbounded and 1 or nil,
    relocatable = backend.relocatable and 1 or nil,
    stores_nothing = backend.stores_nothing and 1 or nil,
    drains_after_close = backend.drains_after_close and 1 or nil,
  }
end

---A misspelt promise would otherwise show only as a wrong verdict.
---@param backend Backend
local function warn_of_unknown_fields(backend)
  local given = {}
  for field, value in pairs(backend) do
    given[tostring(field)] = type(value) ~= "function" or nil
  end
  for _, field in ipairs(lists.without(lists.sorted_keys(given), lists.concat(FIELDS, { "name", "template" }))) do
    fail.warn('the queue %s has the unknown field "%s"; %s', backend.name, field, spelling.suggest(field, FIELDS))
  end
end

---@type table<Backend, string>
local fingerprints = lists.memo(function(backend)
  local values, words = declared(backend), {}
  warn_of_unknown_fields(backend)
  for i, name in ipairs(lists.sorted_keys(values)) do
    words[i] = name .. "=" .. values[name]
  end
  return table.concat(words, " ")
end)

---A verdict holds only for the promises that it was judged by.
---@param _ Point
---@param backend Backend
---@return string
function promises.fingerprint(_, backend)
  return fingerprints[backend]
end

---@param point Point
---@param backend Backend
---@return table<string, Value>
function promises.arguments(point, backend)
  local threads, values = math.max(3 * point.block_size, math.min(point.threads, MOST_TRIAL_THREADS)), declared(backend)
  values.trial_threads = promises.takes(backend, point, threads) and threads or point.threads
  return values
end

return promises
