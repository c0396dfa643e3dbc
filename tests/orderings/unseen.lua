-- Why the weak memory cannot catch the weakening of an ordering. The names are those of sites.lua.

local WRITE_ORDER = "it orders two threads' writes to one word, which the model takes in the order that they run"
local REUSE = "it keeps accesses ahead of a later overwrite, and the model has no load buffering"
local COMPLETES = "the wm_after_update() after it does its work in the model; on a card it completes the load"
local NO_PAIRS = "only targets without 128-bit accesses compile it; turn_slots_compact.h has the same, which is caught"

return {
  by_name = {
    ["batchq wq_is_closed.1"] = WRITE_ORDER,
    ["batchq_gates wq_gates_close.1"] = WRITE_ORDER,
    ["batchq_gates wq_gates_close.3"] = WRITE_ORDER,
    ["batchq_gates wq_obey_cut.3"] = REUSE,
    ["batchq_gates wq_reopen.3"] = WRITE_ORDER,
    ["batchq_gates wq_stop.1"] = WRITE_ORDER,
    ["index_ring wq_ring_is_empty.1"] = COMPLETES,
    ["turn_slots_wide wq_slot_pass.2"] = NO_PAIRS,
    ["turn_slots_wide wq_slot_poll.2"] = NO_PAIRS,
    ["ymc wq_is_empty.1"] = COMPLETES,
    ["ymc wq_try_dequeue.1"] = REUSE,
    ["ymc wq_try_enqueue.1"] = WRITE_ORDER,
    ["ymc_help wq_slow_enqueue.10"] = WRITE_ORDER,
  },
  -- For every WM_SEQ_CST in the two files of slow paths.
  slow_path = "the path is argued under sequential consistency, and the full fences of its neighbours hide its loss",
}
