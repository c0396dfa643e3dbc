/* The kernel of `fifo`: producers send tagged values, or else consumers sign for them. */
#ifndef WM_HARNESS_FIFO_H
#define WM_HARNESS_FIFO_H

#include "templates/queue/harness/calls.h"
#include "templates/queue/harness/tally.h"

/* Numbers a thread's values by those that went in, so that a refusal leaves no gap. */
WM_DEVICE void wm_send(wm_worker *worker, const wm_queue_args *args, unsigned count)
{
    uint64_t values[WQ_ITEMS];
    wm_result result;
    for (unsigned i = 0; i < WQ_ITEMS; i++)
        values[i] = (uint64_t)wm_thread() << 32 | (worker->enqueued + i);
    unsigned moved = wm_enqueue((wq_queue *)args->queue, args->api, values, count, &result);
    worker->enqueued += moved;
    worker->refused += count - moved;
}

WM_DEVICE unsigned wm_receive(wm_worker *worker, const wm_queue_args *args, unsigned count)
{
    const wm_fifo_log *log = &args->fifo;
    uint64_t values[WQ_ITEMS] = {0};
    wm_result result;
    unsigned moved = wm_dequeue((wq_queue *)args->queue, args->api, values, count, &result);
    for (unsigned i = 0; i < WQ_ITEMS && i < moved; i++) {
        uint64_t producer = values[i] >> 32, sequence = (uint32_t)values[i];
        if (producer >= log->producers || sequence >= log->values_each) {
            wm_add64(log->out_of_range, 1, WM_RELAXED);
            continue;
        }
        wm_receipt *receipt = &log->receipts[producer * log->values_each + sequence];
        if (wm_add32(&receipt->deliveries, 1, WM_RELAXED) == 0) {
            receipt->consumer = args->first_consumer + wm_thread();
            receipt->place = worker->dequeued + i;
        }
    }
    worker->dequeued += moved;
    worker->empty += count - moved;
    return moved;
}

/* Each thread makes `quota` calls. A lone consumer stops at its first refusal. */
WM_KERNEL(WQ_BLOCK_SIZE) wm_fifo(wm_queue_args args)
{
    wm_worker worker = wm_worker_start(&args);
    unsigned count = wm_thread() < args.threads ? wm_batch(args.api) : 0;
    bool stops = args.threads == 1 && args.api == WM_API_TRY;
    WM_NO_UNROLL
    for (uint64_t i = 0; i < args.quota; i++) {
        if (args.producers)
            wm_send(&worker, &args, count);
        else if (!wm_receive(&worker, &args, count) && stops)
            break;
    }
    if (args.producers && count)
        args.fifo.sent[wm_thread()] = worker.enqueued;
    wm_worker_finish(&worker, args.tallies);
}
WM_ENTRY(wm_fifo, wm_queue_args);

#endif
