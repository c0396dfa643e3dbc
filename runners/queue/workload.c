#include "runners/queue/workload.h"

#include <inttypes.h>

#include "runners/common/point.h"

static uint64_t batch(void)
{
    return wm_number_or("items_per_lane", 1);
}

/* How many calls each thread can make before the queue is full; at least one, at most `most`. */
static unsigned share(const wm_queue *queue, unsigned most)
{
    uint64_t calls = queue->capacity / (queue->threads * batch());
    return calls < 1 ? 1 : calls < most ? (unsigned)calls : most;
}

static wm_pattern cycles(unsigned count, unsigned enqueues, unsigned dequeues)
{
    return (wm_pattern){
        .steps = count * (enqueues + dequeues), .enqueues = enqueues, .dequeues = dequeues};
}

static void describe_mode(const wm_queue *queue, wm_workload *work)
{
    wm_queue_args *args = &work->args;
    unsigned chunk = (unsigned)wm_number("chunk_ops");
    args->pattern = cycles(chunk, 1, 1);
    if (wm_is("mode", "balanced")) {
        work->kernel = queue->module->steady[args->api];
    } else if (wm_is("mode", "split")) {
        work->kernel = queue->module->steady[args->api];
        /* Thread t produces if t * 100 / threads < producer_percent. */
        args->producers = (unsigned)((queue->threads * wm_number("producer_percent") + 99) / 100);
        args->first_consumer = args->producers;
        args->hold_back = true;
    } else if (wm_is("mode", "contention")) {
        args->pattern = cycles(chunk, 1, 3);
        args->pattern.mixed_roles = args->hold_back = true;
        args->pattern.pause_every = 50;
    } else if (wm_is("mode", "burst") || wm_is("mode", "fifo")) {
        args->pattern = cycles(1, share(queue, chunk), share(queue, chunk));
        args->pattern.barrier = true;
    } else if (wm_is("mode", "jitter")) {
        args->pattern.pause_every = 10;
    } else if (wm_is("mode", "alternate")) {
        args->pattern.steps = chunk;
        args->hold_back = chunk % 2;
    } else if (wm_is("mode", "enq_heavy")) {
        args->pattern = cycles(chunk, 4, 1);
        args->hold_back = true;
        work->reset = WM_EMPTY_FIRST;
    } else if (wm_is("mode", "deq_heavy")) {
        args->pattern = cycles(chunk, 1, 4);
        args->pattern.first_step = 1;
        work->reset = WM_FILL_FIRST;
    } else {
        wm_crash("there is no mode named %s", wm_text("mode"));
    }
}

static void require_matching_roles(const wm_queue *queue, const wm_queue_args *args)
{
    unsigned consumers = args->threads - args->first_consumer;
    if (args->producers != consumers)
        wm_skip("waiting calls need matching totals, not %u producers and %u consumers",
                args->producers, consumers);
    if (args->producers % queue->grid.block_size % wm_device()->wave_size != 0)
        wm_skip("a wave of producers and consumers would wait for its own later enqueues");
}

static void skip_if_waiting_deadlocks(const wm_queue *queue, const wm_workload *work)
{
    const wm_pattern *pattern = &work->args.pattern;
    if (pattern->enqueues != pattern->dequeues || pattern->steps % 2)
        wm_skip("waiting calls need as many dequeues as enqueues");
    if (work->args.first_consumer != 0) {
        require_matching_roles(queue, &work->args);
        return;
    }
    /* Nobody dequeues until a wave's enqueues, or in a burst everyone's, have gone in. */
    uint64_t needed = wm_device()->wave_size, room = queue->capacity - work->prefill;
    needed = queue->grid.block_size < needed ? queue->grid.block_size : needed;
    needed = queue->threads < needed ? queue->threads : needed;
    needed = pattern->barrier ? (uint64_t)pattern->enqueues * queue->threads : needed;
    if (room < needed)
        wm_skip("%" PRIu64 " enqueues would wait for a queue with room for %" PRIu64, needed, room);
}

void wm_require_residency(const wm_queue *queue, const wm_workload *work)
{
    if (work->args.api != WM_API_WAIT || work->args.first_consumer == 0)
        return;
    unsigned resident = wm_resident_blocks(work->kernel, queue->grid);
    if (queue->grid.blocks > resident)
        wm_skip("waiting producers and consumers need all %u blocks resident, but %u fit",
                queue->grid.blocks, resident);
}

/* A card deals blocks to its compute units in one of a few orders, and can keep to one for a whole
 * run. That fixes how far the producers are from the counters, so the blocks take the roles in turn.
 * Blocks that are not all resident run by number, which is then part of the workload. */
static unsigned rotating_blocks(const wm_queue *queue, const wm_workload *work)
{
    bool rotates = work->args.first_consumer != 0 &&
                   queue->grid.blocks <= wm_resident_blocks(work->kernel, queue->grid);
    return rotates ? queue->threads / queue->grid.block_size : 0;
}

wm_workload wm_workload_of_point(const wm_queue *queue)
{
    wm_workload work = {.kernel = queue->module->pattern[wm_point_api()]};
    work.prefill = queue->capacity * wm_number_or("prefill", 0) / 100;
    work.args.api = wm_point_api();
    work.args.threads = work.args.producers = queue->threads;
    describe_mode(queue, &work);
    work.args.serials_per_thread = work.args.pattern.steps * batch();
    if (work.args.api == WM_API_WAIT)
        skip_if_waiting_deadlocks(queue, &work);
    wm_require_residency(queue, &work);
    work.args.rotating_blocks = rotating_blocks(queue, &work);
    return work;
}
