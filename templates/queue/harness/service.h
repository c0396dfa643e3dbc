/* The untimed kernels that set a queue up, fill it, drain it and look inside. */
#ifndef WM_HARNESS_SERVICE_H
#define WM_HARNESS_SERVICE_H

#include "templates/queue/harness/tally.h"
#include "templates/queue/harness/workloads.h"

WM_KERNEL(WQ_BLOCK_SIZE) wm_init(wm_queue_init_args args)
{
    wm_queue_setup setup = {args.max_threads, wm_thread(), wm_blocks() * WQ_BLOCK_SIZE,
                            args.first_ticket};
    wq_init((wq_queue *)args.queue, setup);
}
WM_ENTRY(wm_init, wm_queue_init_args);

/* The producers enqueue, or else the consumers dequeue, `quota` values between them. Each stops at
 * its first refusal. */
WM_KERNEL(WQ_BLOCK_SIZE) wm_move(wm_queue_args args)
{
    wq_queue *queue = (wq_queue *)args.queue;
    wm_worker worker = wm_worker_start(&args);
    bool going = wm_thread() < args.threads;
    WM_NO_UNROLL
    for (uint64_t i = wm_thread(); going && i < args.quota; i += args.threads)
        going = args.producers
                    ? !wm_is_held_back(&args) && wm_produce(&worker, queue, WM_API_TRY, 1)
                    : wm_consume(&worker, queue, WM_API_TRY, 1);
    wm_worker_finish(&worker, args.tallies);
}
WM_ENTRY(wm_move, wm_queue_args);

WM_KERNEL(WQ_BLOCK_SIZE) wm_inspect(wm_queue_inspect_args args)
{
    if (wm_thread() == 0)
        wq_inspect((wq_queue *)args.queue, args.state);
}
WM_ENTRY(wm_inspect, wm_queue_inspect_args);

#endif
