#include "runners/queue/workload.h"

#include <inttypes.h>
#include <math.h>

#include "runners/common/point.h"

static uint64_t batch(void)
{
    return wm_number_or("items_per_lane", 1);
}

static unsigned lesser(unsigned a, unsigned b)
{
    return a < b ? a : b;
}

/* How many of a block's first `threads` threads call. */
static unsigned callers_among(const wm_queue_args *args, unsigned threads)
{
    unsigned wave = wm_device()->wave_size;
    return threads / wave * args->active_lanes + lesser(threads % wave, args->active_lanes);
}

static void choose_callers(const wm_queue *queue, wm_queue_args *args)
{
    unsigned size = queue->grid.block_size;
    args->threads = queue->threads;
    args->active_lanes = wm_point_active_lanes();
    args->callers_in_block = callers_among(args, size);
    args->callers =
        args->threads / size * args->callers_in_block + callers_among(args, args->threads % size);
    args->producers = args->callers;
}

/* How many calls each caller can make before the queue is full; at least one, at most `most`. */
static unsigned share(const wm_queue *queue, const wm_queue_args *args, unsigned most)
{
    uint64_t calls = queue->capacity / (args->callers * batch());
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
    /* The steady kernel of block calls knows no idle lanes. */
    bool idles = args->api == WM_API_BLOCK && args->callers < args->threads;
    wm_kernel steady = idles ? work->kernel : queue->module->steady[args->api];
    if (wm_is("mode", "balanced")) {
        work->kernel = steady;
    } else if (wm_is("mode", "split")) {
        work->kernel = steady;
        /* Caller t produces if t * 100 / callers < producer_percent. */
        args->producers = (unsigned)((args->callers * wm_number("producer_percent") + 99) / 100);
        args->first_consumer = args->producers;
        args->hold_back = true;
    } else if (wm_is("mode", "contention")) {
        args->pattern = cycles(chunk, 1, 3);
        args->pattern.mixed_roles = args->hold_back = true;
        args->pattern.pause_every = 50;
    } else if (wm_is("mode", "burst") || wm_is("mode", "fifo")) {
        args->pattern = cycles(1, share(queue, args, chunk), share(queue, args, chunk));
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
    } else if (wm_is("mode", "random")) {
        args->pattern.steps = args->api == WM_API_BLOCK ? 2 * chunk : chunk;
        args->pattern.random = args->hold_back = true;
    } else {
        wm_crash("there is no mode named %s", wm_text("mode"));
    }
}

static void require_matching_roles(const wm_queue_args *args)
{
    unsigned consumers = args->callers - args->first_consumer;
    if (args->producers != consumers)
        wm_skip("waiting calls need matching totals, not %u producers and %u consumers",
                args->producers, consumers);
    if (args->producers % args->callers_in_block % args->active_lanes != 0)
        wm_skip("a wave of producers and consumers would wait for its own later enqueues");
}

static void skip_if_waiting_deadlocks(const wm_queue *queue, const wm_workload *work)
{
    const wm_pattern *pattern = &work->args.pattern;
    if (pattern->enqueues != pattern->dequeues || pattern->steps % 2 || pattern->random)
        wm_skip("waiting calls need as many dequeues as enqueues");
    if (work->args.first_consumer != 0) {
        require_matching_roles(&work->args);
        return;
    }
    /* Nobody dequeues until a wave's enqueues, or in a burst everyone's, have gone in. */
    const wm_queue_args *args = &work->args;
    uint64_t needed = lesser(args->active_lanes, lesser(args->callers_in_block, args->callers));
    uint64_t room = queue->capacity - work->prefill;
    needed = pattern->barrier ? (uint64_t)pattern->enqueues * args->callers : needed;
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
    bool rotates = work->args.first_consumer != 0 && work->args.api != WM_API_BLOCK &&
                   queue->grid.blocks <= wm_resident_blocks(work->kernel, queue->grid);
    return rotates ? queue->threads / queue->grid.block_size : 0;
}

wm_workload wm_workload_of_point(const wm_queue *queue)
{
    wm_workload work = {.kernel = queue->module->pattern[wm_point_api()]};
    work.prefill = queue->capacity * wm_number_or("prefill", 0) / 100;
    work.args.api = wm_point_api();
    work.args.work_ticks =
        (uint32_t)ceil((double)wm_number_or("work_ns", 0) * wm_device()->tick_hz / 1e9);
    choose_callers(queue, &work.args);
    describe_mode(queue, &work);
    work.args.serials_per_thread = work.args.pattern.steps * batch();
    if (work.args.first_consumer == work.args.callers ||
        (work.args.pattern.mixed_roles && work.args.callers <= WM_PRODUCERS_IN_TEN))
        wm_skip("all %u callers would be producers", work.args.callers);
    if (work.args.api == WM_API_WAIT)
        skip_if_waiting_deadlocks(queue, &work);
    wm_require_residency(queue, &work);
    work.args.rotating_blocks = rotating_blocks(queue, &work);
    return work;
}
