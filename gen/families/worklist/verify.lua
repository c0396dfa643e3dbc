-- The checks that `make verify` runs on the worklist. runners/worklist/verify.c carries them out.

local checks = require("verify.seeded_checks")
local families = require("matrix.families")
local lists = require("core.lists")
local points = require("matrix.points")
local settings = require("core.settings")
local text = require("core.text")

local SUITES = { "tiny", "small", "queues", "defaults" }

---Tiny batches, pages and queues reach every path with little work. `tasks` is the most in a trial.
local TINY = {
  block_size = 64, keep = 2, parcel = 4, local_bytes = 256, page = 4, queue_capacity = 2,
  item_bytes = 4, tasks = 300,
}
local SMALL = {
  block_size = 128, keep = 16, parcel = 40, local_bytes = 2048, page = 32, queue_capacity = 8,
  item_bytes = 64, tasks = 2000,
}
local ON_OTHER_QUEUES = {
  block_size = 64, keep = 4, parcel = 16, local_bytes = 1024, page = 16, queue_capacity = 256,
  item_bytes = 12, tasks = 600,
}

local verifier = {}

---@param backend Backend
---@param queue string
---@param order string
---@param shape table<string, Value>
---@param target Target
---@return Case? case nil if it cannot run
local function case_of(backend, queue, order, shape, target)
  ---@type table<string, Value>
  local values = { backend = backend.name, queue = queue, order = order }
  for name, value in pairs(shape) do
    values[name] = value
  end
  local case = points.of_values("worklist", values, target)[1]
  return not points.skip_reason(case, target) and case or nil
end

---@param backend Backend
---@param target Target
---@return Check[]
function verifier.checks(backend, target)
  local on_cpu, only = target.platform == "cpu", settings.get("QUEUE")
  local orders = settings.get("ORDER") and { settings.get("ORDER") } or { "fifo", "depth", "priority" }
  local suite, cases = settings.get("SUITE"), {}
  if not lists.contains(SUITES, suite) then
    suite = nil -- one command verifies the queues too, and it may be a suite of theirs
  end
  local function add(name, queue, order, shape)
    if name == (suite or name) then
      cases[#cases + 1] = case_of(backend, queue, order, shape, target)
    end
  end
  for _, order in ipairs(orders) do
    add("tiny", only or "batchq", order, TINY)
  end
  for _, order in ipairs(orders) do
    add("small", only or "batchq", order, SMALL)
  end
  local others = lists.without(families.get("queue").axis.backend.choices, { "batchq" })
  for i, queue in ipairs(only and { only } or others) do
    add("queues", queue, orders[i % #orders + 1], ON_OTHER_QUEUES)
  end
  for _, order in ipairs(orders) do
    add("defaults", only or "batchq", order, { tasks = on_cpu and 6000 or 1 << 21 })
  end
  local list = checks.seeded(cases, "seeds", settings.count("SCHEDULES") or (on_cpu and 1000 or 200), 0.05)
  for _, check in ipairs(list) do
    check.settings.most_blocks = on_cpu and 6 or check.point.tasks > 1 << 20 and 4096 or 64
  end
  return list
end

---@param backend Backend
---@param list Check[]
---@return string
function verifier.summary(backend, list)
  local totals = {
    seeds = 0, checked_tasks = 0, parcels = 0, phases = 0, drops = 0, turns = 0, stops = 0, out_of_room = 0,
  }
  for _, check in ipairs(list) do
    for name, total in pairs(totals) do
      totals[name] = total + (check.settings[name] or tonumber(check.row[name]))
    end
  end
  local line = "exactly once: %s: %s, %s, %s, %s, %s, %s to depth-first, %s, %s of a lack of room"
  return line:format(backend.name,
    text.count(totals.checked_tasks, "task"), text.count(totals.seeds, "seed"), text.count(totals.parcels, "parcel"),
    text.count(totals.phases, "phase"), text.count(totals.drops, "stale item"), text.count(totals.turns, "turn"),
    text.count(totals.stops, "stop"),
    text.count(totals.out_of_room, "report"))
end

return verifier
