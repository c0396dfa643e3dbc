/* WFQ-YMC: the wait-free queue of Yang and Mellor-Crummey (PPoPP 2016), with one ticket atomic a
 * wave, on a pool of segments that are reclaimed behind the threads' hazards.
 *
 * Progress: wait-free among waves, while the pool lasts. A thread that stops in mid-call keeps
 * segments from being reclaimed. Blocks need not be resident together.
 * Capacity: never FULL. With three quarters of the window in use, at least 3 * WQ_CAPACITY cells,
 * enqueues answer WM_EXHAUSTED and change nothing. If calls in flight then use up the last quarter
 * too, the queue is overrun, and every later call answers so.
 * Values: any but the two highest, which are refused as WM_RESERVED. EMPTY is exact. */
#include "templates/queue/fifo/extents.h"
#include "templates/queue/parts/ymc_pool.h"
#include "templates/queue/parts/ymc_help.h"

#define WQ_UNBOUNDED 1
#define WQ_LAST_VALUE (UINT64_MAX - WQ_FIRST_PAYLOAD)
/* How often a dequeue looks again for an enqueue that has its ticket but has not yet arrived. */
#define WQ_LINGER (WQ_PATIENCE > 8 ? 8 : WQ_PATIENCE - 1)

WM_DEVICE void wq_init(wq_queue *queue, wm_queue_setup setup)
{
    wq_pool pool = {queue, wq_window(setup.max_threads), setup.first_ticket, setup.max_threads};
    if (setup.worker == 0) {
        queue->head = queue->tail = setup.first_ticket + 1;
        queue->oldest = pool.oldest;
        queue->window = pool.window;
        queue->threads = pool.threads;
    }
    for (unsigned thread = setup.worker; thread < pool.threads; thread += setup.workers) {
        wq_record_of(pool, thread)->enqueue_peer = wq_next_thread(pool, thread);
        *wq_dequeue_peer(pool, thread) = wq_next_thread(pool, thread);
    }
}

WM_DEVICE void wq_inspect(wq_queue *queue, wm_queue_state *state)
{
    wq_pool pool = wq_pool_of(queue);
    uint64_t slow = 0;
    for (unsigned thread = 0; thread < pool.threads; thread++)
        slow += wq_record_of(pool, thread)->slow_operations;
    state->head = wm_load64(&queue->head, WM_RELAXED);
    state->tail = wm_load64(&queue->tail, WM_RELAXED);
    state->slow_operations = slow;
    state->overrun = wm_load32(&queue->overrun, WM_RELAXED);
}

/* Roughly how many values the queue holds; failed tickets count too. */
WM_DEVICE uint64_t wq_length(wq_queue *queue)
{
    uint64_t tail = wm_load64(&queue->tail, WM_RELAXED), head = wm_load64(&queue->head, WM_RELAXED);
    return tail > head ? tail - head : 0;
}

/* Only reads, so that dequeues of an empty queue use up no cells. Once Head has reached Tail, each
 * value belongs to a dequeue that has begun. */
WM_DEVICE bool wq_is_empty(wq_queue *queue)
{
    /* Acquires what the dequeues below Head released with their hazards. So Tail is no older than
     * the enqueues that they came after. */
    uint64_t head = wm_load64(&queue->head, WM_ACQUIRE);
    return wm_load64(&queue->tail, WM_RELAXED) <= head;
}

WM_DEVICE uint64_t wq_tickets(wm_mask group, uint64_t *counter)
{
    uint64_t ticket = wm_take_tickets(group, counter, WM_RELAXED);
    wm_wave_sync(group); /* the leader's add comes before the group's later accesses */
    wm_after_update();   /* and before their reading of the other counter */
    return ticket;
}

WM_DEVICE wm_result wq_put(wq_pool pool, wm_mask group, uint64_t payload)
{
    uint64_t cell = 0;
    WM_NO_UNROLL
    for (unsigned tried = 0; tried < WQ_PATIENCE; tried++) {
        cell = wq_tickets(group, &pool.queue->tail);
        wm_result result = WM_EXHAUSTED;
        if (wq_reach_ticket(pool, cell)) {
            uint64_t found = wm_cas64(wq_value(pool, cell), WQ_BLANK, payload, WM_RELAXED);
            result = found == WQ_BLANK ? WM_OK : WM_BUSY;
        }
        group = wm_ballot(group, result == WM_BUSY);
        if (result != WM_BUSY)
            return result;
        if (wm_leads(group))
            wq_catch_up(pool.queue, cell);
    }
    return wq_slow_enqueue(pool, payload, cell);
}

/* Tries to take the cell of the caller's ticket. Answers WM_BUSY if another must be tried. */
WM_DEVICE wm_result wq_take_at(wq_pool pool, uint64_t cell, uint64_t *word)
{
    if (!wq_reach_ticket(pool, cell))
        return WM_EXHAUSTED;
    /* Each read of the value word acquires the producer's earlier writes. */
    *word = wm_load64(wq_value(pool, cell), WM_ACQUIRE);
    bool drained = *word < WQ_FIRST_PAYLOAD && wm_load64(&pool.queue->tail, WM_RELAXED) <= cell;
    for (int left = WQ_LINGER; left > 0 && *word == WQ_BLANK && !drained; left--) {
        wm_pause(WQ_BACKOFF_NS);
        *word = wm_load64(wq_value(pool, cell), WM_ACQUIRE);
    }
    if (*word < WQ_FIRST_PAYLOAD)
        *word = wq_resolve(pool, cell);
    wq_blank_ahead(pool, cell);
    if (*word < WQ_FIRST_PAYLOAD)
        return *word == WQ_BLANK || drained ? WM_EMPTY : WM_BUSY;
    return wm_cas32(wq_taker(pool, cell), WQ_BLANK, WQ_TICKET_HOLDER, WM_RELAXED) ? WM_BUSY : WM_OK;
}

