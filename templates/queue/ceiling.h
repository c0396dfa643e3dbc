/* Not a queue: it takes tickets as BatchQ does, one atomic a wave or a block, and stores nothing.
 * No queue that takes its tickets this way can be faster, so it shows how near the limit one is. */
#include "templates/abi/results.h"
#include "templates/platform/device.h"
#include "templates/queue/parts/standalone.h"

typedef struct {
    WM_APART uint64_t tail;
    WM_APART uint64_t head;
} wq_queue;

WM_HOST_DEVICE size_t wq_bytes(unsigned max_threads)
{
    (void)max_threads;
    return sizeof(wq_queue);
}

WM_DEVICE void wq_init(wq_queue *queue, wm_queue_setup setup)
{
    if (setup.worker == 0)
        queue->head = queue->tail = setup.first_ticket;
}

WM_DEVICE void wq_inspect(wq_queue *queue, wm_queue_state *state)
{
    state->head = wm_load64(&queue->head, WM_RELAXED);
    state->tail = wm_load64(&queue->tail, WM_RELAXED);
}

WM_DEVICE void wq_close(wq_queue *queue)
{
    (void)queue; /* nothing ever waits */
}

/* The result depends on the ticket, so that the caller waits for it as a real queue's would. */
WM_DEVICE wm_result wq_wave_ticket(uint64_t *counter)
{
    return wm_take_tickets(wm_active(), counter, WM_RELAXED) == UINT64_MAX ? WM_BUSY : WM_OK;
}

WM_DEVICE unsigned wq_block_ticket(uint64_t *counter, unsigned count)
{
    WM_SHARED(uint64_t, first, 1);
    wm_barrier(); /* the last call's reading of the ticket comes before the next is written */
    if (wm_flat_thread_in_block() == 0)
        *first = wm_add64(counter, (uint64_t)wm_flat_block_size() * WQ_ITEMS, WM_RELAXED);
    wm_barrier(); /* the ticket comes before the block's reading of it */
    return *first == UINT64_MAX ? 0 : count;
}

WM_DEVICE wm_result wq_try_enqueue(wq_queue *queue, uint64_t value)
{
    (void)value;
    return wq_wave_ticket(&queue->tail);
}

WM_DEVICE wm_result wq_try_dequeue(wq_queue *queue, uint64_t *value)
{
    *value = 0;
    return wq_wave_ticket(&queue->head);
}

WM_DEVICE wm_result wq_enqueue(wq_queue *queue, uint64_t value)
{
    return wq_try_enqueue(queue, value);
}

WM_DEVICE wm_result wq_dequeue(wq_queue *queue, uint64_t *value)
{
    return wq_try_dequeue(queue, value);
}

WM_DEVICE unsigned wq_block_enqueue(wq_queue *queue, const uint64_t *values, unsigned count)
{
    (void)values;
    return wq_block_ticket(&queue->tail, count);
}

WM_DEVICE unsigned wq_block_dequeue(wq_queue *queue, const uint64_t *values, unsigned count)
{
    (void)values;
    return wq_block_ticket(&queue->head, count);
}
