/* SFQ: the ticket-and-turn ring of Scogland and Feng (ICPE 2015).
 *
 * Progress: blocking. A ticket holder that stops holds up its slot.
 * Capacity: exactly WQ_CAPACITY values, any 64 bits, for any number of threads.
 * Full and empty are never reported. The waiting calls wait; the try calls answer WM_BUSY, as they
 * do after a lost race. Closing abandons tickets, so a closed queue cannot be reopened. */
#include "templates/queue/fifo/extents.h"
#include "templates/queue/parts/turn_slots.h"
#include "templates/queue/parts/turn_ring.h"

typedef struct {
    WM_APART uint64_t head;
    WM_APART uint64_t tail;
    WM_APART uint32_t closed;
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
        queue->head = queue->tail = setup.first_ticket;
    wq_ring_init(&queue->slots, setup);
}

WM_DEVICE void wq_inspect(wq_queue *queue, wm_queue_state *state)
{
    state->head = wm_load64(&queue->head, WM_RELAXED);
    state->tail = wm_load64(&queue->tail, WM_RELAXED);
}

WM_DEVICE void wq_close(wq_queue *queue)
{
    wm_store32(&queue->closed, 1, WM_RELAXED);
}

WM_DEVICE uint64_t *wq_counter(wq_queue *queue, wq_role role)
{
    return role == WQ_WRITER ? &queue->tail : &queue->head;
}

WM_DEVICE wm_result wq_blocking(wq_queue *queue, wq_role role, uint64_t *value)
{
    wm_wait wait = wm_wait_begin();
    /* A closed queue has no use for its tickets, so the add need not wait for the flag. */
    uint32_t closed = wm_load32(&queue->closed, WM_RELAXED);
    wm_mask group = wm_peers(queue);
    uint64_t ticket = wm_take_tickets(group, wq_counter(queue, role), WM_RELAXED);
    wm_result result = closed ? WM_CLOSED : WM_BUSY;
    for (;;) {
        if (result == WM_BUSY &&
            wq_ring_try_turn(&queue->slots, role, ticket, value, !wait.next_ns))
            result = WM_OK;
        if (!wm_any(group, result == WM_BUSY))
            break;
        if (result == WM_BUSY && wait.next_ns && wm_load32(&queue->closed, WM_RELAXED))
            result = WM_CLOSED;
        wm_wait_pause(&wait, WQ_BACKOFF_NS);
    }
    wm_wait_end(&wait);
    return result;
}

/* Lanes that call together race as one, for as many tickets as have their turn. */
WM_DEVICE wm_result wq_attempt(wq_queue *queue, wq_role role, uint64_t *value)
{
    uint64_t *counter = wq_counter(queue, role), first = wm_load64(counter, WM_RELAXED), found = 0;
    uint32_t closed = wm_load32(&queue->closed, WM_RELAXED);
    wm_mask group = wm_peers(queue);
    first = wm_broadcast64(group, first);
    uint64_t ticket = first + wm_rank(group);
    wm_mask late =
        wm_ballot(group, closed || !wq_ring_is_turn(&queue->slots, role, ticket, &found));
    unsigned ready = wm_count(late ? group & wm_first_lanes(wm_first(late)) : group);
    bool won = ready > 0 && wm_leads(group) &&
               wm_cas64(counter, first, first + ready, WM_RELAXED) == first;
    if (!wm_any(group, won) || wm_rank(group) >= ready)
        return closed ? WM_CLOSED : WM_BUSY;
    wq_ring_end_turn(&queue->slots, role, ticket, value);
    if (role == WQ_READER)
        *value = found;
    return WM_OK;
}

WM_DEVICE wm_result wq_enqueue(wq_queue *queue, uint64_t value)
{
    return wq_blocking(queue, WQ_WRITER, &value);
}

WM_DEVICE wm_result wq_dequeue(wq_queue *queue, uint64_t *value)
{
    return wq_blocking(queue, WQ_READER, value);
}

WM_DEVICE wm_result wq_try_enqueue(wq_queue *queue, uint64_t value)
{
    return wq_attempt(queue, WQ_WRITER, &value);
}

WM_DEVICE wm_result wq_try_dequeue(wq_queue *queue, uint64_t *value)
{
    return wq_attempt(queue, WQ_READER, value);
}

#if WQ_RUN_TIME
#define WQ_HAS_GAPS 0

WM_DEVICE wq_span wq_held_span(wq_queue *queue)
{
    uint64_t head = wm_load64(&queue->head, WM_RELAXED), tail = wm_load64(&queue->tail, WM_RELAXED);
    wq_span span = {head, wm_load32(&queue->closed, WM_RELAXED) ? 0 : tail - head};
    return span;
}

WM_DEVICE void *wq_held_at(wq_queue *queue, uint64_t ticket)
{
    return wq_value_at(&queue->slots, ticket % WQ_CAPACITY);
}
#endif
