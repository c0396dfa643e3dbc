/* The slow paths of WFQ-YMC, and the help that completes them. Accesses to requests are
 * sequentially consistent, the model in which the algorithm is argued. */
#ifndef WQ_YMC_HELP_H
#define WQ_YMC_HELP_H

#include "templates/abi/results.h"
#include "templates/queue/parts/ymc_pool.h"

/* A value word is blank, sealed against enqueuers without a request, or a value plus two. */
#define WQ_BLANK 0u
#define WQ_SEALED 1u
#define WQ_FIRST_PAYLOAD 2u
/* A binding is blank, closed, or a request: the cell's distance from its id, and its thread. */
#define WQ_CLOSED UINT64_MAX
/* A taker is blank, the holder of the cell's ticket, or a requesting thread's number plus one. */
#define WQ_TICKET_HOLDER UINT32_MAX

/* A request's state is pending, or else settled at a cell. */
WM_DEVICE uint64_t wq_pending(uint64_t cell)
{
    return cell << 1 | 1;
}

WM_DEVICE uint64_t wq_settled(uint64_t cell)
{
    return cell << 1;
}

/* The id is part of the binding, so that a later request cannot revive an abandoned cell. */
WM_DEVICE uint64_t wq_bound_to(unsigned thread, uint64_t id, uint64_t cell)
{
    return (cell - id) << 32 | (thread + 1);
}

/* Takes Tail past the cells that dequeues of an empty queue have sealed. */
WM_DEVICE void wq_catch_up(wq_queue *queue, uint64_t failed)
{
    uint64_t head = wm_load64(&queue->head, WM_RELAXED);
    if (head > failed + 1)
        wm_max64(&queue->tail, head, WM_RELAXED);
}

WM_DEVICE_COLD wm_result wq_slow_enqueue(wq_pool pool, uint64_t payload, uint64_t id)
{
    unsigned self = wm_flat_thread();
    wq_record *own = wq_record_of(pool, self);
    uint64_t state;
    own->slow_operations++;
    wm_store64(&own->offer_value, payload, WM_SEQ_CST);
    wm_store64(&own->offer_state, wq_pending(id), WM_SEQ_CST);
    while ((state = wm_load64(&own->offer_state, WM_SEQ_CST)) == wq_pending(id)) {
        uint64_t cell = wm_add64(&pool.queue->tail, 1, WM_SEQ_CST);
        if (!wq_reach(pool, cell)) {
            /* Withdraws the request, so that no helper delivers a value that was refused. */
            state = wm_cas64(&own->offer_state, wq_pending(id), wq_settled(0), WM_SEQ_CST);
            if (state == wq_pending(id))
                return WM_EXHAUSTED;
            break;
        }
        uint64_t binding = wq_bound_to(self, id, cell);
        if (wm_cas64(wq_binding(pool, cell), WQ_BLANK, binding, WM_SEQ_CST) == WQ_BLANK &&
            wm_load64(wq_value(pool, cell), WM_SEQ_CST) == WQ_BLANK)
            wm_cas64(&own->offer_state, wq_pending(id), wq_settled(cell), WM_SEQ_CST);
        else
            wq_catch_up(pool.queue, cell);
    }
    wm_max64(&pool.queue->tail, (state >> 1) + 1, WM_SEQ_CST);
    wm_store64(wq_value(pool, state >> 1), payload, WM_SEQ_CST);
    wm_fence(WM_RELEASE); /* the cell is written before the hazard is cleared */
    return WM_OK;
}

/* Offers a sealed cell to the caller's enqueue peer, or else closes it. Returns its binding. */
WM_DEVICE uint64_t wq_bind(wq_pool pool, uint64_t cell)
{
    wq_record *own = wq_record_of(pool, wm_flat_thread());
    unsigned peer = own->enqueue_peer;
    uint64_t state = wm_load64(&wq_record_of(pool, peer)->offer_state, WM_RELAXED);
    if (own->peer_state && own->peer_state != state) {
        peer = wq_next_thread(pool, peer);
        state = wm_load64(&wq_record_of(pool, peer)->offer_state, WM_RELAXED);
    }
    bool offers = state & 1 && state >> 1 <= cell;
    uint64_t binding = offers ? wq_bound_to(peer, state >> 1, cell) : WQ_CLOSED;
    if (offers)
        wm_fence(WM_SEQ_CST); /* whoever reads this binding finds the request posted */
    /* Acquires the request of a binding that is there already. */
    uint64_t found = wm_cas64(wq_binding(pool, cell), WQ_BLANK, binding, WM_ACQUIRE);
    bool beaten = offers && found != WQ_BLANK && found != binding;
    own->peer_state = beaten ? state : 0;
    own->enqueue_peer = beaten ? peer : wq_next_thread(pool, peer);
    return found == WQ_BLANK ? binding : found;
}

/* Decides a cell for good. Returns its payload; or WQ_BLANK if it has none and the queue is empty;
 * or WQ_SEALED if it has none and later cells may. */
