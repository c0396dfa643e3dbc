/* The memory of WFQ-YMC: an endless array of cells, of which only a window exists.
 *
 * Segments are needed and given up in order, so the pool is a ring of two windows, and a cell is
 * found by its number. `oldest` is the first cell not yet reclaimed; the window is the cells from
 * there on that may be used. Whoever moves Head past cell i blanks the memory of cell i + window,
 * which cell i - window has left. That cell enters the window only after i has been reclaimed, so
 * the blanking is done by then. */
#ifndef WQ_YMC_POOL_H
#define WQ_YMC_POOL_H

#include "templates/platform/device.h"
#include "templates/queue/fifo/extents.h"
#include "templates/queue/parts/standalone.h"

#define WQ_SEGMENT (WQ_CAPACITY < 1024 ? WQ_CAPACITY : 1024) /* cells */

/* What only the slow paths use of a thread's state. */
typedef struct {
    uint64_t offer_value, offer_state; /* its enqueue request */
    uint64_t ask_id;                   /* its dequeue request, with wq_ask_state() */
    uint64_t peer_state; /* the request of enqueue_peer that it failed to bind, or 0 */
    uint64_t slow_operations;
    uint32_t enqueue_peer;
} wq_record;

/* The cells and the threads' arrays follow, in the order of the accessors below. */
typedef struct {
    WM_APART uint64_t head;
    WM_APART uint64_t tail;
    WM_APART uint64_t oldest;
    uint64_t window; /* cells; a power of two */
    uint32_t threads;
    uint32_t overrun; /* a call needed a cell outside the window; the queue is of no more use */
    WM_APART uint32_t cleaning;
    uint32_t serving; /* how many threads work on a peer's dequeue request */
} wq_queue;

/* A queue's shape, and `oldest` as it was at the start of a call. */
typedef struct {
    wq_queue *queue;
    uint64_t window, oldest;
    unsigned threads;
} wq_pool;

/* WQ_POOL cells a thread, counting a block's worth of threads at least. */
WM_HOST_DEVICE uint64_t wq_window(unsigned max_threads)
{
    uint64_t window = 4 * (uint64_t)WQ_CAPACITY;
    while (window < (uint64_t)WQ_POOL * (max_threads < 256 ? 256 : max_threads))
        window *= 2;
    return window;
}

WM_HOST_DEVICE size_t wq_bytes(unsigned max_threads)
{
    size_t cell = 2 * sizeof(uint64_t) + sizeof(uint32_t);
    size_t thread = 2 * sizeof(uint64_t) + sizeof(wq_record) + sizeof(uint32_t);
    return sizeof(wq_queue) + 2 * wq_window(max_threads) * cell + max_threads * thread;
}

WM_DEVICE wq_pool wq_pool_of(wq_queue *queue)
{
    wq_pool pool = {queue, queue->window, wm_load64(&queue->oldest, WM_RELAXED), queue->threads};
    return pool;
}

/* A cell's three words. Each is 0 while blank. */
WM_DEVICE uint64_t *wq_value(wq_pool pool, uint64_t cell)
{
    return (uint64_t *)(pool.queue + 1) + (cell & (2 * pool.window - 1));
}

WM_DEVICE uint64_t *wq_binding(wq_pool pool, uint64_t cell)
{
    return wq_value(pool, cell) + 2 * pool.window;
}

WM_DEVICE uint32_t *wq_taker(wq_pool pool, uint64_t cell)
{
    return (uint32_t *)(wq_value(pool, 0) + 4 * pool.window) + (cell & (2 * pool.window - 1));
}

/* A cell no later than any that the thread may touch, or 0 between its calls. */
WM_DEVICE uint64_t *wq_hazard(wq_pool pool, unsigned thread)
{
    return wq_value(pool, 0) + 5 * pool.window + thread;
}

WM_DEVICE uint64_t *wq_ask_state(wq_pool pool, unsigned thread)
{
    return wq_hazard(pool, pool.threads) + thread;
}

WM_DEVICE wq_record *wq_record_of(wq_pool pool, unsigned thread)
{
    return (wq_record *)wq_ask_state(pool, pool.threads) + thread;
}

WM_DEVICE uint32_t *wq_dequeue_peer(wq_pool pool, unsigned thread)
{
    return (uint32_t *)wq_record_of(pool, pool.threads) + thread;
}

WM_DEVICE unsigned wq_next_thread(wq_pool pool, unsigned thread)
{
    return thread + 1 < pool.threads ? thread + 1 : 0;
}

/* Whether the cell is in the window now. If not, the queue is overrun. */
WM_DEVICE bool wq_reach(wq_pool pool, uint64_t cell)
{
    /* Acquires the blanking of the cells that have entered the window. */
    if (cell - wm_load64(&pool.queue->oldest, WM_ACQUIRE) < pool.window)
        return true;
    /* A dequeue now skips its blanking. It releases this flag to the cleaner with its hazard. */
    wm_store32(&pool.queue->overrun, 1, WM_RELAXED);
    return false;
}

