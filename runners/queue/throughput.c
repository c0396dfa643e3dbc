/* The window is a row of samples, each a run of launches between two device events. The host stays
 * one sample ahead of the device, so no launch waits for a round trip. */
#include "runners/queue/throughput.h"

#include <inttypes.h>
#include <math.h>

#include "runners/common/point.h"
#include "runners/common/stats.h"

enum { PLANNED_SAMPLES = 10, MAX_SAMPLES = 32 };

static void launch_times(wm_queue *queue, const wm_workload *work, wm_queue_tally *tallies,
                         uint64_t times)
{
    wm_queue_args args = work->args;
    args.tallies = tallies;
    for (uint64_t i = 0; i < times; i++)
        wm_queue_launch(queue, work->kernel, args);
}

/* Returns the milliseconds that one launch takes. Even with no warm-up asked for, one launch loads
 * the kernel and gives that estimate. */
static double warm_up(wm_queue *queue, const wm_workload *work, double warmup_ms)
{
    wm_event *start = wm_event_new(), *end = wm_event_new();
    double spent_ms = 0, launch_ms;
    uint64_t times = 1;
    do {
        wm_event_record(start);
        launch_times(queue, work, queue->tallies, times);
        wm_event_record(end);
        double ms = fmax(wm_event_ms(start, end), 1e-3);
        launch_ms = ms / (double)times;
        spent_ms += ms;
        times =
            (uint64_t)fmin(4.0 * (double)times, ceil(fmax(warmup_ms - spent_ms, 0) / launch_ms));
    } while (times > 0);
    return launch_ms;
}

static void report(const wm_queue_tally *total, double ms)
{
    double per_mops = ms * 1000;
    wm_report("elapsed_ms", "%.4f", ms);
    wm_report("enq_success", "%" PRIu64, total->enqueued);
    wm_report("enq_fail", "%" PRIu64, total->refused);
    wm_report("deq_success", "%" PRIu64, total->dequeued);
    wm_report("deq_empty", "%" PRIu64, total->empty);
    wm_report("succ_mops", "%.6f", (double)(total->enqueued + total->dequeued) / per_mops);
    wm_report("enq_mops", "%.6f", (double)total->enqueued / per_mops);
    wm_report("deq_mops", "%.6f", (double)total->dequeued / per_mops);
    wm_report("empty_mops", "%.6f", (double)total->empty / per_mops);
    wm_report("fail_mops", "%.6f", (double)total->refused / per_mops);
}

void wm_measure_throughput(wm_queue *queue, const wm_workload *work)
{
    wm_queue_tally *tallies[MAX_SAMPLES], total = {0};
    wm_event *edges[MAX_SAMPLES + 1];
    uint64_t times[MAX_SAMPLES], launches = 0;
    double rates[MAX_SAMPLES], run_ms = (double)wm_number("run_ms");
    wm_queue_tally *all_tallies = wm_device_alloc(MAX_SAMPLES * queue->waves * sizeof total);
    for (size_t i = 0; i <= MAX_SAMPLES; i++)
        edges[i] = wm_event_new();

    if (wm_queue_fill(queue, work->prefill) != work->prefill)
        wm_wrong("an idle queue refused a value before holding %" PRIu64, work->prefill);
    double launch_ms = warm_up(queue, work, (double)wm_number("warmup_ms"));

    size_t samples = 0;
    wm_event_record(edges[0]);
    for (double planned_ms = 0; planned_ms < run_ms && samples < MAX_SAMPLES; samples++) {
        times[samples] = (uint64_t)ceil(run_ms / PLANNED_SAMPLES / launch_ms);
        tallies[samples] = all_tallies + samples * queue->waves;
        launch_times(queue, work, tallies[samples], times[samples]);
        wm_event_record(edges[samples + 1]);
        /* Waits only for the sample before the one just queued. */
        double done_ms = samples ? wm_event_ms(edges[0], edges[samples]) : 0;
        launch_ms = samples ? fmax(done_ms, 1e-3) / (double)launches : launch_ms;
        launches += times[samples];
        planned_ms = samples ? done_ms + (double)times[samples] * launch_ms : 0;
    }

    for (size_t i = 0; i < samples; i++) {
        wm_queue_tally sample = wm_queue_collect(queue, tallies[i]);
        rates[i] =
            (double)(sample.enqueued + sample.dequeued) / wm_event_ms(edges[i], edges[i + 1]);
        wm_tally_add(&total, &sample);
    }
    wm_queue_collect(queue, queue->tallies);
    wm_queue_check_conservation(queue);

    report(&total, wm_event_ms(edges[0], edges[samples]));
    wm_report("launches", "%" PRIu64, launches);
    wm_report("samples", "%zu", samples);
    wm_report("spread_pct", "%.3f", wm_spread_percent(rates, samples));
}
