#include "runners/queue/latency.h"

#include <math.h>
#include <stdio.h>

#include "runners/common/point.h"
#include "runners/queue/timer.h"

static void merge(wm_latencies *sum, const wm_latencies *more)
{
    for (size_t i = 0; i < WM_LATENCY_BUCKETS; i++)
        sum->counts[i] += more->counts[i];
    sum->longest = more->longest > sum->longest ? more->longest : sum->longest;
}

static double middle_of(size_t bucket)
{
    size_t shift = bucket < WM_LATENCY_STEPS ? 0 : bucket / WM_LATENCY_STEPS - 1;
    return ldexp((double)(bucket - shift * WM_LATENCY_STEPS) + 0.5, (int)shift) - 0.5;
}

/* In ticks: the time within which `calls` of the calls ended. */
static double time_of_rank(const wm_latencies *times, uint64_t calls)
{
    size_t bucket = 0;
    for (uint64_t seen = times->counts[0]; seen < calls; seen += times->counts[bucket])
        bucket++;
    return fmin(middle_of(bucket), (double)times->longest);
}

static void report_time(const char *operation, const char *statistic, double ticks)
{
    char column[32];
    snprintf(column, sizeof column, "%s_%s_ns", operation, statistic);
    wm_report(column, "%.0f", ticks * 1e9 / wm_device()->tick_hz);
}

static void report(const char *operation, const wm_latencies *times)
{
    uint64_t calls = 0;
    for (size_t i = 0; i < WM_LATENCY_BUCKETS; i++)
        calls += times->counts[i];
    if (calls == 0)
        return;
    report_time(operation, "p50", time_of_rank(times, calls - calls / 2));
    report_time(operation, "p99", time_of_rank(times, calls - calls / 100));
    report_time(operation, "p999", time_of_rank(times, calls - calls / 1000));
    report_time(operation, "max", (double)times->longest);
}

void wm_measure_latency(wm_queue *queue, const wm_workload *work)
{
    size_t bytes = queue->grid.blocks * sizeof(wm_latency_log);
    wm_workload clocked = *work;
    clocked.kernel = queue->module->clocked;
    clocked.args.latencies = wm_device_alloc(bytes);
    wm_require_residency(queue, &clocked);

    wm_queue_prefill(queue, work->prefill);
    wm_timer *timer = wm_warm_up(queue, &clocked);
    wm_device_fill(clocked.args.latencies, 0, bytes);
    wm_run_window(queue, "latency", wm_time_sample, timer);

    wm_latency_log *logs = wm_host_alloc(bytes);
    wm_download(logs, clocked.args.latencies, bytes);
    for (size_t block = 1; block < queue->grid.blocks; block++) {
        merge(&logs->enqueues, &logs[block].enqueues);
        merge(&logs->dequeues, &logs[block].dequeues);
    }
    report("enq", &logs->enqueues);
    report("deq", &logs->dequeues);
}
