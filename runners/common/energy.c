/* A counter moves in steps, about ten a second, and takes milliseconds to read. So a thread of its own
 * times two steps while the work goes on, which gives the power; the work's own rate gives the rest. */
#include "runners/common/energy.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#include "runners/common/clock.h"
#include "runners/common/point.h"

enum { SETTLE_US = 250000, SPAN_US = 500000, POLL_US = 1000, PATIENCE_NS = 1000 * 1000 * 1000 };

typedef struct {
    double joules;
    uint64_t ns;
} reading;

static double (*read_joules)(void);
static reading at_start;

typedef struct {
    double watts;
    atomic_bool is_done;
} meter;

static reading now(void)
{
    double joules = read_joules();
    return (reading){joules, wm_host_ns()};
}

static reading next_step(void)
{
    reading first = now(), last = first;
    while (last.joules == first.joules && last.ns - first.ns < PATIENCE_NS) {
        usleep(POLL_US);
        last = now();
    }
    return last;
}

static double watts_between(reading first, reading last)
{
    return first.joules > 0 ? (last.joules - first.joules) * 1e9 / (double)(last.ns - first.ns) : 0;
}

static void *watch(void *argument)
{
    meter *self = argument;
    usleep(SETTLE_US);
    reading first = next_step();
    usleep(SPAN_US);
    self->watts = watts_between(first, next_step());
    self->is_done = true; /* `watts` is read only after the join */
    return NULL;
}

static void report(const char *of, double watts, double seconds)
{
    read_joules = NULL;
    if (watts <= 0)
        return;
    wm_report("?energy_j", "%.4g", watts * seconds);
    wm_report("?energy_of", "%s", of);
    wm_report("?power_w", "%.1f", watts);
}

void wm_measure_energy(wm_energy_burst *burst, void *context)
{
    meter self = {0};
    pthread_t watcher;
    if (!read_joules || pthread_create(&watcher, NULL, watch, &self) != 0)
        return;
    uint64_t start = wm_host_ns(), launches = 0;
    do
        launches += burst(context);
    while (!self.is_done);
    double seconds = (double)(wm_host_ns() - start) / 1e9;
    pthread_join(watcher, NULL);
    report("launch", self.watts, seconds / (double)launches);
}

void wm_energy_start(const wm_sensor *sensor)
{
    static bool has_warned;
    read_joules = NULL;
    if (!wm_is("with_energy", "1"))
        return;
    if (sensor && sensor->joules() > 0) {
        read_joules = sensor->joules;
        at_start = next_step();
    } else if (!has_warned) {
        has_warned = true;
        fprintf(stderr, "wavemill: warning: ENERGY=1 measures nothing on %s: %s\n",
                wm_device()->name,
                sensor ? "it has no energy counter of its own"
                       : "it has no sensor; that needs a GPU that NVML or AMD SMI knows, and no "
                         "TELEMETRY=0");
    }
}

void wm_energy_finish(void)
{
    if (!read_joules)
        return;
    reading at_end = next_step();
    report("point", watts_between(at_start, at_end), (double)(at_end.ns - at_start.ns) / 1e9);
}
