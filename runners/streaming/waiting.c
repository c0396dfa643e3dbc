/* A sample is one call, from an idle device until it is idle again. The host's clock is noisier than
 * the device's, so there are many more samples than in timing.c. */
#include "runners/streaming/waiting.h"

#include "runners/common/clock.h"
#include "runners/common/device.h"
#include "runners/common/point.h"
#include "runners/common/stats.h"

enum { LEAST_SAMPLES = 3, ROUND = 31, MAX_SAMPLES = 3 * ROUND };
static const double STEADY_PERCENT = 2;

void wm_measure_waiting(wm_waited_call *call, void *context, double bytes)
{
    double us[MAX_SAMPLES], limit_us = 1e3 * (double)wm_number("time_limit_ms"), spent_us = 0;
    size_t turn = 2, count = 0, first = 0;
    bool steady = false;
    call(context, turn++);
    while (!steady && count < MAX_SAMPLES && (spent_us < limit_us || count < LEAST_SAMPLES)) {
        uint64_t start = wm_host_ns();
        call(context, turn++);
        spent_us += us[count++] = (double)(wm_host_ns() - start) / 1e3;
        steady =
            count % ROUND == 0 && wm_spread_percent(us + count - ROUND, ROUND) < STEADY_PERCENT;
        first = steady ? count - ROUND : 0;
    }
    double median = wm_median(us + first, count - first);
    wm_report("is_host_bound", "1");
    wm_report("gbps", "%.6g", bytes / median / 1e3);
    wm_report("launch_us", "%.3f", median);
    wm_report("spread_pct", "%.2f", wm_spread_percent(us + first, count - first));
    wm_report("samples", "%zu", count - first);
    wm_report("stopped", "%s",
              steady                ? "steady"
              : spent_us < limit_us ? "sample_limit"
                                    : "time_limit");
}

double wm_queued_us(wm_waited_call *call, void *context)
{
    enum { MOST_CALLS = 256, ENOUGH_NS = 2000000 };
    for (size_t calls = 4, turn = 2;; calls *= 4) {
        uint64_t start = wm_host_ns();
        for (size_t i = 0; i < calls; i++)
            call(context, turn++);
        wm_device_wait();
        uint64_t spent = wm_host_ns() - start;
        if (spent >= ENOUGH_NS || calls == MOST_CALLS)
            return (double)spent / 1e3 / (double)calls;
    }
}
