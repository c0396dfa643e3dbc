/* G-LFQ: Nikolaev's scalable circular queue (DISC 2019), with the wave-batched tickets of Shetty,
 * Scogland and Feng (arXiv 2606.01693). Indices of payloads circulate between two rings.
 *
 * Progress: lock-free among waves. Blocks need not be resident together.
 * Capacity: WQ_CAPACITY values, any 64 bits, for threads numbered below WQ_CAPACITY.
 * EMPTY is exact. FULL means that stored values and calls in flight have reached the capacity. */
#include "templates/queue/fifo/extents.h"
#include "templates/queue/parts/index_entry.h"
#include "templates/queue/parts/index_ring.h"

typedef struct {
    wq_ring free, used;
    WM_APART uint64_t payloads[WQ_EXTENT(WQ_CAPACITY)];
} wq_queue;

#define WQ_USED_RING(queue) WQ_PAST(&(queue)->used, WQ_RING_GROWTH)
#define WQ_PAYLOADS(queue) WQ_PAST((queue)->payloads, 2 * WQ_RING_GROWTH)

WM_HOST_DEVICE size_t wq_bytes(unsigned max_threads)
{
    (void)max_threads;
    return WQ_SIZE_OF(wq_queue, 2 * WQ_RING_GROWTH + WQ_GROWTH(uint64_t, WQ_CAPACITY));
}

WM_DEVICE void wq_init(wq_queue *queue, wm_queue_setup setup)
{
    wq_ring_init(&queue->free, WQ_CAPACITY, setup);
    wq_ring_init(WQ_USED_RING(queue), 0, setup);
}

WM_DEVICE void wq_inspect(wq_queue *queue, wm_queue_state *state)
{
    wq_ring_inspect(WQ_USED_RING(queue), state);
}

/* Moves an index from one ring to the other, and writes or reads its payload on the way. */
WM_DEVICE wm_result wq_call(wq_queue *queue, bool enqueues, uint64_t *value)
{
    if (wm_flat_thread() >= WQ_CAPACITY)
        return WM_NO_RECORD;
    wq_ring *from = enqueues ? &queue->free : WQ_USED_RING(queue);
    wq_ring *to = enqueues ? WQ_USED_RING(queue) : &queue->free;
    wm_mask group = wm_peers(queue);
    wq_find find = wq_ring_find(from, group, true);
    wm_mask holders = wm_ballot(group, find.outcome == WQ_FOUND);
    if (find.outcome == WQ_FOUND) {
        uint64_t index = wq_ring_consume(from, find), ticket;
        if (enqueues)
            wm_store64(&WQ_PAYLOADS(queue)[index], *value, WM_RELAXED);
        else
            *value = wm_load64(&WQ_PAYLOADS(queue)[index], WM_RELAXED);
        wq_ring_put_used(to, holders, index, &ticket, enqueues);
        wq_ring_reset_threshold(to);
    }
    wm_wave_sync(group); /* lanes that came together leave together, and so share the next ticket */
    return find.outcome == WQ_FOUND ? WM_OK : enqueues ? WM_FULL : WM_EMPTY;
}

WM_DEVICE wm_result wq_try_enqueue(wq_queue *queue, uint64_t value)
{
    return wq_call(queue, true, &value);
}

WM_DEVICE wm_result wq_try_dequeue(wq_queue *queue, uint64_t *value)
{
    return wq_call(queue, false, value);
}

#if WQ_RUN_TIME
#define WQ_HAS_GAPS 1

WM_DEVICE wq_span wq_held_span(wq_queue *queue)
{
    return wq_ring_span(WQ_USED_RING(queue));
}

WM_DEVICE uint64_t *wq_held_at(wq_queue *queue, uint64_t ticket)
{
    return wq_ring_held(WQ_USED_RING(queue), ticket, WQ_PAYLOADS(queue));
}
#endif