WM_DEVICE_COLD uint64_t wq_resolve(wq_pool pool, uint64_t cell)
{
    /* Each read of the value word acquires the producer's earlier writes. */
    uint64_t word = wm_cas64(wq_value(pool, cell), WQ_BLANK, WQ_SEALED, WM_ACQUIRE);
    if (word >= WQ_FIRST_PAYLOAD)
        return word;
    /* Sealing needs no order with binding: an enqueuer that binds first is found by the CAS there. */
    uint64_t binding = wq_bind(pool, cell);
    if (binding != WQ_CLOSED) {
        wq_record *owner = wq_record_of(pool, (uint32_t)binding - 1);
        uint64_t pending = wq_pending(cell - (binding >> 32));
        uint64_t state = wm_cas64(&owner->offer_state, pending, wq_settled(cell), WM_SEQ_CST);
        if (state == pending || state == wq_settled(cell)) {
            /* If this is the payload of the owner's next request, the owner has filled the cell. */
            uint64_t payload = wm_load64(&owner->offer_value, WM_SEQ_CST);
            wm_max64(&pool.queue->tail, cell + 1, WM_SEQ_CST);
            wm_cas64(wq_value(pool, cell), WQ_SEALED, payload, WM_SEQ_CST);
        }
        word = wm_load64(wq_value(pool, cell), WM_SEQ_CST);
        if (word >= WQ_FIRST_PAYLOAD)
            return word;
    }
    return wm_load64(&pool.queue->tail, WM_RELAXED) <= cell ? WQ_BLANK : WQ_SEALED;
}

/* Announces a cell after `announced` that could settle a dequeue request, unless someone else does.
 * Cells below Head are passed over: each has a dequeue of its own, and they can be millions. */
WM_DEVICE bool wq_announce_next(wq_pool pool, uint64_t *state, uint64_t announced)
{
    for (uint64_t cell = announced + 1; wm_load64(state, WM_SEQ_CST) == wq_pending(announced);
         cell++) {
        uint64_t head = wm_load64(&pool.queue->head, WM_SEQ_CST);
        cell = cell < head ? head : cell;
        if (!wq_reach(pool, cell))
            return false;
        uint64_t word = wq_resolve(pool, cell);
        if (word == WQ_BLANK || (word != WQ_SEALED && !wm_load32(wq_taker(pool, cell), WM_SEQ_CST)))
            wm_cas64(state, wq_pending(announced), wq_pending(cell), WM_SEQ_CST);
    }
    return true;
}

/* Completes the owner's dequeue request `id`. Returns false if the queue is overrun. */
WM_DEVICE_COLD bool wq_serve(wq_pool pool, unsigned owner, uint64_t id)
{
    uint64_t *state = wq_ask_state(pool, owner);
    for (;;) {
        uint64_t seen = wm_load64(state, WM_SEQ_CST), cell = seen >> 1;
        if (!(seen & 1) || wm_load64(&wq_record_of(pool, owner)->ask_id, WM_SEQ_CST) != id)
            return true;
        if (cell != id) {
            /* The cell was in the window when it was announced, and the hazard keeps it there. */
            uint32_t taker = wm_load64(wq_value(pool, cell), WM_SEQ_CST) == WQ_SEALED
                                 ? WQ_BLANK
                                 : wm_cas32(wq_taker(pool, cell), WQ_BLANK, owner + 1, WM_SEQ_CST);
            if (taker == WQ_BLANK || taker == owner + 1) {
                wm_cas64(state, seen, wq_settled(cell), WM_SEQ_CST);
                return true;
            }
        }
        if (!wq_announce_next(pool, state, cell))
            return false;
    }
}

/* Call this with the caller's own cells done with: its hazard becomes the peer's. */
WM_DEVICE_COLD void wq_serve_peer(wq_pool pool, unsigned peer)
{
    uint64_t state = wm_load64(wq_ask_state(pool, peer), WM_SEQ_CST);
    uint64_t id = wm_load64(&wq_record_of(pool, peer)->ask_id, WM_SEQ_CST);
    if (!(state & 1) || state >> 1 < id)
        return;
    /* The hazard counts only if the request is then still pending, which wq_serve() checks first. */
    wm_store64(wq_hazard(pool, wm_flat_thread()), id, WM_SEQ_CST);
    wm_add32(&pool.queue->serving, 1, WM_SEQ_CST);
    wq_serve(pool, peer, id);
    wm_add32(&pool.queue->serving, UINT32_MAX, WM_SEQ_CST);
}

/* Returns a payload, WQ_BLANK if the queue is empty, or WQ_SEALED if it is overrun. */
WM_DEVICE_COLD uint64_t wq_slow_dequeue(wq_pool pool, uint64_t id)
{
    unsigned self = wm_flat_thread();
    wq_record_of(pool, self)->slow_operations++;
    wm_store64(&wq_record_of(pool, self)->ask_id, id, WM_SEQ_CST);
    wm_store64(wq_ask_state(pool, self), wq_pending(id), WM_SEQ_CST);
    if (!wq_serve(pool, self, id))
        return WQ_SEALED;
    uint64_t cell = wm_load64(wq_ask_state(pool, self), WM_SEQ_CST) >> 1;
    for (uint64_t passed = wm_max64(&pool.queue->head, cell + 1, WM_SEQ_CST); passed <= cell;
         passed++)
        wq_blank_ahead(pool, passed);
    uint64_t word = wm_load64(wq_value(pool, cell), WM_SEQ_CST);
    return word == WQ_SEALED ? WQ_BLANK : word;
}

#endif
