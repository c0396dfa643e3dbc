/* AMD's management library. Its calls return 0 for success. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "runners/common/amd_cards.h"
#include "runners/common/sensor.h"

enum { MAX_PROCESSES = 256, MAX_DEVICES = 256, LIMITS = 5 };

/* Discrete RDNA 3 and 4 cards set this bit of throttle_status even when idle and cold. Their limit
 * is 110 degrees, so the bit is believed only near that. */
enum { HOTSPOT_BIT = 1 << 1, HOT_C = 100 };

/* In the order of their residency counters. */
static const char *const LIMIT_NAMES[LIMITS] = {"an external heat signal", "power cap", "heat",
                                                "regulator heat", "memory heat"};

/* The start of rsmi_gpu_metrics_t, with room for the rest. All ones means that a card lacks it. */
typedef struct {
    uint16_t header[2], edge_c, hotspot_c, before_clocks[23];
    uint16_t core_mhz, soc_mhz, memory_mhz, video_mhz[4];
    uint32_t throttle_status;
    uint64_t before_residencies[45];
    /* How long each limit has held the card back. MI300 and later have these in place of
     * throttle_status. A library older than they are leaves them as they were. */
    uint64_t residencies[LIMITS];
    uint64_t rest[2048];
} gpu_metrics;

/* rsmi_process_info_t */
typedef struct {
    uint32_t id, rest[7];
} process_info;

static uint32_t device_index;
static bool has_false_hotspot, has_residencies_before;
static uint64_t residencies_before[LIMITS];
static gpu_metrics metrics;
static int (*get_metrics)(uint32_t, gpu_metrics *);
static int (*get_processes)(process_info *, uint32_t *);
static int (*get_process_devices)(uint32_t, uint32_t *, uint32_t *);
static int (*get_energy)(uint32_t, uint64_t *, float *, uint64_t *);

static unsigned known(uint16_t value)
{
    return value == UINT16_MAX ? 0 : value;
}

static void begin(void)
{
    has_residencies_before = get_metrics(device_index, &metrics) == 0;
    memcpy(residencies_before, metrics.residencies, sizeof residencies_before);
}

static const char *throttled_by(void)
{
    for (size_t i = 0; has_residencies_before && i < LIMITS; i++)
        if (metrics.residencies[i] != residencies_before[i])
            return LIMIT_NAMES[i];
    uint32_t status = metrics.throttle_status == UINT32_MAX ? 0 : metrics.throttle_status;
    if (has_false_hotspot && known(metrics.hotspot_c) < HOT_C)
        status &= ~(uint32_t)HOTSPOT_BIT;
    return status ? "power or heat" : NULL;
}

static wm_reading read_device(void)
{
    if (get_metrics(device_index, &metrics) != 0)
        return (wm_reading){0};
    return (wm_reading){known(metrics.core_mhz), known(metrics.memory_mhz),
                        known(metrics.hotspot_c), throttled_by()};
}

static unsigned other_processes(void)
{
    static process_info processes[MAX_PROCESSES];
    uint32_t count = MAX_PROCESSES, here = 0;
    if (get_processes(processes, &count) != 0)
        return 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t devices[MAX_DEVICES], used = MAX_DEVICES;
        if (get_process_devices(processes[i].id, devices, &used) != 0)
            continue;
        for (uint32_t j = 0; j < used; j++)
            here += devices[j] == device_index;
    }
    return here > 0 ? here - 1 : 0;
}

static double joules(void)
{
    uint64_t count, time;
    float microjoules_each;
    bool known = get_energy && get_energy(device_index, &count, &microjoules_each, &time) == 0;
    return known ? (double)count * microjoules_each / 1e6 : 0;
}

const wm_sensor *wm_open_rocm_smi(const wm_device_info *device)
{
    static const wm_sensor sensor = {read_device, other_processes, joules, begin};
    static const char *const libraries[] = {"librocm_smi64.so", "librocm_smi64.so.1",
                                            "/opt/rocm/lib/librocm_smi64.so", NULL};
    int (*init)(uint64_t);
    int (*get_count)(uint32_t *);
    int (*get_address)(uint32_t, uint64_t *);
    const wm_symbol symbols[] = {{"rsmi_init", &init},
                                 {"rsmi_num_monitor_devices", &get_count},
                                 {"rsmi_dev_pci_id_get", &get_address},
                                 {"rsmi_dev_gpu_metrics_info_get", &get_metrics},
                                 {"rsmi_compute_process_info_get", &get_processes},
                                 {"rsmi_compute_process_gpus_get", &get_process_devices}};
    uint32_t count = 0;
    if (!wm_bind(libraries, symbols, sizeof symbols / sizeof *symbols) || init(0) != 0 ||
        get_count(&count) != 0)
        return NULL;
    wm_bind(libraries, &(wm_symbol){"rsmi_dev_energy_count_get", &get_energy}, 1);
    unsigned long gfx = wm_gfx_number(device->arch);
    has_false_hotspot = (gfx >= 0x1100 && gfx <= 0x1102) || gfx >> 4 == 0x120;
    /* An AMD device's id is its bus address. */
    for (device_index = 0; device_index < count; device_index++) {
        uint64_t bits;
        char address[32];
        if (get_address(device_index, &bits) != 0)
            continue;
        snprintf(address, sizeof address, "%04x:%02x:%02x.%x", (unsigned)(bits >> 32),
                 (unsigned)(bits >> 8 & 0xFF), (unsigned)(bits >> 3 & 0x1F), (unsigned)(bits & 7));
        if (strcasecmp(address, device->uuid) == 0)
            return &sensor;
    }
    return NULL;
}
