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

#ifndef WQ_CAUTION
#define WQ_CAUTION 32
#endif

/* How many more of the block's try calls on this side are wary, if from 1 to WQ_CAUTION. It is only a
 * hint: it starts as junk, is raced on, and is shared by all queues. */
WM_DEVICE volatile unsigned *wq_wary_calls(wq_side side)
{
    WM_SHARED(unsigned, calls, 2);
    return &calls[side];
}

WM_DEVICE bool wq_is_wary(wq_side side, bool waits)
{
    unsigned calls = waits ? 0 : *wq_wary_calls(side);
    return calls != 0 && calls <= WQ_CAUTION;
}

WM_DEVICE wm_result wq_refuse(wq_side side)
{
    *wq_wary_calls(side) = WQ_CAUTION;
    return wq_refusal(side);
}

/* One ticket for each lane of the group. Returns the gate as it was found. A wary call reads the gates
 * first, since a refusal found that way costs the other side no stop. */
WM_DEVICE uint64_t wq_take_for_group(wq_queue *queue, wq_side side, wm_mask group, bool wary)
{
    uint64_t gate = WQ_STOPPED | WQ_REFUSING;
    wm_wave_sync(group); /* every lane's call has begun before the leader acts for it */
    if (wm_leads(group)) {
        wm_after_update(); /* calls that have ended come before a refusal found in the gate */
        if (!WM_RARELY(wary) || !wq_sees_refusal(&queue->gates, side)) {
            gate = wq_take(&queue->gates, side, wm_count(group));
            if (WM_RARELY(wary))
                *wq_wary_calls(side) = *wq_wary_calls(side) - 1;
        }
    }
    return wm_broadcast64(group, gate);
}

/* Finishes a call whose add found `gate`. WM_BUSY means that a waiting lane needs a new ticket. */
WM_DEVICE wm_result wq_finish(wq_queue *queue, wq_side side, bool waits, wm_mask group,
                              uint64_t gate, uint64_t *value)
{
    wq_share share = {1, wm_rank(group), 0};
    wq_claim claim = {gate, wm_count(group), wq_refusal(side)};
    if (gate & WQ_FLAGS) {
        if (!waits && (gate & WQ_FLAGS) == (WQ_STOPPED | WQ_REFUSING))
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

/* Any lanes, naming any queues, until those of `left` have a result other than WM_BUSY. The queues take
 * turns: side by side in lock-step, one group could stand holding tickets while the other waits. */
WM_DEVICE wm_result wq_call_by(wm_mask callers, wm_mask left, wq_queue *queue, wq_side side,
                               bool waits, wm_result result, uint64_t *value)
{
    while (left) {
        bool wary = wq_is_wary(side, waits);
        uint64_t chosen = wm_shuffle64(callers, (uintptr_t)queue, wm_first(left));
        bool mine = result == WM_BUSY && chosen == (uintptr_t)queue;
        wm_mask group = wm_ballot(callers, mine);
        if (mine)
            result = wq_finish(queue, side, waits, group,
                               wq_take_for_group(queue, side, group, wary), value);
        /* A vote is slow for part of a wave, and the usual try call needs none. */
        left = !waits && group == callers ? 0 : wm_ballot(callers, result == WM_BUSY);
    }
    return result;
}

WM_DEVICE wm_result wq_call(wq_queue *queue, wq_side side, bool waits, uint64_t *value)
{
    wm_result result = WM_BUSY;
    wm_mask callers = wm_active(), left = callers, wave = wm_full_wave();
    bool wary = wq_is_wary(side, waits);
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
            result = share.offset < live ? WM_OK : waits ? WM_BUSY : wq_refuse(side);
        } else {
            result = wq_finish(queue, side, waits, wave, gate, value);
        }
        if (!waits)
            return result;
        left = wm_ballot(wave, result == WM_BUSY);
    }
    return wq_call_by(callers, left, queue, side, waits, result, value);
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
    return wq_finish(queue, WQ_DEQUEUE, true, group,
                     wq_take_for_group(queue, WQ_DEQUEUE, group, false), value);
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
