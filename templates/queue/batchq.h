/* BatchQ: a bounded, linearizable FIFO with one ticket atomic a wave, or a block.
 *
 * Progress: blocking. A thread that stops in mid-call holds up others, but a try or block call
 * needs only calls that have begun, so blocks need not be resident together.
 * Capacity: exactly WQ_CAPACITY values, any 64 bits, for any number of threads.
 * EMPTY is exact. FULL means that stored values and calls in flight have reached the capacity.
 * The three interfaces may be mixed freely. Lanes that make a call together return together.
 * After wq_close(), enqueues answer WM_CLOSED; dequeues deliver what is left, and then do too. */

/* wavemill:
 * label = "BatchQ"
 * apis = { "try", "wait", "block" }
 * drains_after_close = true
 * parts = function(point)
 *   return { "templates/queue/parts/batchq_gates.h",
 *            "templates/queue/parts/batchq_" .. point.layout .. ".h" }
 * end
 * defaults.backoff = 0
 * defaults.patience = 3
 * local function has_pair(target)
 *   local arch = (target.arch or ""):match("^sm_(%d+)")
 *   local major, minor = (target.toolchain and target.toolchain.version or ""):match("^nvcc (%d+).(%d+)")
 *   local too_old = arch and arch + 0 < 70 or major and major * 100 + minor < 1203
 *   return target.platform ~= "amd" and not too_old
 * end
 * defaults.layout = function(point, target)
 *   return has_pair(target) and (point.items_per_lane or 1) == 1 and "wide" or "compact"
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
    state->slow_operations = wm_load64(&queue->gates.stopped_calls, WM_RELAXED);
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

/* One ticket for each lane of the group. WM_BUSY means that a waiting lane needs a new one. */
WM_DEVICE wm_result wq_group_call(wq_queue *queue, wq_side side, bool waits, wm_mask group,
                                  uint64_t *value)
{
    wq_share share = {1, wm_rank(group), 0};
    wq_claim claim = {0, wm_count(group), wq_refusal(side)};
    if (wm_leads(group))
        claim.first =
            wm_add64(wq_gate(&queue->gates, side), (uint64_t)claim.count * WQ_STEP, WM_RELAXED);
    wq_prepare(side);
    claim.first = wm_broadcast64(group, claim.first);
    if (claim.first & WQ_FLAGS) {
        if (!waits && (claim.first & WQ_FLAGS) == (WQ_STOPPED | WQ_REFUSING))
            return claim.refusal;
        if (wm_leads(group))
            claim = wq_claim_at_flag(&queue->gates, side, claim.count, waits, claim.first);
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

/* Lanes that name different queues take turns. Side by side in lock-step, one group could stand
 * holding tickets while the other waits. */
WM_DEVICE wm_result wq_call(wq_queue *queue, wq_side side, bool waits, uint64_t *value)
{
    wm_result result = WM_BUSY;
    wm_mask callers = wm_active(), left = callers;
    if (callers == wm_full_wave() && wm_agree(wm_full_wave(), queue)) {
        result = wq_group_call(queue, side, waits, wm_full_wave(), value);
        left = waits ? wm_ballot(wm_full_wave(), result == WM_BUSY) : 0;
    }
    while (left) {
        uint64_t chosen = wm_shuffle64(callers, (uintptr_t)queue, wm_first(left));
        bool mine = result == WM_BUSY && chosen == (uintptr_t)queue;
        wm_mask group = wm_ballot(callers, mine);
        if (mine)
            result = wq_group_call(queue, side, waits, group, value);
        left = wm_ballot(callers, result == WM_BUSY);
    }
    return result;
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

/* Lays a wave's values out on its tickets, and counts them. Lanes that all have as many take turns,
 * so that their accesses coalesce; otherwise each lane's values lie together. */
WM_DEVICE wq_share wq_share_out(wm_mask wave, unsigned count, unsigned *total)
{
    wq_share share = {count, wm_lane(), wm_count(wave)};
    *total = count * wm_count(wave);
    if (!wm_any(wave, count != WQ_ITEMS))
        return share;
    share.offset = *total = 0;
    share.stride = 1;
    WM_UNROLL
    for (unsigned bit = 1; bit <= WQ_ITEMS; bit *= 2) {
        wm_mask holders = wm_ballot(wave, count & bit);
        share.offset += bit * wm_rank(holders);
        *total += bit * wm_count(holders);
    }
    return share;
}

enum { WQ_MAX_WAVES = 1024 / WM_MIN_WAVE };

/* One thread takes the tickets of all waves, and says where each wave's tickets start. */
WM_DEVICE wq_claim wq_claim_for_block(wq_queue *queue, wq_side side, const unsigned *totals,
                                      unsigned *starts)
{
    wq_claim claim = {0, 0, WM_OK};
    for (unsigned wave = 0; wave * wm_wave_size() < wm_flat_block_size(); wave++) {
        starts[wave] = claim.count;
        claim.count += totals[wave];
    }
    if (claim.count > 0)
        claim.first =
            wm_add64(wq_gate(&queue->gates, side), (uint64_t)claim.count * WQ_STEP, WM_RELAXED);
    if (claim.first & WQ_FLAGS)
        claim = wq_claim_at_flag(&queue->gates, side, claim.count, false, claim.first);
    return claim;
}

WM_DEVICE unsigned wq_block_call_by(wq_queue *queue, wq_side side, wm_mask wave, uint64_t *values,
                                    unsigned count)
{
    WM_SHARED(unsigned, totals, WQ_MAX_WAVES);
    WM_SHARED(unsigned, starts, WQ_MAX_WAVES);
    WM_SHARED(wq_claim, claim, 1);
    unsigned wave_number = wm_flat_thread_in_block() / wm_wave_size(), total;
    wq_share share = wq_share_out(wave, count < WQ_ITEMS ? count : WQ_ITEMS, &total);
    if (wm_lane() == 0)
        totals[wave_number] = total;
    wm_barrier(); /* the totals come before their sum, and the last call's reads before new starts */
    if (wm_flat_thread_in_block() == 0)
        *claim = wq_claim_for_block(queue, side, totals, starts);
    wq_prepare(side);
    wm_barrier(); /* the claim and the starts come before the waves' reading of them */

    unsigned start = starts[wave_number], granted = claim->count > start ? claim->count - start : 0;
    unsigned live = wq_serve(&queue->gates, &queue->slots, side, false, wave,
                             claim->first + (uint64_t)start * WQ_STEP,
                             granted < total ? granted : total, share, WQ_ITEMS, values);
    if (live == total)
        return share.count;
    unsigned moved = 0;
    WM_UNROLL
    for (unsigned i = 0; i < WQ_ITEMS; i++)
        moved += i < share.count && wq_place(share, i) < live;
    return moved;
}

WM_DEVICE unsigned wq_block_call(wq_queue *queue, wq_side side, uint64_t *values, unsigned count)
{
    if (wm_flat_block_size() % wm_wave_size() == 0)
        return wq_block_call_by(queue, side, wm_full_wave(), values, count);
    return wq_block_call_by(queue, side, wm_whole_wave(wm_flat_block_size()), values, count);
}

/* All threads of a block call together, on one queue, each with 0 to WQ_ITEMS values. A thread
 * learns how many of its values went in: the first ones, in order. */
WM_DEVICE unsigned wq_block_enqueue(wq_queue *queue, const uint64_t *values, unsigned count)
{
    return wq_block_call(queue, WQ_ENQUEUE, (uint64_t *)values, count);
}

/* Likewise; each thread asks for 0 to WQ_ITEMS values, and gets what there is. */
WM_DEVICE unsigned wq_block_dequeue(wq_queue *queue, uint64_t *values, unsigned count)
{
    return wq_block_call(queue, WQ_DEQUEUE, values, count);
}
