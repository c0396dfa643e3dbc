/* The timed kernels of the modes that a wm_pattern describes, and their twin that times each call. */
#ifndef WM_HARNESS_PATTERN_H
#define WM_HARNESS_PATTERN_H

#include "templates/queue/harness/roles.h"
#include "templates/queue/harness/tally.h"
#include "templates/queue/harness/workloads.h"

#define WM_SHORT_PAUSE_NS 200
/* Random calls lengthen a queue slowly, so only every so-manyth looks at an unbounded one's length. */
#define WM_RANDOM_LOOK_EVERY 16

WM_DEVICE void wm_log_latency(wm_latencies *log, uint64_t ticks, uint64_t *longest)
{
    unsigned shift = 0;
    while (ticks >> shift >= 2 * WM_LATENCY_STEPS)
        shift++;
    wm_add64(&log->counts[shift * WM_LATENCY_STEPS + (ticks >> shift)], 1, WM_RELAXED);
    *longest = ticks > *longest ? ticks : *longest;
}

WM_DEVICE void wm_follow_pattern(const wm_queue_args *args, wm_queue_api api, bool clocked)
{
    wq_queue *queue = (wq_queue *)args->queue;
    wm_pattern pattern = args->pattern;
    wm_worker worker = wm_worker_start(args);
    unsigned caller = wm_caller(args), step = pattern.first_step, since_pause = 0;
    bool may_produce =
        caller < args->producers && (!pattern.mixed_roles || caller % 10 < WM_PRODUCERS_IN_TEN);
    bool may_consume = caller >= args->first_consumer && caller < args->callers &&
                       (!pattern.mixed_roles || caller % 10 >= WM_PRODUCERS_IN_TEN);
    uint32_t seed = (uint32_t)(worker.next_value >> 32);
    wm_latency_log *log = clocked ? &args->latencies[wm_block()] : NULL;
    uint64_t longest_enqueue = 0, longest_dequeue = 0;
    WM_NO_UNROLL
    for (unsigned i = 0; i < pattern.steps; i++) {
        /* Keeps the roles of a wave in step, also on cards that would let one run ahead. */
        wm_wave_sync(wm_whole_wave(WQ_BLOCK_SIZE));
        if (pattern.barrier && step == pattern.enqueues)
            wm_barrier();
        bool enqueues = step < pattern.enqueues;
        bool produces = may_produce, consumes = may_consume;
        /* Lanes that call by wave part ways. A block makes both calls, each for some of its threads. */
        if (pattern.random) {
            bool heads = wm_coin(seed, api == WM_API_BLOCK ? i / 2 : i);
            enqueues = api == WM_API_BLOCK ? enqueues : heads;
            produces &= heads;
            consumes &= !heads;
        }
        if (enqueues ? produces : consumes)
            wm_work(args);
        /* A block call is made by the threads without that role too. */
        if (enqueues) {
            bool looks = !pattern.random || i % WM_RANDOM_LOOK_EVERY == 0;
            if (produces && looks && wm_is_held_back(args)) {
                worker.refused++;
            } else if (produces || api == WM_API_BLOCK) {
                uint64_t start = clocked ? wm_ticks() : 0;
                wm_produce(&worker, queue, api, produces * wm_batch(api));
                if (clocked && produces)
                    wm_log_latency(&log->enqueues, wm_ticks() - start, &longest_enqueue);
            }
        } else if (consumes || api == WM_API_BLOCK) {
            if (++since_pause == pattern.pause_every) {
                since_pause = 0;
                wm_pause(WM_SHORT_PAUSE_NS);
            }
            uint64_t start = clocked ? wm_ticks() : 0;
            wm_consume(&worker, queue, api, consumes * wm_batch(api));
            if (clocked && consumes)
                wm_log_latency(&log->dequeues, wm_ticks() - start, &longest_dequeue);
        }
        step = step + 1 < pattern.enqueues + pattern.dequeues ? step + 1 : 0;
    }
    if (clocked) {
        wm_max64(&log->enqueues.longest, longest_enqueue, WM_RELAXED);
        wm_max64(&log->dequeues.longest, longest_dequeue, WM_RELAXED);
    }
    wm_worker_finish(&worker, args->tallies);
}

WM_TIMED_KERNEL(1024) wm_pattern_try(wm_queue_args args)
{
    wm_follow_pattern(&args, WM_API_TRY, false);
}
WM_ENTRY(wm_pattern_try, wm_queue_args);

#if WQ_HAS_WAIT
WM_TIMED_KERNEL(1024) wm_pattern_wait(wm_queue_args args)
{
    wm_follow_pattern(&args, WM_API_WAIT, false);
}
WM_ENTRY(wm_pattern_wait, wm_queue_args);
#endif

#if WQ_HAS_BLOCK
WM_TIMED_KERNEL(1024) wm_pattern_block(wm_queue_args args)
{
    wm_follow_pattern(&args, WM_API_BLOCK, false);
}
WM_ENTRY(wm_pattern_block, wm_queue_args);
#endif

#if WQ_LATENCY
WM_TIMED_KERNEL(1024) wm_pattern_clocked(wm_queue_args args)
{
    wm_follow_pattern(&args, args.api, true);
}
WM_ENTRY(wm_pattern_clocked, wm_queue_args);
#endif

#endif
