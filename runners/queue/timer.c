#include "runners/queue/timer.h"

#include <math.h>

#include "runners/common/point.h"

enum {
    AHEAD = 64,             /* launches queued, with their resets, before the host waits */
    LONGEST_WITH_RESETS = 4 /* times run_ms */
};
/* A launch this long hides a cold start by itself. */
static const double LONG_LAUNCH_MS = 1;

struct wm_timer {
    wm_queue *queue;
    const wm_workload *work;
    double launch_ms;        /* with its reset, as last seen */
    wm_queue_tally *tallies; /* of the timed launches */
    uint32_t timed_launches;
    wm_event *began, *starts[AHEAD], *ends[AHEAD];
};

static void reset(const wm_timer *timer)
{
    if (timer->work->reset != WM_KEEP)
        wm_queue_reset(timer->queue, timer->work->reset == WM_FILL_FIRST);
}

/* Steps of the golden ratio spread any run of launches evenly over the possible rotations. */
static void launch(const wm_timer *timer, wm_queue_tally *tallies)
{
    wm_queue_args args = timer->work->args;
    uint32_t fraction = timer->timed_launches * 0x9E3779B9u;
    args.rotation = (unsigned)((uint64_t)fraction * args.rotating_blocks >> 32);
    args.tallies = tallies;
    wm_queue_launch(timer->queue, timer->work->kernel, args);
}

static void launch_timed(wm_timer *timer)
{
    launch(timer, timer->tallies);
    timer->timed_launches++;
}

static void run_untimed(const wm_timer *timer, uint64_t times)
{
    for (uint64_t i = 0; i < times; i++) {
        reset(timer);
        launch(timer, timer->queue->tallies);
    }
}

static uint64_t launches_in(const wm_timer *timer, double ms)
{
    return (uint64_t)fmax(1, round(ms / timer->launch_ms));
}

wm_timer *wm_warm_up(wm_queue *queue, const wm_workload *work)
{
    wm_timer *timer = wm_host_alloc(sizeof *timer);
    *timer = (wm_timer){.queue = queue, .work = work, .began = wm_event_new()};
    timer->tallies = wm_queue_new_tallies(queue);
    for (size_t i = 0; i < AHEAD; i++) {
        timer->starts[i] = wm_event_new();
        timer->ends[i] = wm_event_new();
    }
    double left_ms = (double)wm_number("warmup_ms");
    uint64_t times = 1;
    do {
        wm_event_record(timer->began);
        run_untimed(timer, times);
        wm_event_record(timer->ends[0]);
        double ms = fmax(wm_event_ms(timer->began, timer->ends[0]), 1e-3);
        timer->launch_ms = ms / (double)times;
        left_ms -= ms;
        times = (uint64_t)fmin(4.0 * (double)times, ceil(fmax(left_ms, 0) / timer->launch_ms));
    } while (times > 0);
    wm_queue_collect(queue, queue->tallies);
    return timer;
}

static wm_sample run_back_to_back(wm_timer *timer, double ms)
{
    wm_sample sample = {.launches = launches_in(timer, ms)};
    /* This warms the cache after a move, and keeps the device busy while the host queues the rest. */
    run_untimed(timer, timer->launch_ms < LONG_LAUNCH_MS ? 1 : 0);
    wm_event_record(timer->began);
    for (uint64_t i = 0; i < sample.launches; i++)
        launch_timed(timer);
    wm_event_record(timer->ends[0]);
    sample.ms = sample.counted_ms = fmax(wm_event_ms(timer->began, timer->ends[0]), 1e-4);
    sample.busy_ms = sample.ms;
    return sample;
}

/* Each launch has events of its own, so that its reset is not timed. The sample ends when its
 * launches have had their time, or when the resets have taken too long. */
static wm_sample run_with_resets(wm_timer *timer, double ms)
{
    wm_sample sample = {0};
    size_t ahead = (size_t)fmin(AHEAD, (double)launches_in(timer, ms / 2));
    wm_event_record(timer->began);
    do {
        for (size_t i = 0; i < ahead; i++) {
            reset(timer);
            wm_event_record(timer->starts[i]);
            launch_timed(timer);
            wm_event_record(timer->ends[i]);
        }
        for (size_t i = 0; i < ahead; i++)
            sample.ms += fmax(wm_event_ms(timer->starts[i], timer->ends[i]), 1e-4);
        sample.launches += ahead;
        sample.busy_ms = fmax(wm_event_ms(timer->began, timer->ends[ahead - 1]), sample.ms);
        sample.counted_ms = fmax(sample.ms, sample.busy_ms / LONGEST_WITH_RESETS);
    } while (sample.counted_ms < ms);
    return sample;
}

wm_sample wm_time_sample(void *context, double ms)
{
    wm_timer *timer = context;
    wm_queue *queue = timer->queue;
    wm_sample sample =
        timer->work->reset == WM_KEEP ? run_back_to_back(timer, ms) : run_with_resets(timer, ms);
    timer->launch_ms = sample.busy_ms / (double)sample.launches;
    wm_queue_collect(queue, queue->tallies);
    sample.tally = wm_queue_collect(queue, timer->tallies);
    return sample;
}
