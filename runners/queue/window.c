#include "runners/queue/window.h"

#include <inttypes.h>
#include <math.h>

#include "runners/common/point.h"
#include "runners/common/stats.h"

enum {
    PLANNED_SAMPLES = 10,
    RESETS_AHEAD = 64,      /* launches queued, with their resets, before the host waits */
    LONGEST_WITH_RESETS = 4 /* times run_ms */
};

static void reset(wm_queue *queue, const wm_workload *work)
{
    if (work->reset != WM_KEEP)
        wm_queue_reset(queue, work->reset == WM_FILL_FIRST);
}

static void launch(wm_queue *queue, const wm_workload *work, wm_queue_tally *tallies)
{
    wm_queue_args args = work->args;
    args.tallies = tallies;
    wm_queue_launch(queue, work->kernel, args);
}

double wm_warm_up(wm_queue *queue, const wm_workload *work, double warmup_ms)
{
    wm_event *start = wm_event_new(), *end = wm_event_new();
    double spent_ms = 0, launch_ms;
    uint64_t times = 1;
    do {
        wm_event_record(start);
        for (uint64_t i = 0; i < times; i++) {
            reset(queue, work);
            launch(queue, work, queue->tallies);
        }
        wm_event_record(end);
        double ms = fmax(wm_event_ms(start, end), 1e-3);
        launch_ms = ms / (double)times;
        spent_ms += ms;
        times =
            (uint64_t)fmin(4.0 * (double)times, ceil(fmax(warmup_ms - spent_ms, 0) / launch_ms));
    } while (times > 0);
    wm_queue_collect(queue, queue->tallies);
    return launch_ms;
}

void wm_window_add_sample(wm_window *window, const wm_queue_tally *tally, double ms)
{
    wm_tally_add(&window->total, tally);
    window->ms += ms;
    if (window->samples < WM_MAX_SAMPLES)
        window->rates[window->samples++] = (double)(tally->enqueued + tally->dequeued) / ms;
}

/* Each sample is a run of launches between two device events. The host stays one sample ahead of
 * the device, so no launch waits for a round trip. */
static wm_window run_back_to_back(wm_queue *queue, const wm_workload *work, double run_ms,
                                  double launch_ms)
{
    wm_window window = {0};
    wm_event *edges[WM_MAX_SAMPLES + 1];
    wm_queue_tally *tallies = wm_device_alloc(WM_MAX_SAMPLES * queue->waves * sizeof *tallies);
    for (size_t i = 0; i <= WM_MAX_SAMPLES; i++)
        edges[i] = wm_event_new();

    size_t samples = 0;
    wm_event_record(edges[0]);
    for (double planned_ms = 0; planned_ms < run_ms && samples < WM_MAX_SAMPLES; samples++) {
        uint64_t times = (uint64_t)ceil(run_ms / PLANNED_SAMPLES / launch_ms);
        for (uint64_t i = 0; i < times; i++)
            launch(queue, work, tallies + samples * queue->waves);
        wm_event_record(edges[samples + 1]);
        /* Waits only for the sample before the one just queued. */
        double done_ms = samples ? wm_event_ms(edges[0], edges[samples]) : 0;
        launch_ms = samples ? fmax(done_ms, 1e-3) / (double)window.launches : launch_ms;
        window.launches += times;
        planned_ms = samples ? done_ms + (double)times * launch_ms : 0;
    }
    for (size_t i = 0; i < samples; i++) {
        wm_queue_tally tally = wm_queue_collect(queue, tallies + i * queue->waves);
        wm_window_add_sample(&window, &tally, wm_event_ms(edges[i], edges[i + 1]));
    }
    return window;
}

/* Each launch has events of its own, so that its reset is not timed. A sample ends when its launches
 * have had their time, or when the resets have taken too long. */
static wm_window run_with_resets(wm_queue *queue, const wm_workload *work, double run_ms,
                                 double launch_ms)
{
    wm_window window = {0};
    wm_event *began = wm_event_new(), *starts[RESETS_AHEAD], *ends[RESETS_AHEAD];
    wm_queue_tally *tallies = wm_queue_new_tallies(queue);
    double sample_ms = run_ms / PLANNED_SAMPLES, all_ms = 0;
    size_t ahead = (size_t)fmin(RESETS_AHEAD, sample_ms / launch_ms / 4);
    if (ahead == 0)
        ahead = 1;
    for (size_t i = 0; i < ahead; i++) {
        starts[i] = wm_event_new();
        ends[i] = wm_event_new();
    }
    while (window.ms < run_ms && all_ms < LONGEST_WITH_RESETS * run_ms) {
        double timed_ms = 0, spent_ms = 0;
        wm_event_record(began);
        while (timed_ms < sample_ms && spent_ms < LONGEST_WITH_RESETS * sample_ms) {
            for (size_t i = 0; i < ahead; i++) {
                reset(queue, work);
                wm_event_record(starts[i]);
                launch(queue, work, tallies);
                wm_event_record(ends[i]);
            }
            for (size_t i = 0; i < ahead; i++)
                timed_ms += wm_event_ms(starts[i], ends[i]);
            spent_ms = wm_event_ms(began, ends[ahead - 1]);
            window.launches += ahead;
        }
        wm_queue_tally tally = wm_queue_collect(queue, tallies);
        wm_window_add_sample(&window, &tally, timed_ms);
        all_ms += spent_ms;
    }
    wm_queue_collect(queue, queue->tallies);
    return window;
}

wm_window wm_run_window(wm_queue *queue, const wm_workload *work, double run_ms, double launch_ms)
{
    return work->reset == WM_KEEP ? run_back_to_back(queue, work, run_ms, launch_ms)
                                  : run_with_resets(queue, work, run_ms, launch_ms);
}

void wm_window_report(wm_window *window)
{
    const wm_queue_tally *total = &window->total;
    double per_mops = window->ms * 1000;
    wm_report("elapsed_ms", "%.4f", window->ms);
    wm_report("enq_success", "%" PRIu64, total->enqueued);
    wm_report("enq_fail", "%" PRIu64, total->refused);
    wm_report("deq_success", "%" PRIu64, total->dequeued);
    wm_report("deq_empty", "%" PRIu64, total->empty);
    wm_report("succ_mops", "%.6f", (double)(total->enqueued + total->dequeued) / per_mops);
    wm_report("enq_mops", "%.6f", (double)total->enqueued / per_mops);
    wm_report("deq_mops", "%.6f", (double)total->dequeued / per_mops);
    wm_report("empty_mops", "%.6f", (double)total->empty / per_mops);
    wm_report("fail_mops", "%.6f", (double)total->refused / per_mops);
    wm_report("launches", "%" PRIu64, window->launches);
    wm_report("samples", "%zu", window->samples);
    wm_report("spread_pct", "%.3f", wm_spread_percent(window->rates, window->samples));
}
