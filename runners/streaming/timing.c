/* A sample is the time between two device events with enough launches between them to hide the
 * events' own cost. Samples are taken in rounds, each queued without a pause, until one round is
 * steady or the time is up. */
#include "runners/streaming/timing.h"

#include "runners/common/device.h"
#include "runners/common/point.h"
#include "runners/common/stats.h"

enum { ROUND = 7, SHORT_ROUND = 3, MAX_SAMPLES = 4096, MAX_LAUNCHES = 256 };
static const double SAMPLE_MS = 0.5, STEADY_PERCENT = 1;

typedef struct {
    wm_timed_launch *launch;
    void *context;
    size_t turn;
    wm_event *marks[ROUND + 1];
} stopwatch;

/* Fills `ms` with the time of one launch in each sample, and returns the time of them all. */
static double run_round(stopwatch *watch, double *ms, unsigned samples, unsigned launches)
{
    /* A launch ahead of the first event keeps the device busy while the host queues the rest. */
    if (launches > 1)
        watch->launch(watch->context, ++watch->turn);
    wm_event_record(watch->marks[0]);
    for (unsigned sample = 1; sample <= samples; sample++) {
        for (unsigned i = 0; i < launches; i++)
            watch->launch(watch->context, ++watch->turn);
        wm_event_record(watch->marks[sample]);
    }
    double total = wm_event_ms(watch->marks[0], watch->marks[samples]);
    for (unsigned sample = 0; sample < samples; sample++)
        ms[sample] = wm_event_ms(watch->marks[sample], watch->marks[sample + 1]) / launches;
    return total;
}

static void report(double *ms, size_t samples, double bytes, const char *stopped)
{
    double median = wm_median(ms, samples);
    wm_report("gbps", "%.6g", bytes / median / 1e6);
    wm_report("launch_us", "%.3f", median * 1e3);
    wm_report("spread_pct", "%.2f", wm_spread_percent(ms, samples));
    wm_report("samples", "%zu", samples);
    wm_report("stopped", "%s", stopped);
}

void wm_measure_bandwidth(wm_timed_launch *launch, void *context, double bytes)
{
    stopwatch watch = {.launch = launch, .context = context};
    for (unsigned i = 0; i <= ROUND; i++)
        watch.marks[i] = wm_event_new();
    double limit_ms = (double)wm_number("time_limit_ms"), warm_up_ms, spent_ms = 0;
    run_round(&watch, &warm_up_ms, 1, 1);
    unsigned launches = warm_up_ms * MAX_LAUNCHES <= SAMPLE_MS
                            ? MAX_LAUNCHES
                            : (unsigned)(SAMPLE_MS / warm_up_ms) + 1;
    unsigned round = warm_up_ms * ROUND > limit_ms ? SHORT_ROUND : ROUND;

    double *ms = wm_host_alloc(MAX_SAMPLES * sizeof *ms);
    size_t samples = 0;
    do {
        spent_ms += run_round(&watch, ms + samples, round, launches);
        if (wm_spread_percent(ms + samples, round) < STEADY_PERCENT) {
            report(ms + samples, round, bytes, "steady");
            return;
        }
        samples += round;
    } while (spent_ms < limit_ms && samples + round <= MAX_SAMPLES);
    report(ms, samples, bytes, "time_limit");
}
