#include "runners/queue/workload.h"

#include "runners/common/point.h"

static void skip_if_waiting_deadlocks(const wm_queue *queue, const wm_workload *work)
{
    const wm_queue_args *args = &work->args;
    unsigned consumers = args->threads - args->first_consumer;
    if (args->first_consumer == 0) {
        /* Lanes that call together return together, so none dequeues until all have enqueued. */
        unsigned lanes = wm_device()->wave_size;
        lanes = lanes < args->threads ? lanes : args->threads;
        lanes = lanes < queue->grid.block_size ? lanes : queue->grid.block_size;
        if (queue->capacity - work->prefill < lanes)
            wm_skip("a wave of %u lanes would wait for room that only it can make", lanes);
    } else if (args->producers != consumers) {
        wm_skip("waiting calls need matching totals, not %u producers and %u consumers",
                args->producers, consumers);
    } else if (queue->grid.blocks > wm_resident_blocks(work->kernel, queue->grid)) {
        wm_skip("waiting producers and consumers need all %u blocks resident, but %u fit",
                queue->grid.blocks, wm_resident_blocks(work->kernel, queue->grid));
    }
}

wm_workload wm_workload_of_point(const wm_queue *queue)
{
    wm_workload work = {.kernel = queue->module->steady[wm_point_api()]};
    work.prefill = queue->capacity * wm_number("prefill") / 100;
    work.args.threads = work.args.producers = queue->threads;
    work.args.serials_per_thread = wm_number("chunk_ops") * wm_number_or("items_per_lane", 1);
    if (wm_is("mode", "split")) {
        /* Thread t produces if t * 100 / threads < producer_percent. */
        work.args.producers =
            (unsigned)((queue->threads * wm_number("producer_percent") + 99) / 100);
        work.args.first_consumer = work.args.producers;
    }
    if (wm_point_api() == WM_API_WAIT)
        skip_if_waiting_deadlocks(queue, &work);
    return work;
}
