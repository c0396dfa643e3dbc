-- Why the trials do not catch the weakening of an ordering. The names are those of sites.lua.

local REUSE = "it keeps reads ahead of a later overwrite, and the model has no load buffering"
local COMPLETES = "a later wm_after_update() does its work in the model; on a card it completes the load"
local TWO_UPDATES = "it orders two updates, which the model never reorders"
local LATE_CELL = "the full fences of the scan and the ticket do its work, unless a cell enters the window between "
  .. "a ticket and its use, which is too rare in the trials"

local BY_NAME = {
  ["batchq wq_is_closed.1"] = "only an exported queue's user calls it, and no trial does",
  ["batchq_compact wq_pass_runs.1"] = COMPLETES,
  ["batchq_gates wq_read_gates.1"] = TWO_UPDATES,
  ["batchq_gates wq_look.1"] = TWO_UPDATES,
  ["batchq_gates wq_gates_close.1"] = COMPLETES,
  ["batchq_gates wq_obey_cut.3"] = REUSE,
  ["index_ring wq_ring_is_empty.1"] = COMPLETES,
  ["index_ring wq_ring_put_used.2"] = COMPLETES,
  ["turn_slots_compact wq_slot_pass.1"] = COMPLETES,
  ["ymc wq_try_enqueue.1"] = REUSE,
  ["ymc_pool wq_reach.1"] = LATE_CELL,
  ["ymc_pool wq_clean.2"] = "the dequeues that moved Head have nearly always read Tail since, and so the acquire of "
    .. "Head brings the same hazards; the other case is too rare in the trials",
  ["ymc_pool wq_clean.3"] = REUSE,
  ["ymc_pool wq_clean.4"] = LATE_CELL,
}

local function pair(first, second)
  return function(site)
    return site.name == first or site.name == second
  end
end

local function slow_path(file)
  return function(site)
    return site.order == "WM_SEQ_CST" and site.name:match("^%S+") == file
  end
end

local SLOW_PATH = "the path is argued under sequential consistency, and its other accesses stand in for any one"

-- Orderings that stand in for each other.
local GROUPS = {
  { name = "G-WFQ's slow path", has = slow_path("index_ring_help"), reason = SLOW_PATH },
  { name = "WFQ-YMC's slow paths", has = slow_path("ymc_help"), reason = SLOW_PATH },
  {
    name = "WFQ-YMC's finding of a bound request",
    has = pair("ymc_help wq_bind.2", "ymc_help wq_resolve.2"),
    reason = "the seq_cst CAS after it does its work, since the model orders such accesses as they run; C++ need not",
  },
}

local function reason(site)
  local found = BY_NAME[site.name]
  for _, group in ipairs(GROUPS) do
    found = found or group.has(site) and group.reason or nil
  end
  return found
end

return { groups = GROUPS, reason = reason }
