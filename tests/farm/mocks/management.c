/* Stands in for NVML, AMD SMI and ROCm SMI. Card N is at 50 + N degrees. Card 1 is throttled, but only at a
 * process's first reading after a point has begun. Card 2 runs a second process. All draw 200 W. */
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static int readings;
/* With MOCK_MIG, each card has one MIG device, which runs alone and has no sensors. */
static unsigned cards[] = {0, 1, 2, 100, 101, 102};

/* It moves in steps of 10 ms. */
static uint64_t millijoules(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 2000 * (100 * (uint64_t)now.tv_sec + (uint64_t)now.tv_nsec / 10000000);
}

int nvmlDeviceGetTotalEnergyConsumption(const unsigned *card, uint64_t *count)
{
    (void)card;
    *count = millijoules();
    return 0;
}

int rsmi_dev_energy_count_get(uint32_t index, uint64_t *count, float *microjoules, uint64_t *time)
{
    *count = 100 * millijoules();
    *microjoules = 10;
    *time = index;
    return 0;
}

int nvmlInit_v2(void)
{
    return 0;
}

int nvmlDeviceGetHandleByUUID(const char *uuid, unsigned **card)
{
    bool is_mig = getenv("MOCK_MIG");
    if (strlen(uuid) != 40 || strncmp(uuid, is_mig ? "MIG" : "GPU", 3) != 0 ||
        strncmp(uuid + 3, "-00000000-0000-0000-0000-00000000000", 36) != 0)
        return 6;
    *card = &cards[uuid[39] - '0' + (is_mig ? 3 : 0)];
    return 0;
}

int nvmlDeviceGetDeviceHandleFromMigDeviceHandle(unsigned *device, unsigned **card)
{
    *card = device - 3;
    return 0;
}

int nvmlDeviceGetClockInfo(const unsigned *card, int clock, unsigned *mhz)
{
    (void)card;
    *mhz = clock == 1 ? 1500 : clock == 2 ? 2600 : 1;
    return 0;
}

int nvmlDeviceGetTemperature(const unsigned *card, int sensor, unsigned *degrees)
{
    *degrees = 50 + *card;
    return sensor;
}

int nvmlDeviceGetCurrentClocksThrottleReasons(const unsigned *card, unsigned long long *bits)
{
    enum { IDLE = 1, POWER_CAP = 4 };
    *bits = *card == 1 && readings++ == 0 ? POWER_CAP : IDLE;
    return 0;
}

int nvmlDeviceGetComputeRunningProcesses_v2(const unsigned *card, unsigned *count, void *records)
{
    (void)records;
    *count = *card == 2 ? 2 : 1;
    return 0;
}

int rsmi_init(uint64_t flags)
{
    return (int)flags;
}

int rsmi_num_monitor_devices(uint32_t *count)
{
    *count = 3;
    return 0;
}

/* ROCm SMI numbers the cards backwards here. */
int rsmi_dev_pci_id_get(uint32_t index, uint64_t *address)
{
    *address = (uint64_t)(2 - index) << 8;
    return 0;
}

static uint16_t setting(const char *name)
{
    const char *value = getenv(name);
    return value ? (uint16_t)strtoul(value, NULL, 10) : 0;
}

/* The offsets are those of rsmi_gpu_metrics_t in ROCm 6.4, in 16-bit words. MOCK_STATUS fixes every
 * card's throttle_status, and MOCK_HOTTER adds degrees. With MOCK_RESIDENCIES the cards count their
 * throttling as MI300 does, and all have some behind them. */
int rsmi_dev_gpu_metrics_info_get(uint32_t index, uint16_t *metrics)
{
    enum { HOTSPOT = 3, CORE = 27, MEMORY = 29, THROTTLE = 34, POWER_RESIDENCY = 220 };
    int reading = readings++;
    metrics[HOTSPOT] = (uint16_t)(52 - index + setting("MOCK_HOTTER"));
    metrics[CORE] = 1500;
    metrics[MEMORY] = 2600;
    if (setting("MOCK_RESIDENCIES")) {
        metrics[THROTTLE] = metrics[THROTTLE + 1] = UINT16_MAX;
        metrics[POWER_RESIDENCY + (setting("MOCK_VERSION") == 27 ? 8 : 0)] =
            700 + (index == 1 && reading > 0);
    } else {
        metrics[THROTTLE] =
            setting("MOCK_STATUS") ? setting("MOCK_STATUS") : index == 1 && reading == 1;
    }
    return 0;
}

/* Processes 0, 1 and 2 run on the devices with those numbers, and process 3 on device 0. */
int rsmi_compute_process_info_get(uint32_t (*processes)[8], uint32_t *count)
{
    for (*count = 0; *count < 4; ++*count)
        processes[*count][0] = *count;
    return 0;
}

int rsmi_compute_process_gpus_get(uint32_t process, uint32_t *devices, uint32_t *count)
{
    devices[0] = process % 3;
    *count = 1;
    return 0;
}

int amdsmi_init(uint64_t flags)
{
    return flags != 2;
}

int amdsmi_get_lib_version(uint32_t *version)
{
    version[0] = setting("MOCK_VERSION") ? setting("MOCK_VERSION") : 26;
    version[1] = 0;
    return 0;
}

int amdsmi_get_processor_handle_from_bdf(uint64_t address, unsigned **card)
{
    *card = &cards[address >> 8];
    return 0;
}

int amdsmi_get_gpu_metrics_info(const unsigned *card, uint16_t *metrics)
{
    return rsmi_dev_gpu_metrics_info_get(2 - *card, metrics);
}

int amdsmi_get_gpu_process_list(const unsigned *card, uint32_t *count, void *list)
{
    return nvmlDeviceGetComputeRunningProcesses_v2(card, count, list);
}

int amdsmi_get_energy_count(const unsigned *card, uint64_t *count, float *microjoules,
                            uint64_t *time)
{
    return rsmi_dev_energy_count_get(*card, count, microjoules, time);
}
