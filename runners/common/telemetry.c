/* A thread of its own takes the readings, so that none stands between two launches. */
#include "runners/common/telemetry.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "runners/common/energy.h"
#include "runners/common/point.h"
#include "runners/common/sensor.h"
#include "runners/common/stats.h"

enum { PERIOD_NS = 100 * 1000 * 1000, READINGS_PER_CENSUS = 5, KEPT_READINGS = 1024 };

static const wm_sensor *sensor;
static pthread_t watcher;
static sem_t stop_asked;
static bool watching;

/* The watcher's alone until it is joined. */
static struct {
    double core_mhz[KEPT_READINGS], memory_mhz[KEPT_READINGS];
    size_t readings;
    unsigned temperature_c, other_processes;
    const char *throttled;
} seen;

static void take_reading(void)
{
    wm_reading reading = sensor->read();
    seen.core_mhz[seen.readings % KEPT_READINGS] = reading.core_mhz;
    seen.memory_mhz[seen.readings % KEPT_READINGS] = reading.memory_mhz;
    seen.readings++;
    if (reading.temperature_c > seen.temperature_c)
        seen.temperature_c = reading.temperature_c;
    if (reading.throttled)
        seen.throttled = reading.throttled;
}

static void take_census(void)
{
    unsigned others = sensor->other_processes();
    if (others > seen.other_processes)
        seen.other_processes = others;
}

static void *watch(void *unused)
{
    for (;;) {
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        until.tv_nsec += PERIOD_NS;
        until.tv_sec += until.tv_nsec / 1000000000;
        until.tv_nsec %= 1000000000;
        if (sem_timedwait(&stop_asked, &until) == 0)
            return unused;
        take_reading();
        if (seen.readings % READINGS_PER_CENSUS == 0)
            take_census();
    }
}

static void stop_watching(void *unused)
{
    (void)unused;
    if (!watching)
        return;
    sem_post(&stop_asked);
    pthread_join(watcher, NULL);
    sem_destroy(&stop_asked);
    watching = false;
}

void wm_telemetry_open(void)
{
    const wm_device_info *device = wm_device();
    static char opened_for[sizeof device->uuid];
    const char *wanted = getenv("TELEMETRY");
    if (strcmp(opened_for, device->uuid) == 0 || (wanted && strcmp(wanted, "0") == 0))
        return;
    memcpy(opened_for, device->uuid, sizeof opened_for);
    if (strncmp(device->arch, "sm_", 3) == 0)
        sensor = wm_open_nvml(device);
    else if (strncmp(device->arch, "gfx", 3) == 0)
        sensor = wm_open_amd_sensor(device);
}

void wm_telemetry_start(void)
{
    wm_telemetry_open();
    wm_energy_start(sensor);
    if (!sensor)
        return;
    memset(&seen, 0, sizeof seen);
    if (sensor->begin)
        sensor->begin();
    take_census();
    sem_init(&stop_asked, 0, 0);
    watching = pthread_create(&watcher, NULL, watch, NULL) == 0;
    wm_defer(stop_watching, NULL);
}

static void report_if_known(const char *column, double value)
{
    if (value > 0)
        wm_report(column, "%.0f", value);
}

void wm_telemetry_report(void)
{
    if (!sensor)
        return;
    stop_watching(NULL);
    take_reading();
    take_census();
    wm_energy_finish();
    size_t kept = seen.readings < KEPT_READINGS ? seen.readings : KEPT_READINGS;
    report_if_known("core_mhz", wm_median(seen.core_mhz, kept));
    report_if_known("memory_mhz", wm_median(seen.memory_mhz, kept));
    report_if_known("temperature_c", seen.temperature_c);

    char company[64] = "";
    if (seen.other_processes > 0)
        snprintf(company, sizeof company, "beside %u other process%s", seen.other_processes,
                 seen.other_processes > 1 ? "es" : "");
    if (seen.throttled)
        wm_report("disturbed", "throttled by %s%s%s", seen.throttled, *company ? "; " : "",
                  company);
    else if (*company)
        wm_report("disturbed", "%s", company);
}
