/* One way to call each of a backend's interfaces. `api` is a constant wherever speed matters. */
#ifndef WM_HARNESS_CALLS_H
#define WM_HARNESS_CALLS_H

#include "templates/queue/harness/standalone.h"
#include "templates/queue/module.h"

/* How many values a lane moves in one call. */
WM_DEVICE unsigned wm_batch(wm_queue_api api)
{
    return api == WM_API_BLOCK ? WQ_ITEMS : 1;
}

/* Offers the first `count` values, or asks for that many, and says how many moved. A lane with
 * none still makes a block call. `result` is WM_OK if all moved, and otherwise says why not. */
WM_DEVICE unsigned wm_call(wq_queue *queue, wm_queue_api api, bool enqueues,
                           uint64_t values[WQ_ITEMS], unsigned count, wm_result *result)
{
    (void)api;
#if WQ_HAS_BLOCK
    if (api == WM_API_BLOCK) {
        unsigned moved = enqueues ? wq_block_enqueue(queue, values, count)
                                  : wq_block_dequeue(queue, values, count);
        *result = moved == count ? WM_OK : enqueues ? WM_FULL : WM_EMPTY;
        return moved;
    }
#endif
    *result = WM_OK;
    if (count == 0)
        return 0;
#if WQ_HAS_WAIT
    if (api == WM_API_WAIT)
        *result = enqueues ? wq_enqueue(queue, values[0]) : wq_dequeue(queue, values);
    else
#endif
        *result = enqueues ? wq_try_enqueue(queue, values[0]) : wq_try_dequeue(queue, values);
    return *result == WM_OK;
}

/* One copy for each direction, where WM_DEVICE_LARGE is not inlined. */
#define WM_DEFINE_CALL(name, enqueues)                                                             \
    WM_DEVICE_LARGE unsigned name(wq_queue *queue, wm_queue_api api, uint64_t values[WQ_ITEMS],    \
                                  unsigned count, wm_result *result)                               \
    {                                                                                              \
        return wm_call(queue, api, enqueues, values, count, result);                               \
    }
WM_DEFINE_CALL(wm_enqueue, true)
WM_DEFINE_CALL(wm_dequeue, false)

#endif
