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

/* Keeps the thread busy, away from memory, for the point's `work_ns`. */
WM_DEVICE void wm_work(const wm_queue_args *args)
{
    if (!WM_RARELY(args->work_ticks))
        return;
    for (uint32_t start = (uint32_t)wm_ticks(); (uint32_t)wm_ticks() - start < args->work_ticks;)
        wm_pause(0); /* lets the other lanes of a cpu worker work meanwhile */
}

/* In each iteration a thread enqueues, dequeues, or does both. */
WM_DEVICE void wm_steady(const wm_queue_args *args, wm_queue_api api)
{
    wm_assume_block_size(WQ_BLOCK_SIZE);
    wq_queue *queue = (wq_queue *)args->queue;
    wm_worker worker = wm_worker_start(args);
    /* The kernel of block calls has no register to spare for idle lanes or a rotation. */
    unsigned caller = api == WM_API_BLOCK ? wm_thread() : wm_caller(args);
    bool produces = caller < args->producers;
    bool consumes = caller >= args->first_consumer && caller < args->callers;
    /* A block call is made by all threads of a block in which any has work. */
    unsigned first = api == WM_API_BLOCK ? caller - wm_thread_in_block() : caller;
    unsigned last = api == WM_API_BLOCK ? first + WQ_BLOCK_SIZE - 1 : caller;
    bool enqueues = first < args->producers;
    bool dequeues = last >= args->first_consumer && first < args->callers;
    WM_NO_UNROLL
    for (unsigned i = 0; i < WQ_CHUNK_OPS; i++) {
        if (enqueues) {
            wm_work(args);
            if (wm_is_held_back(args))
                worker.refused++;
            else
                wm_produce(&worker, queue, api, api == WM_API_BLOCK ? produces * WQ_ITEMS : 1);
        }
        if (dequeues) {
            wm_work(args);
            wm_consume(&worker, queue, api, api == WM_API_BLOCK ? consumes * WQ_ITEMS : 1);
        }
    }
    wm_worker_finish(&worker, args->tallies);
}

/* The point, or else the backend, may say how many threads should share a compute unit, which sets
 * their registers. Calls by wave saturate their counters with 1024. */
#if defined(WQ_CHOSEN_RESIDENT_THREADS) && WQ_CHOSEN_RESIDENT_THREADS > 0
#define WM_TIMED_KERNEL(most) WM_DENSE_KERNEL(WQ_BLOCK_SIZE, WQ_CHOSEN_RESIDENT_THREADS)
#elif defined(WQ_RESIDENT_THREADS) && !defined(WQ_CHOSEN_RESIDENT_THREADS)
#define WM_TIMED_KERNEL(most)                                                                      \
    WM_DENSE_KERNEL(WQ_BLOCK_SIZE, WQ_RESIDENT_THREADS < (most) ? WQ_RESIDENT_THREADS : (most))
#else
#define WM_TIMED_KERNEL(most) WM_KERNEL(WQ_BLOCK_SIZE)
#endif

WM_TIMED_KERNEL(1024) wm_steady_try(wm_queue_args args)
{
    wm_steady(&args, WM_API_TRY);
}
WM_ENTRY(wm_steady_try, wm_queue_args);

#if WQ_HAS_WAIT
WM_TIMED_KERNEL(1024) wm_steady_wait(wm_queue_args args)
{
    wm_steady(&args, WM_API_WAIT);
}
WM_ENTRY(wm_steady_wait, wm_queue_args);
#endif

#if WQ_HAS_BLOCK
WM_TIMED_KERNEL(2048) wm_steady_block(wm_queue_args args)
{
    wm_steady(&args, WM_API_BLOCK);
}
WM_ENTRY(wm_steady_block, wm_queue_args);
#endif

#endif
