/* BatchQ: a bounded, linearizable FIFO with one ticket atomic a wave, or a block.
 *
 * Progress: blocking. A thread that stops in mid-call holds up others, but a try or block call
 * needs only calls that have begun, so blocks need not be resident together.
 * Capacity: exactly WQ_CAPACITY values, any 64 bits, for any number of threads.
 * EMPTY is exact. FULL means that stored values and calls in flight have reached the capacity.
 * The three interfaces may be mixed freely. Lanes that make a call together return together.
 * If they name different queues, the queues are served in turn, so none may wait on another.
 * A try call that answers EMPTY or FULL may send waiting calls to the back of the line.
 * After wq_close(), enqueues answer WM_CLOSED; dequeues deliver what is left, and then do too. */

/* wavemill:
 * label = "BatchQ"
 * apis = { "try", "wait", "block" }
 * drains_after_close = true
 * parts = function(point)
 *   return { "templates/queue/parts/batchq_gates.h", "templates/queue/parts/batchq_shares.h",
 *            "templates/queue/parts/batchq_" .. point.layout .. ".h",
 *            "templates/queue/parts/batchq_block.h" }
 * end
 * defaults.backoff = 0
 * defaults.patience = 6
 * local function has_pair(target)
 *   local arch = (target.arch or ""):match("^sm_(%d+)")
 *   local major, minor = (target.toolchain and target.toolchain.version or ""):match("^nvcc (%d+).(%d+)")
 *   local too_old = arch and arch + 0 < 70 or major and major * 100 + minor < 1203
 *   return target.platform ~= "amd" and not too_old
 * end
 * defaults.layout = function(point, target)
 *   -- Block calls are bound by bytes once they carry batches, or the ring outgrows the cache.
 *   local bulk = point.api == "block" and (point.items_per_lane > 1 or point.capacity >= 1 << 21)
 *   return has_pair(target) and not bulk and "wide" or "compact"
 * end
 * skip = function(point, target)
 *   if point.layout == "wide" and not has_pair(target) then
 *     return "the wide layout needs 128-bit atomic accesses: sm_70 and CUDA 12.3, or later"
 *   elseif point.layout == "compact" and point.capacity > 1 << 29 then
 *     return "the compact layout holds at most 2^29 values"
 *   end
 * end
 * first_tickets = function(point)
 *   local near = 4 * point.capacity
 *   return { (1 << 29) - near, (point.capacity << 31) - near, (point.capacity << 32) - near,
 *            (1 << 60) - near, (1 << 61) - near }
 * end
 */

typedef struct {
    wq_gates gates;
    wq_slots slots;
} wq_queue;

WM_HOST_DEVICE size_t wq_bytes(unsigned max_threads)
{
    (void)max_threads;
    return sizeof(wq_queue);
}

WM_DEVICE void wq_init(wq_queue *queue, wm_queue_setup setup)
{
    if (setup.worker == 0)
        wq_gates_init(&queue->gates, setup.first_ticket);
    wq_slots_init(&queue->slots, setup);
}

WM_DEVICE void wq_inspect(wq_queue *queue, wm_queue_state *state)
{
    state->head = wm_load64(wq_gate(&queue->gates, WQ_DEQUEUE), WM_RELAXED) / WQ_STEP;
    state->tail = wm_load64(wq_gate(&queue->gates, WQ_ENQUEUE), WM_RELAXED) / WQ_STEP;
    state->slow_operations = wm_load64(&queue->gates.stops, WM_RELAXED);
}

WM_DEVICE void wq_close(wq_queue *queue)
{
    wq_gates_close(&queue->gates);
}

/* Block calls give only a count. One that gets nothing after this said true has met the end. */
WM_DEVICE bool wq_is_closed(wq_queue *queue)
{
    /* Acquires the closing of both gates. */
    return wm_load64(&queue->gates.state, WM_ACQUIRE) == WQ_ENDED;
}

/* Whether the block's last try call on this side was refused. It is only a hint: it starts as junk,
 * is raced on, and is shared by all queues. */
WM_DEVICE volatile unsigned *wq_was_refused(wq_side side)
{
    WM_SHARED(unsigned, refused, 2);
    return &refused[side];
}

/* One ticket for each lane of the group. Returns the gate as it was found. After a refusal the gate
 * is read first, since one word serves many more reads than adds. */
WM_DEVICE uint64_t wq_take_for_group(wq_queue *queue, wq_side side, wm_mask group, bool wary)
{
    uint64_t gate = 0;
    if (wm_leads(group)) {
        if (WM_RARELY(wary)) {
            gate = wm_load64(wq_gate(&queue->gates, side), WM_RELAXED);
            *wq_was_refused(side) = wary = gate & WQ_REFUSING;
        }
        if (!wary)
            gate = wq_take(&queue->gates, side, wm_count(group));
    }
    wq_prepare(side);
    return wm_broadcast64(group, gate);
}

