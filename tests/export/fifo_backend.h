/* Makes a fifo a backend, so that the queue family's checks apply to it. fifo_backend.lua puts the
 * sized copy of a real backend in front. Each value travels as an item of ITEM_BYTES, whose other
 * words follow from it; a torn item comes out as a value that nobody sent. */
#include "templates/queue/fifo/at_rest.h"

typedef struct {
    uint64_t word[ITEM_BYTES / 8];
} item;

typedef wq_fifo_header wq_queue;

enum { CLOSING = 1 }; /* meanwhile FULL is not exact, and so is passed on as CLOSED */

WM_HOST_DEVICE item item_of(uint64_t value)
{
    item made;
    for (unsigned i = 0; i < ITEM_BYTES / 8; i++)
        made.word[i] = value * (2 * i + 1);
    return made;
}

WM_HOST_DEVICE uint64_t value_of(item found)
{
    item whole = item_of(found.word[0]);
    uint64_t differences = 0;
    for (unsigned i = 0; i < ITEM_BYTES / 8; i++)
        differences |= whole.word[i] ^ found.word[i];
    return differences ? 0xBAD0BAD0BAD0BAD0 : found.word[0];
}

WM_HOST_DEVICE size_t wq_bytes(unsigned max_threads)
{
    return wq_fifo_plan_for(ITEM_BYTES, WQ_CAPACITY, max_threads).end;
}

WM_DEVICE void wq_init(wq_queue *queue, wm_queue_setup setup)
{
    wq_fifo_plan plan = wq_fifo_plan_for(ITEM_BYTES, WQ_CAPACITY, setup.max_threads);
    wq_fifo_init(wq_fifo_parts_in(queue, plan), ITEM_BYTES, setup);
}

WM_DEVICE void wq_inspect(wq_queue *queue, wm_queue_state *state)
{
    wq_sized_inspect(queue->parts.log_capacity, queue->parts.used, state);
}

WM_DEVICE wm_result call(wq_queue *queue, bool enqueues, bool waits, uint64_t *value)
{
    item moved = item_of(enqueues ? *value : 0);
    wm_result result =
#if WQ_HAS_WAIT
        waits ? wq_fifo_wait(queue->parts, ITEM_BYTES, enqueues, &moved) :
#endif
              wq_fifo_call(queue->parts, ITEM_BYTES, enqueues, WQ_FIFO_TRY, &moved);
    (void)waits;
    if (result == WM_OK)
        *value = value_of(moved);
    return result == WM_FULL && queue->answer == CLOSING ? WM_CLOSED : result;
}

/* clang-format off */
WM_DEVICE wm_result wq_try_enqueue(wq_queue *queue, uint64_t value) { return call(queue, true, false, &value); }
WM_DEVICE wm_result wq_try_dequeue(wq_queue *queue, uint64_t *value) { return call(queue, false, false, value); }
#if WQ_HAS_WAIT
WM_DEVICE wm_result wq_enqueue(wq_queue *queue, uint64_t value) { return call(queue, true, true, &value); }
WM_DEVICE wm_result wq_dequeue(wq_queue *queue, uint64_t *value) { return call(queue, false, true, value); }
WM_DEVICE void wq_close(wq_queue *queue) { queue->answer = CLOSING; wq_fifo_close_parts(queue->parts, ITEM_BYTES); }
#endif
/* clang-format on */

#if WQ_HAS_BLOCK
WM_DEVICE_LARGE unsigned block_call(wq_queue *queue, bool enqueues, uint64_t *values,
                                    unsigned count)
{
    item moved[WQ_ITEMS];
    for (unsigned i = 0; enqueues && i < count; i++)
        moved[i] = item_of(values[i]);
    count = wq_fifo_block_call(queue->parts, ITEM_BYTES, enqueues, moved, count);
    for (unsigned i = 0; !enqueues && i < count; i++)
        values[i] = value_of(moved[i]);
    return count;
}

WM_DEVICE unsigned wq_block_enqueue(wq_queue *queue, const uint64_t *values, unsigned count)
{
    return block_call(queue, true, (uint64_t *)values, count);
}

WM_DEVICE unsigned wq_block_dequeue(wq_queue *queue, uint64_t *values, unsigned count)
{
    return block_call(queue, false, values, count);
}

WM_DEVICE bool wq_is_closed(wq_queue *queue)
{
    return wq_sized_is_closed(queue->parts.log_capacity, queue->parts.used);
}
#endif
