/* A sample is the time between two device events with enough launches between them to hide the
 * events' own cost. Samples are taken in rounds, each queued without a pause, until one round is
 * steady or the time is up. */
#include "runners/streaming/timing.h"

#include <math.h>

#include "runners/common/device.h"
#include "runners/common/energy.h"
#include "runners/common/point.h"
#include "runners/common/stats.h"

enum { ROUND = 7, SHORT_ROUND = 3, MAX_SAMPLES = 4096, MAX_LAUNCHES = 256 };
static const double SAMPLE_MS = 0.5, STEADY_PERCENT = 1, BURST_MS = 20;
/* For work that is behind, this spread will do, and a short round if a launch takes this long. */
static const double ROUGH_PERCENT = 5, LONG_MS = 1;

typedef struct {
    wm_timed_work work;
    size_t turn;
    unsigned launches; /* in a sample */
    double launch_ms;
    wm_event *starts[ROUND], *ends[ROUND];
} stopwatch;

static void launch_many(stopwatch *watch, unsigned launches)
{
    for (unsigned i = 0; i < launches; i++)
        watch->work.launch(watch->work.context, ++watch->turn);
}

static void pass(const stopwatch *watch, wm_moment moment)
{
    if (watch->work.around_sample)
        watch->work.around_sample(watch->work.context, moment);
}

/* Fills `ms` with the time of one launch in each sample, and returns the time of them all. */
static double run_round(stopwatch *watch, double *ms, unsigned samples)
{
    wm_event *starts[ROUND] = {0};
    /* A launch ahead of the first event keeps the device busy while the host queues the rest. */
    if (watch->launches > 1 && !watch->work.restore)
        launch_many(watch, 1);
    for (unsigned sample = 0; sample < samples; sample++) {
        if (watch->work.restore)
            watch->work.restore(watch->work.context);
        bool follows = sample > 0 && !watch->work.restore && !watch->work.around_sample;
        starts[sample] = follows ? watch->ends[sample - 1] : watch->starts[sample];
        pass(watch, WM_BEFORE_START);
        if (!follows)
            wm_event_record(starts[sample]);
        pass(watch, WM_AFTER_START);
        launch_many(watch, watch->launches);
        pass(watch, WM_BEFORE_END);
        wm_event_record(watch->ends[sample]);
        pass(watch, WM_AFTER_END);
    }
    double total = wm_event_ms(starts[0], watch->ends[samples - 1]);
    for (unsigned sample = 0; sample < samples; sample++)
        ms[sample] = wm_event_ms(starts[sample], watch->ends[sample]) / watch->launches;
    return total;
}

/* Buffers must be restored here too, and the counter cannot leave that out. */
static uint64_t run_burst(void *context)
{
    stopwatch *watch = context;
    unsigned samples = (unsigned)(BURST_MS / (watch->launch_ms * watch->launches + SAMPLE_MS)) + 1;
    for (unsigned sample = 0; sample < samples; sample++) {
        if (watch->work.restore)
            watch->work.restore(watch->work.context);
        launch_many(watch, watch->launches);
    }
    wm_device_wait();
    return (uint64_t)samples * watch->launches;
}

static double finish(stopwatch *watch, double *ms, size_t samples, const char *stopped)
{
    watch->launch_ms = wm_median(ms, samples);
    wm_report("spread_pct", "%.2f", wm_spread_percent(ms, samples));
    wm_report("mad_pct", "%.2f", wm_mad_percent(ms, samples));
    wm_report("samples", "%zu", samples);
    wm_report("stopped", "%s", stopped);
    wm_measure_energy(run_burst, watch);
    return watch->launch_ms;
}

double wm_measure_ms(wm_timed_work work)
{
    stopwatch watch = {.work = work, .launches = 1};
    for (unsigned i = 0; i < ROUND; i++) {
        watch.starts[i] = wm_event_new();
        watch.ends[i] = wm_event_new();
    }
    double limit_ms = (double)wm_number("time_limit_ms"), warm_up_ms, spent_ms = 0;
    run_round(&watch, &warm_up_ms, 1);
    watch.launches = warm_up_ms * MAX_LAUNCHES <= SAMPLE_MS
                         ? MAX_LAUNCHES
                         : (unsigned)(SAMPLE_MS / warm_up_ms) + 1;
    if (work.restore && watch.launches > work.restored_launches)
        watch.launches = work.restored_launches;
    if (work.most_launches && watch.launches > work.most_launches)
        watch.launches = work.most_launches;
    double behind_ms = work.behind_ms > 0 ? work.behind_ms : INFINITY;
    bool is_short = warm_up_ms * ROUND > limit_ms || warm_up_ms > fmax(behind_ms, LONG_MS);
    unsigned round = is_short ? SHORT_ROUND : ROUND;

    double *ms = wm_host_alloc(MAX_SAMPLES * sizeof *ms);
    size_t samples = 0;
    do {
        spent_ms += run_round(&watch, ms + samples, round);
        double spread = wm_spread_percent(ms + samples, round);
        bool is_full = round == ROUND || warm_up_ms * ROUND > limit_ms;
        if (spread < STEADY_PERCENT && is_full)
            return finish(&watch, ms + samples, round, "steady");
        if (spread < ROUGH_PERCENT && wm_median(ms + samples, round) > behind_ms)
            return finish(&watch, ms + samples, round, "behind");
        samples += round;
        round = is_full ? round : ROUND;
    } while (spent_ms < limit_ms && samples + round <= MAX_SAMPLES);
    return finish(&watch, ms, samples, "time_limit");
}

void wm_measure_bandwidth(wm_timed_launch *launch, void *context, double bytes)
{
    double ms = wm_measure_ms((wm_timed_work){.launch = launch, .context = context});
    wm_report("gbps", "%.6g", bytes / ms / 1e6);
    wm_report("launch_us", "%.3f", ms * 1e3);
}
