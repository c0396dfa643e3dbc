/* One way to call each of a backend's interfaces. `api` is a constant wherever speed matters. */

#include "runners/queue/module.h"

/* How many values a lane moves in one call. */
WM_DEVICE unsigned wm_batch(wm_queue_api api)
{
    return api == WM_API_BLOCK ? WQ_ITEMS : 1;
}

/* Offers the first `count` values and says how many went in. A lane with none still makes a block
 * call. `result` is WM_OK if all did, and otherwise says why not. */
WM_DEVICE_LARGE unsigned wm_enqueue(wq_queue *queue, wm_queue_api api,
                                    const uint64_t values[WQ_ITEMS], unsigned count,
                                    wm_result *result)
{
#if WQ_HAS_BLOCK
    if (api == WM_API_BLOCK) {
        unsigned moved = wq_block_enqueue(queue, values, count);
        *result = moved == count ? WM_OK : WM_FULL;
        return moved;
    }
#endif
    *result = WM_OK;
    if (count == 0)
        return 0;
#if WQ_HAS_WAIT
    *result = api == WM_API_WAIT ? wq_enqueue(queue, values[0]) : wq_try_enqueue(queue, values[0]);
#else
    (void)api;
    *result = wq_try_enqueue(queue, values[0]);
#endif
    return *result == WM_OK;
}

WM_DEVICE_LARGE unsigned wm_dequeue(wq_queue *queue, wm_queue_api api, uint64_t values[WQ_ITEMS],
                                    unsigned count, wm_result *result)
{
#if WQ_HAS_BLOCK
    if (api == WM_API_BLOCK) {
        unsigned moved = wq_block_dequeue(queue, values, count);
        *result = moved == count ? WM_OK : WM_EMPTY;
        return moved;
    }
#endif
    *result = WM_OK;
    if (count == 0)
        return 0;
#if WQ_HAS_WAIT
    *result = api == WM_API_WAIT ? wq_dequeue(queue, values) : wq_try_dequeue(queue, values);
#else
    (void)api;
    *result = wq_try_dequeue(queue, values);
#endif
    return *result == WM_OK;
}
