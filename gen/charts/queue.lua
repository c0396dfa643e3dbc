-- How queue rows are charted and ranked. docs/families.md explains the fields.

local AT_MOST_THREADS = { threads = "largest" }

---@param row Row
---@return number percent
local function failed_share(row)
  local failed = (tonumber(row.fail_mops or "") or 0) + (tonumber(row.empty_mops or "") or 0)
  return failed > 0 and 100 * failed / (failed + tonumber(row.succ_mops)) or 0
end

---@param row Row
---@return boolean
local function has_failed_attempts(row)
  return failed_share(row) >= 0.1
end

---@param axis string
---@param words? string for the axis
---@return ChartKind
local function against(axis, words)
  local title = "throughput against " .. (words or axis:gsub("_", " "))
  return { name = axis, title = title, style = "lines", x = axis, pick = AT_MOST_THREADS }
end

---@param x string
---@param y string
---@return ChartKind
local function heat(x, y)
  return { name = "heat-" .. x .. "-" .. y, title = "throughput", style = "heat", x = x, y = y, pick = AT_MOST_THREADS }
end

---@param prefix string of the columns
---@param operation string
---@return ChartKind
local function latency(prefix, operation)
  local measures = {}
  for i, label in ipairs({ "p50", "p99", "p99.9", "max" }) do
    measures[i] = { label = label, column = ("%s_%s_ns"):format(prefix, label:gsub("%.", "")) }
  end
  return {
    name = "latency-" .. operation,
    title = operation .. " latency",
    style = "lines",
    value_title = "Time of one operation (ns)",
    measures = measures,
    pick = AT_MOST_THREADS,
  }
end

return {
  value_title = "Successful operations (millions/s)",
  leads = true,
  workload = { "mode", "producer_percent", "prefill", "ordering", "work_ns", "active_lanes" },
  conditions = { "api", "items_per_lane", "threads", "capacity", "chunk_ops" },
  apart = { "api" },
  baseline = "bq",
  needs_placements = true,
  names = require("families.queue.names"),
  without_caveat = "strict order",
  variants = { "api", "items_per_lane", "resident_threads" },
  references = { ceiling = {} },
  colours = { "batchq", "sfq", "bq", "glfq", "gwfq", "ymc" },
  across_devices = AT_MOST_THREADS,
  against_own_axis = against,
  axis_titles = {
    capacity = "Capacity (items)",
    block_size = "Block size (threads)",
    chunk_ops = "Chunk (iterations a launch)",
    prefill = "Prefill (% of capacity)",
    backoff = "Backoff (ns)",
    patience = "Patience (tries)",
    resident_threads = "Resident threads a compute unit",
    work_ns = "Work between calls (ns)",
    active_lanes = "Active lanes a wave",
  },
  phrases = {
    api = "%s calls",
    backoff = "a backoff of %s ns",
    capacity = "a capacity of %s",
    chunk_ops = "%s {iteration} per launch",
    items_per_lane = "%s {item} per lane",
    latency = "latency timing %s",
    layout = "the %s layout",
    ordering = "%s ordering",
    prefill = "%s% prefill",
    run_ms = "a window of %s ms",
    slots = "%s {slot}",
    threads = "%s {thread}",
    warmup_ms = "a warm-up of %s ms",
  },

  ---@param row Row
  ---@param backend Backend?
  ---@return string?
  caveat = function(row, backend)
    return (row.fifo_order or backend and backend.fifo_order) == "relaxed" and "relaxed order" or nil
  end,

  ---@param row Row
  ---@return string
  ---@return string[]
  describe = function(row)
    local share = row.producer_percent and (", %s%% producers"):format(row.producer_percent) or ""
    local name, covered = (row.mode or "") .. share, { "mode", "producer_percent" }
    if (row.work_ns or "0") ~= "0" then
      name, covered[#covered + 1] = ("%s, %s ns of work"):format(name, row.work_ns), "work_ns"
    end
    if (row.active_lanes or "all") ~= "all" then
      local lanes = row.active_lanes == "1" and "lane" or "lanes"
      name, covered[#covered + 1] = ("%s, %s %s a wave"):format(name, row.active_lanes, lanes), "active_lanes"
    end
    return name, covered
  end,

  ---One iteration is a million successful calls, each with a value of 8 bytes.
  ---@param row Row
  ---@return Benchmark
  benchmark = function(row)
    local calls = 1e6 * (tonumber(row.succ_mops or "") or 0)
    return { items_per_second = calls, bytes_per_second = 8 * calls }
  end,

  charts = {
    { name = "threads", title = "throughput", style = "lines", x = "threads", always = true },
    { name = "ordering", title = "throughput by ordering", style = "bars", x = "ordering", pick = AT_MOST_THREADS },
    against("work_ns", "work between calls"),
    against("active_lanes"),
    against("capacity"),
    against("block_size"),
    against("chunk_ops"),
    against("items_per_lane"),
    against("prefill"),
    against("backoff"),
    against("patience"),
    against("resident_threads"),
    heat("block_size", "chunk_ops"),
    heat("capacity", "block_size"),
    heat("capacity", "chunk_ops"),
    heat("backoff", "patience"),
    latency("enq", "enqueue"),
    latency("deq", "dequeue"),
    {
      name = "attempts",
      title = "attempts",
      style = "bars",
      value_title = "Attempts (millions/s)",
      measures = {
        { label = "successful\nenqueues", column = "enq_mops" },
        { label = "successful\ndequeues", column = "deq_mops" },
        { label = "failed\nenqueues", column = "fail_mops" },
        { label = "failed\ndequeues", column = "empty_mops" },
      },
      needs = has_failed_attempts,
      pick = AT_MOST_THREADS,
    },
    {
      name = "failed",
      title = "attempts that fail",
      style = "lines",
      x = "threads",
      value = failed_share,
      value_title = "Failed attempts (% of all)",
      needs = has_failed_attempts,
    },
  },
}
