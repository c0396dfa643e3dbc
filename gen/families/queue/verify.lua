-- The checks that `make verify` runs on a backend. runners/queue/verify.c carries them out.

local fail = require("core.fail")
local lists = require("core.lists")
local make = require("verify.seeded_checks")
local points = require("matrix.points")
local promises = require("families.queue.promises")
local settings = require("core.settings")
local spelling = require("core.spelling")
local text = require("core.text")

---Tiny queues make many laps; the least patience and caution force the slow paths.
local SMALL = {
  { capacity = 2, patience = 1, caution = 0, slots = 2, ordering = "acq_rel" },
  { capacity = 8, slots = 16, ordering = "acq_rel" },
  { capacity = 128, patience = 1, caution = 1, slots = 128, ordering = "relaxed" },
}
---Helpers that come at once, and late. A backend gets the later shapes if it has their knobs.
local CHURN = {
  { capacity = 2, patience = 1, ordering = "acq_rel" },
  { capacity = 4, patience = 1, help_delay = 1, pool = 1, caution = 1, slots = 4, ordering = "acq_rel" },
  { capacity = 4, patience = 1, help_delay = 12, pool = 1, ordering = "acq_rel" },
}
local EXHAUST = { capacity = 8, patience = 1, pool = 1, ordering = "acq_rel" }
local SUITES = { "seeds", "frozen", "churn", "exhaust", "faults", "scale", "payload" }
local THREAD_CHOICES = { 140, 128, 64, 32, 16, 8, 4, 2, 1 }

local verifier = {}

---The backend in one shape, in each of its layouts, with as many of `threads` as it takes.
---@param backend Backend
---@param shape table<string, Value>
---@param threads integer[]
---@param target Target
---@return Case[]
local function variants(backend, shape, threads, target)
  ---@type table<string, Value|Value[]>
  local values = { backend = backend.name, layout = { "wide", "compact" }, threads = threads }
  values.api = lists.contains(backend.apis or {}, "block") and "block" or "try"
  values.items_per_lane = 3
  for name, value in pairs(shape) do
    values[name] = value
  end
  local cases, seen = {}, {}
  for _, case in ipairs(points.of_values("queue", values, target)) do
    local layout = case.point.layout or ""
    if not seen[layout] and not points.skip_reason(case, target) then
      seen[layout], cases[#cases + 1] = true, case
    end
  end
  return cases
end

---A backend whose `pool` may be 0 churns without one, and so reuses its memory every few calls.
---@param backend Backend
---@param shape table<string, Value>
---@return table<string, Value>
local function with_least_pool(backend, shape)
  local changed = {}
  for name, value in pairs(shape) do
    changed[name] = value
  end
  for _, axis in ipairs(backend.axes or {}) do
    changed.pool = axis.name == "pool" and axis.min == 0 and 0 or changed.pool
  end
  return changed
end

---@param backend Backend
---@return string?
function verifier.exempt(backend)
  return backend.stores_nothing and "stores nothing" or nil
end

---@param backend Backend
---@param target Target
---@return Check[]
local function suites(backend, target)
  local on_cpu, small = target.platform == "cpu", {}
  for _, shape in ipairs(SMALL) do
    small = lists.concat(small, variants(backend, shape, THREAD_CHOICES, target))
  end
  local count = settings.count("SCHEDULES") or (on_cpu and 300 or 60)
  local checks = make.seeded(small, "seeds", count, 0.2)
  if on_cpu then
    checks = lists.concat(checks, make.seeded(small, "frozen", math.max(30, count // 10), 0.2))
    local churned, shapes = {}, backend.defaults.help_delay and 3 or backend.defaults.patience and 2 or 1
    for shape = 1, shapes do
      local values = with_least_pool(backend, CHURN[shape])
      churned = lists.concat(churned, variants(backend, values, THREAD_CHOICES, target))
    end
    checks = lists.concat(checks, make.seeded(churned, "churn", shapes * count // 2 + 1, 0.02))
    local ending = backend.exhausts and variants(backend, EXHAUST, THREAD_CHOICES, target) or {}
    for _, check in ipairs(make.seeded(ending, "exhaust", count // 6 + 1, 0.1)) do
      check.settings.last_tickets, checks[#checks + 1] = backend.exhausts(check.point), check
    end
  end
  if settings.get("SEED") then
    return checks
  end

  -- The known faults need 64 threads: at capacity 8, or at 64 for a backend that takes no more.
  local crowded = #variants(backend, SMALL[2], { 64 }, target) > 0
  local roomier = crowded and {} or variants(backend, { capacity = 64 }, { 64 }, target)
  for _, case in ipairs(lists.concat(small, roomier)) do
    checks[#checks + 1] = case.point.capacity >= 8 and make.of(case, "faults", 5, {}) or nil
  end
  local operations = settings.count("OPERATIONS") or (on_cpu and 100000 or 10000000)
  local large = { capacity = on_cpu and 1024 or 65536, ordering = "acq_rel", items_per_lane = 2 }
  for _, case in ipairs(variants(backend, large, { large.capacity // 2 }, target)) do
    for _, suite in ipairs({ "scale", "payload" }) do
      checks[#checks + 1] = make.of(case, suite, 2 + operations / 2e6, { operations = operations, first_seed = 1 })
    end
  end
  return checks
end

---@param backend Backend
---@param target Target
---@return Check[]
function verifier.checks(backend, target)
  local checks, only = {}, settings.get("SUITE")
  if only and not lists.contains(SUITES, only) then
    fail.with("unknown SUITE=%s; %s", only, spelling.suggest(only, SUITES))
  end
  for _, check in ipairs(suites(backend, target)) do
    if (only or check.suite) == check.suite then
      checks[#checks + 1] = check
    end
    check.settings.first_tickets = promises.first_tickets(backend, check.point)
    check.settings.mixes_queues = backend.mixes_queues and 1 or nil
  end
  return checks
end

---@param backend Backend
---@param checks Check[]
---@return string
function verifier.summary(backend, checks)
  local totals = lists.memo(function()
    return 0
  end)
  for _, done in ipairs(checks) do
    for _, counter in ipairs({ "checked_ops", "slow_operations", "stale_loads", "outran_freeze", "stuck_on_freeze" }) do
      totals[counter] = totals[counter] + (tonumber(done.row[counter] or "") or 0)
    end
    totals[done.suite] = totals[done.suite] + (done.settings.seeds or tonumber(done.row.checked_ops or "") or 0)
  end
  local parts = { text.count(totals.checked_ops, "operation"), text.count(totals.seeds, "seed") }
  if totals.churn > 0 then
    parts[#parts + 1] = text.count(totals.churn, "churn trial")
  end
  if totals.scale > 0 then
    parts[#parts + 1] = ("%d operations recorded and %d unrecorded at scale"):format(totals.scale, totals.payload)
  end
  if totals.stale_loads > 0 then
    parts[#parts + 1] = text.count(totals.stale_loads, "stale load")
  end
  parts[#parts + 1] = ("%d slow paths"):format(totals.slow_operations)
  if totals.frozen > 0 then
    local outcome = "a frozen wave blocked the others %d times and was outrun %d times"
    parts[#parts + 1] = outcome:format(totals.stuck_on_freeze, totals.outran_freeze)
  end
  local is_relaxed = promises.fifo_order(backend) == "relaxed"
  local form = is_relaxed and "exactly_once: %s (relaxed order): %s" or "linearizable: %s: %s"
  return form:format(backend.name, table.concat(parts, ", "))
end

return verifier
