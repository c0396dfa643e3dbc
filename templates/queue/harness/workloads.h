/* The timed kernels of `balanced` and `split`. */
#ifndef WM_HARNESS_WORKLOADS_H
#define WM_HARNESS_WORKLOADS_H

#include "templates/queue/harness/roles.h"
#include "templates/queue/harness/tally.h"

/* Whether a producer must fail without a call, to keep an unbounded queue near its capacity. */
WM_DEVICE bool wm_is_held_back(const wm_queue_args *args)
{
#ifdef WQ_UNBOUNDED
    return args->hold_back && wq_length((wq_queue *)args->queue) >= WQ_CAPACITY;
#else
    (void)args;
    return false;
#endif
}

/* In each iteration a thread enqueues, dequeues, or does both. */
WM_DEVICE void wm_steady(const wm_queue_args *args, wm_queue_api api)
{
    wm_assume_block_size(WQ_BLOCK_SIZE);
    wq_queue *queue = (wq_queue *)args->queue;
    wm_worker worker = wm_worker_start(args);
    unsigned thread = wm_role_thread(args, api);
    bool produces = thread < args->producers;
    bool consumes = thread >= args->first_consumer && thread < args->threads;
    /* A block call is made by all threads of a block in which any has work. */
    unsigned first = api == WM_API_BLOCK ? thread - wm_thread_in_block() : thread;
    unsigned last = api == WM_API_BLOCK ? first + WQ_BLOCK_SIZE - 1 : thread;
    bool enqueues = first < args->producers;
    bool dequeues = last >= args->first_consumer && first < args->threads;
    WM_NO_UNROLL
    for (unsigned i = 0; i < WQ_CHUNK_OPS; i++) {
        if (enqueues && wm_is_held_back(args))
            worker.refused++;
        else if (enqueues)
            wm_produce(&worker, queue, api, api == WM_API_BLOCK ? produces * WQ_ITEMS : 1);
        if (dequeues)
            wm_consume(&worker, queue, api, api == WM_API_BLOCK ? consumes * WQ_ITEMS : 1);
    }
    wm_worker_finish(&worker, args->tallies);
}

/* A backend may say how many threads should share a compute unit, which sets their registers. Calls
 * by wave saturate their counters with 1024. */
#ifdef WQ_RESIDENT_THREADS
#define WM_STEADY_KERNEL(most)                                                                     \
    WM_DENSE_KERNEL(WQ_BLOCK_SIZE, WQ_RESIDENT_THREADS < (most) ? WQ_RESIDENT_THREADS : (most))
#else
#define WM_STEADY_KERNEL(most) WM_KERNEL(WQ_BLOCK_SIZE)
#endif

WM_STEADY_KERNEL(1024) wm_steady_try(wm_queue_args args)
{
    wm_steady(&args, WM_API_TRY);
}
WM_ENTRY(wm_steady_try, wm_queue_args);

#if WQ_HAS_WAIT
WM_STEADY_KERNEL(1024) wm_steady_wait(wm_queue_args args)
{
    wm_steady(&args, WM_API_WAIT);
}
WM_ENTRY(wm_steady_wait, wm_queue_args);
#endif

#if WQ_HAS_BLOCK
WM_STEADY_KERNEL(2048) wm_steady_block(wm_queue_args args)
{
    wm_steady(&args, WM_API_BLOCK);
}
WM_ENTRY(wm_steady_block, wm_queue_args);
#endif

#endif
