-- The queue family: bounded concurrent FIFOs of 64-bit values. docs/queues.md explains the axes.

local lists = require("core.lists")
local promises = require("families.queue.promises")

local APIS = { "try", "wait", "block" }
local MODES = {
  "balanced", "split", "contention", "burst", "jitter", "alternate", "enq_heavy", "deq_heavy", "random", "fifo",
}
local RESETTING = { enq_heavy = true, deq_heavy = true }
local MOST_CALLS_AN_ITERATION = 5
local LATENCIES = {
  "enq_p50_ns", "enq_p99_ns", "enq_p999_ns", "enq_max_ns", "deq_p50_ns", "deq_p99_ns", "deq_p999_ns", "deq_max_ns",
}

---@param backend Backend
---@param api string
---@return boolean
local function offers(backend, api)
  return lists.contains(backend.apis or { "try" }, api)
end

---@param power integer
---@return integer
local function log2(power)
  return math.floor(math.log(power, 2) + 0.5)
end

---@param point Point
---@return boolean
local function is_timed_loop(point)
  return point.mode ~= "fifo"
end

---An axis of the timed loops that rows of earlier versions lack.
---@param axis Axis
---@return Axis
local function condition(axis)
  axis.applies = is_timed_loop
  function axis.assumed(point)
    return is_timed_loop(point) and tostring(axis.default) or nil
  end
  return axis
end

---@type Axis[]
local axes = {
  { name = "capacity", default = 65536, max = 1 << 30, power_of_two = true, compiled = true, tag = "c" },
  { name = "block_size", default = 256, max = 1024, compiled = true, tag = "b" },
  { name = "chunk_ops", default = 64, max = 1 << 20, compiled = true, tag = "k" },
  { name = "ordering", default = "acq_rel", choices = { "acq_rel", "relaxed" }, compiled = true },
  { name = "mode", default = "balanced", choices = MODES },
  {
    name = "producer_percent",
    default = { 25, 50, 75 },
    max = 99,
    absent = "-1",
    applies = function(point)
      return point.mode == "split"
    end,
  },
  { name = "api", default = "try", choices = APIS },
  {
    name = "items_per_lane",
    default = 1,
    max = 16,
    compiled = true,
    tag = "i",
    applies = function(point)
      return point.api == "block"
    end,
  },
  { name = "layout", optional = true, choices = { "wide", "compact" }, compiled = true },
  { name = "backoff", optional = true, min = 0, max = 1000000, compiled = true, tag = "w" },
  { name = "patience", optional = true, max = 1000000, compiled = true, tag = "p" },
  { name = "resident_threads", min = 0, max = 4096, compiled = true, tag = "r" },
  condition({ name = "work_ns", default = 0, min = 0, max = 1000000, tag = "work" }),
  condition({ name = "active_lanes", default = "all", choices = { "all" }, numbers = true, max = 64, tag = "lanes" }),
  {
    name = "prefill",
    default = 0,
    min = 0,
    max = 100,
    applies = function(point)
      return not RESETTING[point.mode] and point.mode ~= "fifo"
    end,
  },
  {
    name = "latency",
    default = "off",
    choices = { "off", "on" },
    tag = "latency_",
    compiled = function(point)
      return point.latency == "on"
    end,
    applies = is_timed_loop,
  },
  { name = "run_ms", default = 500, max = 86400000 },
  { name = "warmup_ms", default = 100, min = 0, max = 86400000 },
  { name = "threads", default = { 512, 1024, 2048, 4096, 8192, 16384, 32768 }, max = 1 << 24 },
}

return {
  axes = axes,
  -- The columns of the published experiment, in its order.
  leading_columns = {
    "gpu_name", "queue", "mode", "producer_percent", "threads", "run_ms", "warmup_ms", "chunk_ops", "block_size",
    "elapsed_ms", "enq_success", "enq_fail", "deq_success", "deq_empty",
    "succ_mops", "enq_mops", "deq_mops", "empty_mops", "fail_mops",
  },
  columns = lists.concat({
    "fifo_order", "verdict", "checked_ops", "check_ms", "history", "launches", "footprint_bytes",
    "slow_ops", "slow_pct", "out_of_range", "duplicated", "missing", "out_of_order",
  }, LATENCIES),
  rates = lists.concat({ "succ_mops", "enq_mops", "deq_mops", "empty_mops", "fail_mops" }, LATENCIES),
  runner_folders = { "runners/history" },
  label_column = "queue",
  metric = "succ_mops",
  unit = "Mops/s",

  ---@param point Point
  ---@return number
  seconds = function(point)
    local ms = point.run_ms * (RESETTING[point.mode] and 2 or 1) + point.warmup_ms
    -- However short the window, a few launches run whole.
    ms = ms + 4 * MOST_CALLS_AN_ITERATION * point.chunk_ops * (point.work_ns or 0) / 1e6
    return ms * (point.latency == "on" and 2 or 1) / 1000 + 0.05
  end,

  ---@param point Point
  ---@param backend Backend
  ---@return table<string, Value>
  constants = function(point, backend)
    local ordered = point.ordering == "acq_rel"
    return {
      log_capacity = log2(point.capacity),
      items = point.items_per_lane or 1,
      acquire = ordered and "WM_ACQUIRE" or "WM_RELAXED",
      release = ordered and "WM_RELEASE" or "WM_RELAXED",
      clocked = point.latency == "on" and 1 or 0,
      has_wait = offers(backend, "wait") and 1 or 0,
      has_block = offers(backend, "block") and 1 or 0,
    }
  end,

  ---@param point Point
  ---@param backend Backend
  ---@return string?
  skip = function(point, backend)
    if not offers(backend, point.api) then
      return ("%s has no %s interface"):format(backend.label, point.api)
    elseif backend.stores_nothing and point.mode == "fifo" then
      return backend.label .. " has no values whose order could be checked"
    end
  end,

  arguments = promises.arguments,
  fingerprint = promises.fingerprint,

  contradiction = require("families.queue.contradiction").of,

  ---@param row Row
  ---@param backend Backend
  complete = function(row, backend)
    row.queue, row.fifo_order = backend.label, promises.fifo_order(backend)
  end,
}
