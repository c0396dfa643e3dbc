/* SFQ: the ticket-and-turn ring of Scogland and Feng (ICPE 2015).
 *
 * Progress: blocking. A ticket holder that stops holds up its slot.
 * Capacity: exactly WQ_CAPACITY values, any 64 bits, for any number of threads.
 * Full and empty are never reported. The waiting calls wait; the try calls answer WM_BUSY, as they
 * do after a lost race. Closing abandons tickets, so a closed queue cannot be reopened. */

/* wavemill:
 * label = "SFQ"
 * apis = { "try", "wait" }
 * parts = { "templates/queue/parts/turn_ring.h" }
 * defaults.backoff = 64
 * defaults.api = function(point)
 *   local paired = point.mode == "balanced" or point.mode == "jitter" or point.mode == "alternate"
 *   return paired and "wait" or "try"
 * end
 */

typedef struct {
    wq_ring ring;
    WM_APART uint32_t closed;
} wq_queue;

WM_HOST_DEVICE size_t wq_bytes(unsigned max_threads)
{
    (void)max_threads;
    return sizeof(wq_queue);
}

WM_DEVICE void wq_init(wq_queue *queue, wm_queue_setup setup)
{
    wq_ring_init(&queue->ring, setup);
}

WM_DEVICE void wq_inspect(wq_queue *queue, wm_queue_state *state)
{
    state->head = wm_load64(&queue->ring.head, WM_RELAXED);
    state->tail = wm_load64(&queue->ring.tail, WM_RELAXED);
}

WM_DEVICE void wq_close(wq_queue *queue)
{
    wm_store32(&queue->closed, 1, WM_RELAXED);
}

WM_DEVICE wm_result wq_blocking(wq_queue *queue, wq_role role, uint64_t *value)
{
    if (wm_load32(&queue->closed, WM_RELAXED))
        return WM_CLOSED;
    wm_mask group = wm_peers(queue);
    uint64_t ticket = wm_take_tickets(group, wq_ring_counter(&queue->ring, role), WM_RELAXED);
    return wq_ring_await(&queue->ring, role, group, ticket, value, &queue->closed);
}

WM_DEVICE wm_result wq_attempt(wq_queue *queue, wq_role role, uint64_t *value)
{
    uint64_t *counter = wq_ring_counter(&queue->ring, role);
    uint64_t ticket = wm_load64(counter, WM_RELAXED);
    if (wm_load32(&queue->closed, WM_RELAXED))
        return WM_CLOSED;
    if (!wq_ring_is_turn(&queue->ring, role, ticket) ||
        wm_cas64(counter, ticket, ticket + 1, WM_RELAXED) != ticket)
        return WM_BUSY;
    wq_ring_use_turn(&queue->ring, role, ticket, value);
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