/* The same for a ticket, which is usually in the window that the call began with. */
WM_DEVICE bool wq_reach_ticket(wq_pool pool, uint64_t ticket)
{
    return ticket - pool.oldest < pool.window || wq_reach(pool, ticket);
}

/* The duty of whoever moves Head past `cell`. */
WM_DEVICE void wq_blank_ahead(wq_pool pool, uint64_t cell)
{
    wm_store64(wq_value(pool, cell + pool.window), 0, WM_RELAXED);
    wm_store64(wq_binding(pool, cell + pool.window), 0, WM_RELAXED);
    wm_store32(wq_taker(pool, cell + pool.window), 0, WM_RELAXED);
}

/* `counter` is a value that the counter of the call's tickets has had. */
WM_DEVICE void wq_publish_hazard(wq_pool pool, wm_mask group, uint64_t counter)
{
    wm_store64(wq_hazard(pool, wm_flat_thread()), counter, WM_RELAXED);
    wm_wave_sync(group); /* every lane's hazard comes before the fence of the lane that adds */
    /* Releases the hazards, through the tickets, to a cleaner that reads the counter, and a
     * producer's earlier writes to the consumer. Acquires the blanking of the window in `pool`. */
    wm_fence(WM_ACQ_REL);
}

/* The least of `bound` and all hazards. The group's lanes share the reading. */
WM_DEVICE uint64_t wq_scan_hazards(wq_pool pool, wm_mask group, uint64_t bound)
{
    enum { WQ_IN_FLIGHT = 16 };
    unsigned lanes = wm_count(group), last = pool.threads - 1;
    for (unsigned first = wm_rank(group); first <= last; first += WQ_IN_FLIGHT * lanes) {
        uint64_t hazards[WQ_IN_FLIGHT];
        WM_UNROLL
        for (unsigned i = 0; i < WQ_IN_FLIGHT; i++) {
            unsigned thread = first + i * lanes;
            hazards[i] = thread <= last ? wm_load64(wq_hazard(pool, thread), WM_RELAXED) : 0;
        }
        WM_UNROLL
        for (unsigned i = 0; i < WQ_IN_FLIGHT; i++)
            bound = hazards[i] && hazards[i] < bound ? hazards[i] : bound;
    }
    /* Acquires the cell accesses of the calls that have ended, and their helpers' hazards. */
    wm_fence(WM_SEQ_CST);
    wm_wave_sync(group);
    for (wm_mask left = group; left; left &= left - 1) {
        uint64_t other = wm_shuffle64(group, bound, wm_first(left));
        bound = other < bound ? other : bound;
    }
    return bound;
}

/* Reclaims the segments behind Head and every hazard, unless another group is doing so. */
WM_DEVICE_COLD void wq_clean(wq_pool pool, wm_mask group)
{
    wq_queue *queue = pool.queue;
    uint64_t bound = 0;
    if (wm_leads(group) && !wm_load32(&queue->cleaning, WM_RELAXED) &&
        !wm_exchange32(&queue->cleaning, 1, WM_RELAXED)) {
        /* Later tickets are at least `bound`. These two acquire the earlier tickets' hazards. */
        bound = wm_load64(&queue->head, WM_ACQUIRE);
        wm_max64(&queue->tail, bound, WM_ACQUIRE);
    }
    wm_wave_sync(group);
    bound = wm_broadcast64(group, bound);
    if (!bound)
        return;
    bound = wq_scan_hazards(pool, group, bound);
    /* A helper may have taken over a hazard behind the scan, from an owner ahead of it. This acquires
     * the cell accesses of one that has finished since. */
    if (wm_any(group, wm_load32(&queue->serving, WM_SEQ_CST) != 0))
        bound = wq_scan_hazards(pool, group, bound);
    if (wm_leads(group)) {
        /* Releases the blanking done by the calls that have ended. An overrun call skipped its own. */
        if (!wm_load32(&queue->overrun, WM_RELAXED))
            wm_max64(&queue->oldest, bound - bound % WQ_SEGMENT, WM_RELEASE);
        wm_store32(&queue->cleaning, 0, WM_RELAXED);
    }
}

/* Whether enough cells lie behind Head to be worth a scan. */
WM_DEVICE bool wq_is_cleaning_due(wq_pool pool, uint64_t head)
{
    int64_t behind = (int64_t)(head - pool.oldest);
    return behind >= (int64_t)(pool.window / 4) || behind >= 2 * (int64_t)WQ_CAPACITY * WQ_PATIENCE;
}

#endif