WM_DEVICE wm_result wq_take(wq_pool pool, wm_mask group, uint64_t *word)
{
    uint64_t cell = 0;
    WM_NO_UNROLL
    for (unsigned tried = 0; tried < WQ_PATIENCE; tried++) {
        cell = wq_tickets(group, &pool.queue->head);
        wm_result result = wq_take_at(pool, cell, word);
        if (result == WM_BUSY && tried + 1 < WQ_PATIENCE && wq_is_empty(pool.queue))
            result = WM_EMPTY;
        group = wm_ballot(group, result == WM_BUSY);
        if (result != WM_BUSY)
            return result;
    }
    *word = wq_slow_dequeue(pool, cell);
    return *word == WQ_BLANK ? WM_EMPTY : *word == WQ_SEALED ? WM_EXHAUSTED : WM_OK;
}

/* WM_BUSY if the caller may go on. */
WM_DEVICE wm_result wq_admission(wq_pool pool)
{
    bool overrun = wm_load32(&pool.queue->overrun, WM_RELAXED);
    return wm_flat_thread() >= pool.threads ? WM_NO_RECORD : overrun ? WM_EXHAUSTED : WM_BUSY;
}

WM_DEVICE wm_result wq_try_enqueue(wq_queue *queue, uint64_t value)
{
    if (value > WQ_LAST_VALUE)
        return WM_RESERVED;
    wm_mask group = wm_peers(queue);
    wq_pool pool = wq_pool_of(queue);
    uint64_t tail = wm_load64(&queue->tail, WM_RELAXED);
    wm_result result = wq_admission(pool);
    bool short_of_cells = (int64_t)(tail - pool.oldest) >= (int64_t)(pool.window / 4 * 3);
    if (result == WM_BUSY && short_of_cells)
        result = WM_EXHAUSTED;
    wm_mask entering = wm_ballot(group, result == WM_BUSY);
    if (result == WM_BUSY) {
        wq_publish_hazard(pool, entering, tail);
        result = wq_put(pool, entering, value + WQ_FIRST_PAYLOAD);
        wm_after_update(); /* the cell is written before the hazard is cleared */
        wm_store64(wq_hazard(pool, wm_flat_thread()), 0, WM_RELAXED);
    }
    if (wm_any(group,
               short_of_cells && wq_is_cleaning_due(pool, wm_load64(&queue->head, WM_RELAXED))))
        wq_clean(pool, group);
    return result;
}

WM_DEVICE wm_result wq_try_dequeue(wq_queue *queue, uint64_t *value)
{
    unsigned self = wm_flat_thread();
    wm_mask group = wm_peers(queue);
    wq_pool pool = wq_pool_of(queue);
    uint64_t head = wm_load64(&queue->head, WM_RELAXED), tail = wm_load64(&queue->tail, WM_RELAXED);
    wm_result result = wq_admission(pool);
    if (result == WM_BUSY && tail <= head && wq_is_empty(queue))
        result = WM_EMPTY;
    wm_mask entering = wm_ballot(group, result == WM_BUSY);
    if (result == WM_BUSY) {
        uint64_t word = 0;
        unsigned peer = wm_load32(wq_dequeue_peer(pool, self), WM_RELAXED);
        wq_publish_hazard(pool, entering, head);
        bool peer_asks = wm_load64(wq_ask_state(pool, peer), WM_RELAXED) & 1;
        result = wq_take(pool, entering, &word);
        if (result == WM_OK) {
            *value = word - WQ_FIRST_PAYLOAD;
            if (peer_asks)
                wq_serve_peer(pool, peer);
            wm_store32(wq_dequeue_peer(pool, self), wq_next_thread(pool, peer), WM_RELAXED);
        }
        /* Releases this call's cell accesses, and its blanking, to the cleaner. */
        wm_store64(wq_hazard(pool, self), 0, WM_RELEASE);
    }
    if (wm_any(group, wq_is_cleaning_due(pool, head)))
        wq_clean(pool, group);
    return result;
}

#if WQ_RUN_TIME
#define WQ_HAS_GAPS 1
#define WQ_HELD_BIAS WQ_FIRST_PAYLOAD

WM_DEVICE wq_span wq_held_span(wq_queue *queue)
{
    bool overrun = wm_load32(&queue->overrun, WM_RELAXED);
    wq_span span = {wm_load64(&queue->head, WM_RELAXED), overrun ? 0 : wq_length(queue)};
    return span;
}

WM_DEVICE uint64_t *wq_held_at(wq_queue *queue, uint64_t ticket)
{
    wq_pool pool = wq_pool_of(queue);
    bool holds = wm_load64(wq_value(pool, ticket), WM_RELAXED) >= WQ_FIRST_PAYLOAD &&
                 wm_load32(wq_taker(pool, ticket), WM_RELAXED) == WQ_BLANK;
    return holds ? wq_value(pool, ticket) : NULL;
}
#endif
