/* NVIDIA's management library. Its calls return 0 for success. */
#include <stdint.h>
#include <stdio.h>

#include "runners/common/sensor.h"

enum { CLOCK_SM = 1, CLOCK_MEMORY = 2, TEMPERATURE_DIE = 0, TOO_MANY = 7, MAX_PROCESSES = 256 };

/* Idling and clocks that the user has locked are not throttling, and are left out. */
static const struct {
    unsigned long long bits;
    const char *cause;
} THROTTLES[] = {
    {0x20 | 0x40, "heat"}, {0x80, "power brake"}, {0x08, "hardware slowdown"}, {0x04, "power cap"}};

/* A MIG device has processes of its own, and its card's clocks and temperature. */
static void *handle, *own_handle;
static int (*get_clock)(void *, int, unsigned *);
static int (*get_temperature)(void *, int, unsigned *);
static int (*get_throttles)(void *, unsigned long long *);
static int (*get_processes)(void *, unsigned *, void *);
static int (*get_millijoules)(void *, unsigned long long *);

static wm_reading read_device(void)
{
    wm_reading reading = {0};
    unsigned long long throttles = 0;
    get_clock(handle, CLOCK_SM, &reading.core_mhz);
    get_clock(handle, CLOCK_MEMORY, &reading.memory_mhz);
    get_temperature(handle, TEMPERATURE_DIE, &reading.temperature_c);
    get_throttles(handle, &throttles);
    for (size_t i = 0; i < sizeof THROTTLES / sizeof *THROTTLES && !reading.throttled; i++)
        if (throttles & THROTTLES[i].bits)
            reading.throttled = THROTTLES[i].cause;
    return reading;
}

/* Counts instead of comparing ids, which inside a container are the host's. */
static unsigned other_processes(void)
{
    static uint64_t records[MAX_PROCESSES][4];
    unsigned count = MAX_PROCESSES;
    int status = get_processes(own_handle, &count, records);
    return (status == 0 || status == TOO_MANY) && count > 0 ? count - 1 : 0;
}

static double joules(void)
{
    unsigned long long count;
    /* The card's counter would include what other MIG devices use. */
    return handle == own_handle && get_millijoules && get_millijoules(handle, &count) == 0
               ? (double)count / 1e3
               : 0;
}

static const char *name_of(const wm_device_info *device, const char *kind)
{
    static char name[64];
    const char *hex = device->uuid;
    snprintf(name, sizeof name, "%s-%.8s-%.4s-%.4s-%.4s-%.12s", kind, hex, hex + 8, hex + 12,
             hex + 16, hex + 20);
    return name;
}

const wm_sensor *wm_open_nvml(const wm_device_info *device)
{
    static const wm_sensor sensor = {read_device, other_processes, joules, NULL};
    static const char *const libraries[] = {"libnvidia-ml.so.1", NULL};
    int (*init)(void);
    int (*find)(const char *, void **);
    const wm_symbol symbols[] = {{"nvmlInit_v2", &init},
                                 {"nvmlDeviceGetHandleByUUID", &find},
                                 {"nvmlDeviceGetClockInfo", &get_clock},
                                 {"nvmlDeviceGetTemperature", &get_temperature},
                                 {"nvmlDeviceGetCurrentClocksThrottleReasons", &get_throttles},
                                 {"nvmlDeviceGetComputeRunningProcesses_v2", &get_processes}};
    if (!wm_bind(libraries, symbols, sizeof symbols / sizeof *symbols) || init() != 0)
        return NULL;
    wm_bind(libraries, &(wm_symbol){"nvmlDeviceGetTotalEnergyConsumption", &get_millijoules}, 1);
    /* NVML numbers devices its own way, and ignores CUDA_VISIBLE_DEVICES. */
    if (find(name_of(device, "GPU"), &handle) == 0) {
        own_handle = handle;
        return &sensor;
    }
    int (*get_card)(void *, void **);
    bool found =
        wm_bind(libraries, &(wm_symbol){"nvmlDeviceGetDeviceHandleFromMigDeviceHandle", &get_card},
                1) &&
        find(name_of(device, "MIG"), &own_handle) == 0 && get_card(own_handle, &handle) == 0;
    return found ? &sensor : NULL;
}
