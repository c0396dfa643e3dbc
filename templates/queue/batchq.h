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
#include "templates/queue/fifo/extents.h"
#include "templates/queue/parts/batchq_gates.h"
#include "templates/queue/parts/batchq_shares.h"
#include "templates/queue/parts/batchq_slots.h"
#include "templates/queue/parts/batchq_block.h"
#include "templates/queue/parts/batchq_caution.h"

typedef struct {
    wq_gates gates;
    wq_slots slots;
} wq_queue;

WM_HOST_DEVICE size_t wq_bytes(unsigned max_threads)
{
    (void)max_threads;
    return WQ_SIZE_OF(wq_queue, WQ_SLOTS_GROWTH);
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

/* For a call that a stop refuses. */
WM_DEVICE wm_result wq_refuse(wq_side side)
{
    wq_note_refusal(side, WQ_FOUND_STOP);
    return wq_refusal(side);
}

/* Whether a wary group is refused by a reading of the gates, which costs the other side no stop. */
WM_DEVICE bool wq_is_turned_away(wq_queue *queue, wq_side side, wm_mask group, uint32_t hint)
{
    wq_finding finding = WQ_FOUND_ROOM;
    if (wm_leads(group)) {
        wm_after_calls(); /* calls that have ended come before a refusal found by reading */
        finding = wq_read_gates(&queue->gates, side, wq_expects_stop(hint));
    }
    finding = (wq_finding)wm_shuffle32(group, finding, wm_first(group));
    if (finding == WQ_FOUND_ROOM)
        wq_note_room(side);
    else
        wq_note_refusal(side, finding);
    return finding != WQ_FOUND_ROOM;
}

/* One ticket for each lane of the group. Returns the gate as it was found. */
WM_DEVICE uint64_t wq_take_for_group(wq_queue *queue, wq_side side, wm_mask group)
{
    uint64_t gate = 0;
    if (wm_leads(group)) {
        wm_after_calls(); /* calls that have ended come before a refusal found in the gate */
        gate = wq_take(&queue->gates, side, wm_count(group));
    }
    return wm_shuffle64(group, gate, wm_first(group));
}

/* Finishes a call whose add found `gate`. WM_BUSY means that a waiting lane needs a new ticket. */
WM_DEVICE wm_result wq_finish(wq_queue *queue, wq_side side, bool waits, wm_mask group,
                              uint64_t gate, uint64_t *value)
{
    wq_share share = {1, wm_rank(group), 0};
    wq_claim claim = {gate, wm_count(group), wq_refusal(side)};
    if (gate & WQ_FLAGS) {
        if (!waits && wq_is_refusing(gate))
            return wq_refuse(side);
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
    return claim.refusal == WM_CLOSED ? WM_CLOSED : waits ? WM_BUSY : wq_refuse(side);
}

/* How far a call has come if it was not served at once. All its lanes agree on this. */
typedef enum { WQ_NO_TICKETS, WQ_TURNED_AWAY, WQ_HAS_ADDED } wq_stage;

typedef struct {
    wq_stage stage;
    uint64_t gate; /* as the add found it */
} wq_attempt;

/* The usual call, in straight code: the group names one queue, finds no flag, and its slots are ready. */
WM_DEVICE bool wq_call_at_once(wm_mask group, unsigned rank, wq_queue *queue, wq_side side,
                               bool waits, wq_attempt *attempt, uint64_t *value)
{
    uint32_t hint = waits ? 0 : wq_read_hint(side);
    wm_wave_sync(group); /* every lane's call has begun before a leader acts for it */
    /* If the lane's own is equal, this is still sure to be in a register, and not fetched again. */
    wq_queue *common = (wq_queue *)wm_shuffle64(group, (uintptr_t)queue, wm_first(group));
    if (WM_RARELY(wm_ballot(group, wq_is_wary(hint) || common != queue))) {
        if (wm_ballot(group, common != queue))
            return false;
        attempt->stage = WQ_TURNED_AWAY;
        if (wq_is_turned_away(common, side, group, hint))
            return false;
    }
    attempt->stage = WQ_HAS_ADDED;
    attempt->gate = wq_take_for_group(common, side, group);
    return !WM_RARELY(attempt->gate & WQ_FLAGS) &&
           wq_serve_at_once(&common->gates, &common->slots, side, group, attempt->gate, rank,
                            value);
}

/* Any other call: any lanes, naming any queues. The queues take turns, since side by side in lock-step,
 * one group could stand holding tickets while the other waits. */
WM_DEVICE wm_result wq_call_by(wm_mask callers, wq_queue *queue, wq_side side, bool waits,
                               wq_attempt attempt, uint64_t *value)
{
    if (attempt.stage == WQ_TURNED_AWAY)
        return wq_refusal(side);
    wm_result result = WM_BUSY;
    for (wm_mask left = callers; left; attempt.stage = WQ_NO_TICKETS) {
        wm_mask group = callers;
        bool mine = true;
        if (attempt.stage == WQ_NO_TICKETS) {
            uint64_t chosen = wm_shuffle64(callers, (uintptr_t)queue, wm_first(left));
            mine = result == WM_BUSY && chosen == (uintptr_t)queue;
            group = wm_ballot(callers, mine);
            if (mine)
                attempt.gate = wq_take_for_group(queue, side, group);
        }
        if (mine)
            result = wq_finish(queue, side, waits, group, attempt.gate, value);
        /* A vote is slow for part of a wave, and the usual try call needs none. */
        left = !waits && group == callers ? 0 : wm_ballot(callers, result == WM_BUSY);
    }
    return result;
}

WM_DEVICE wm_result wq_call(wq_queue *queue, wq_side side, bool waits, uint64_t *value)
{
    wm_mask callers = wm_active(), wave = wm_full_wave();
    wq_attempt attempt = {WQ_NO_TICKETS, 0};
    if (WM_RARELY(callers != wave)) {
        if (wq_call_at_once(callers, wm_rank(callers), queue, side, waits, &attempt, value))
            return WM_OK;
    } else { /* apart, since a constant group makes every vote and shuffle quicker */
        if (!WM_RARELY(!wq_call_at_once(wave, wm_lane(), queue, side, waits, &attempt, value)))
            return WM_OK;
        if (attempt.stage == WQ_TURNED_AWAY)
            return wq_refusal(side);
        if (!waits && attempt.stage == WQ_HAS_ADDED)
            return wq_finish(queue, side, waits, wave, attempt.gate, value);
    }
    return wq_call_by(callers, queue, side, waits, attempt, value);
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

#if WQ_RUN_TIME
#define WQ_HAS_GAPS 0
#define WQ_HAS_ROUNDS 1

/* wq_dequeue(), but it answers WM_BUSY rather than take a second ticket or serve a second queue. */
WM_DEVICE wm_result wq_dequeue_round(wq_queue *queue, uint64_t *value)
{
    wm_mask callers = wm_active();
    bool mine = wm_broadcast64(callers, (uintptr_t)queue) == (uintptr_t)queue;
    wm_mask group = wm_ballot(callers, mine);
    if (!mine)
        return WM_BUSY;
    wm_wave_sync(group); /* every lane's call has begun before the leader acts for it */
    return wq_finish(queue, WQ_DEQUEUE, true, group, wq_take_for_group(queue, WQ_DEQUEUE, group),
                     value);
}

/* A stopped gate counts refused calls too, but its cut does not. */
WM_DEVICE uint64_t wq_gate_at_rest(wq_gates *gates, wq_side side)
{
    uint64_t gate = wm_load64(wq_gate(gates, side), WM_RELAXED);
    return gate & WQ_STOPPED ? wm_load64(&gates->cut[side], WM_RELAXED) : wq_ticket_of(gate);
}

WM_DEVICE wq_span wq_held_span(wq_queue *queue)
{
    uint64_t head = wq_gate_at_rest(&queue->gates, WQ_DEQUEUE);
    uint64_t tail = wq_gate_at_rest(&queue->gates, WQ_ENQUEUE);
    wq_span span = {head / WQ_STEP, wq_count_before(head, WQ_CAPACITY, tail)};
    return span;
}

WM_DEVICE void *wq_held_at(wq_queue *queue, uint64_t ticket)
{
    return wq_value_at(&queue->slots, ticket % WQ_CAPACITY);
}
#endif