/* Finishes a call whose add found `gate`. WM_BUSY means that a waiting lane needs a new ticket. */
WM_DEVICE wm_result wq_finish(wq_queue *queue, wq_side side, bool waits, wm_mask group,
                              uint64_t gate, uint64_t *value)
{
    wq_share share = {1, wm_rank(group), 0};
    wq_claim claim = {gate, wm_count(group), wq_refusal(side)};
    if (gate & WQ_FLAGS) {
        if (!waits && (gate & WQ_FLAGS) == (WQ_STOPPED | WQ_REFUSING)) {
            *wq_was_refused(side) = 1;
            return claim.refusal;
        }
        if (wm_leads(group))
            claim = wq_claim_at_flag(&queue->gates, side, claim.count, waits, gate);
        claim.first = wm_broadcast64(group, claim.first);
        claim.count = wm_shuffle32(group, claim.count, wm_first(group));
        claim.refusal = (wm_result)wm_shuffle32(group, claim.refusal, wm_first(group));
    }
    unsigned live = wq_serve(&queue->gates, &queue->slots, side, waits, group, claim.first,
                             claim.count, share, 1, value);
    if (share.offset < live)
        return WM_OK;
    return waits && claim.refusal != WM_CLOSED ? WM_BUSY : claim.refusal;
}

/* Any lanes, naming any queues, until those whose `result` is WM_BUSY have another. The queues take
 * turns: side by side in lock-step, one group could stand holding tickets while the other waits. */
WM_DEVICE wm_result wq_call_by(wm_mask callers, wq_queue *queue, wq_side side, bool waits,
                               wm_result result, uint64_t *value)
{
    for (wm_mask left; (left = wm_ballot(callers, result == WM_BUSY));) {
        uint64_t chosen = wm_shuffle64(callers, (uintptr_t)queue, wm_first(left));
        bool mine = result == WM_BUSY && chosen == (uintptr_t)queue;
        wm_mask group = wm_ballot(callers, mine);
        if (mine)
            result = wq_finish(
                queue, side, waits, group,
                wq_take_for_group(queue, side, group, !waits && *wq_was_refused(side) == 1), value);
    }
    return result;
}

WM_DEVICE wm_result wq_call(wq_queue *queue, wq_side side, bool waits, uint64_t *value)
{
    wm_result result = WM_BUSY;
    wm_mask callers = wm_active(), wave = wm_full_wave();
    bool wary = !waits && *wq_was_refused(side) == 1;
    wq_queue *common =
        WM_RARELY(callers != wave) ? NULL : (wq_queue *)wm_broadcast64(wave, (uintptr_t)queue);
    if (!WM_RARELY(callers != wave) && !WM_RARELY(wm_any(wave, common != queue))) {
        queue = common; /* equal, but sure to be in a register rather than fetched again */
        uint64_t gate = wq_take_for_group(queue, side, wave, wary);
        /* Apart from the general case, so that the compiler knows that every lane has a ticket. */
        if (!WM_RARELY(gate & WQ_FLAGS)) {
            wq_share share = {1, wm_lane(), 0};
            unsigned live = wq_serve(&queue->gates, &queue->slots, side, waits, wave, gate,
                                     wm_wave_size(), share, 1, value);
            if (live == wm_wave_size())
                return WM_OK;
            result = share.offset < live ? WM_OK : waits ? WM_BUSY : wq_refusal(side);
        } else {
            result = wq_finish(queue, side, waits, wave, gate, value);
        }
        if (!waits)
            return result;
    }
    return wq_call_by(callers, queue, side, waits, result, value);
}

WM_DEVICE wm_result wq_try_enqueue(wq_queue *queue, uint64_t value)
{
    return wq_call(queue, WQ_ENQUEUE, false, &value);
}

WM_DEVICE wm_result wq_try_dequeue(wq_queue *queue, uint64_t *value)
{
    return wq_call(queue, WQ_DEQUEUE, false, value);
}

WM_DEVICE wm_result wq_enqueue(wq_queue *queue, uint64_t value)
{
    return wq_call(queue, WQ_ENQUEUE, true, &value);
}

WM_DEVICE wm_result wq_dequeue(wq_queue *queue, uint64_t *value)
{
    return wq_call(queue, WQ_DEQUEUE, true, value);
}

/* All threads of a block call together, on one queue, each with 0 to WQ_ITEMS values. A thread
 * learns how many of its values went in: the first ones, in order. */
WM_DEVICE unsigned wq_block_enqueue(wq_queue *queue, const uint64_t *values, unsigned count)
{
    return wq_block_call(&queue->gates, &queue->slots, WQ_ENQUEUE, (uint64_t *)values, count);
}

/* Likewise; each thread asks for 0 to WQ_ITEMS values, and gets what there is. */
WM_DEVICE unsigned wq_block_dequeue(wq_queue *queue, uint64_t *values, unsigned count)
{
    return wq_block_call(&queue->gates, &queue->slots, WQ_DEQUEUE, values, count);
}
