/* AMD SMI, or where a ROCm lacks it, the older ROCm SMI. Their calls return 0 for success. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "runners/common/amd_cards.h"
#include "runners/common/sensor.h"

enum { MAX_PROCESSES = 256, MAX_DEVICES = 256, LIMITS = 5, INIT_GPUS = 2, TOO_MANY = 15 };

/* Discrete RDNA 3 and 4 cards set this bit of throttle_status even when idle and cold. Their limit
 * is 110 degrees, so the bit is believed only near that. */
enum { HOTSPOT_BIT = 1 << 1, HOT_C = 100 };

/* In the order of their residency counters. */
static const char *const LIMIT_NAMES[LIMITS] = {"an external heat signal", "power cap", "heat",
                                                "regulator heat", "memory heat"};

/* The start of amdsmi_gpu_metrics_t and rsmi_gpu_metrics_t, with room for the rest. All ones means that a card lacks it. */
typedef struct {
    uint16_t header[2], edge_c, hotspot_c, before_clocks[23];
    uint16_t core_mhz, soc_mhz, memory_mhz, video_mhz[4];
    uint32_t throttle_status;
    uint64_t rest[2048];
} gpu_metrics;

/* Where in `rest` the library puts how long each limit has held the card back, by the first number of
 * its version; 0 if that is not known. MI300 and later have these counters in place of throttle_status.
 * A library older than they are leaves them as they were. */
#define RESIDENCIES_AT(version) ((version) < 27 ? 45 : (version) == 27 ? 47 : 0)

/* rsmi_process_info_t */
typedef struct {
    uint32_t id, rest[7];
} process_info;

static void *handle;          /* AMD SMI's */
static uint32_t device_index; /* ROCm SMI's */
static size_t residencies_at;
static bool has_false_hotspot, has_residencies_before;
static uint64_t residencies_before[LIMITS];
static gpu_metrics metrics;
static int (*amd_get_metrics)(void *, gpu_metrics *);
static int (*amd_get_processes)(void *, uint32_t *, void *);
static int (*amd_get_energy)(void *, uint64_t *, float *, uint64_t *);
static int (*get_metrics)(uint32_t, gpu_metrics *);
static int (*get_processes)(process_info *, uint32_t *);
static int (*get_process_devices)(uint32_t, uint32_t *, uint32_t *);
static int (*get_energy)(uint32_t, uint64_t *, float *, uint64_t *);

static unsigned known(uint16_t value)
{
    return value == UINT16_MAX ? 0 : value;
}

static bool read_metrics(void)
{
    return (handle ? amd_get_metrics(handle, &metrics) : get_metrics(device_index, &metrics)) == 0;
}

static void begin(void)
{
    has_residencies_before = read_metrics() && residencies_at > 0;
    memcpy(residencies_before, metrics.rest + residencies_at, sizeof residencies_before);
}

static const char *throttled_by(void)
{
    for (size_t i = 0; has_residencies_before && i < LIMITS; i++)
        if (metrics.rest[residencies_at + i] != residencies_before[i])
            return LIMIT_NAMES[i];
    uint32_t status = metrics.throttle_status == UINT32_MAX ? 0 : metrics.throttle_status;
    if (has_false_hotspot && known(metrics.hotspot_c) < HOT_C)
        status &= ~(uint32_t)HOTSPOT_BIT;
    return status ? "power or heat" : NULL;
}

static wm_reading read_device(void)
{
    if (!read_metrics())
        return (wm_reading){0};
    return (wm_reading){known(metrics.core_mhz), known(metrics.memory_mhz),
                        known(metrics.hotspot_c), throttled_by()};
}

static uint32_t processes_by_amd_smi(void)
{
    uint32_t count = 0; /* asks only for their number */
    uint64_t unwritten[256];
    int status = amd_get_processes(handle, &count, unwritten);
    return status == 0 || status == TOO_MANY ? count : 0;
}

static uint32_t processes_by_rocm_smi(void)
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
    return here;
}

static unsigned other_processes(void)
{
    uint32_t here = handle ? processes_by_amd_smi() : processes_by_rocm_smi();
    return here > 0 ? here - 1 : 0;
}

static double joules(void)
{
    uint64_t count, time;
    float microjoules_each;
    bool known =
        handle ? amd_get_energy(handle, &count, &microjoules_each, &time) == 0
               : get_energy && get_energy(device_index, &count, &microjoules_each, &time) == 0;
    return known ? (double)count * microjoules_each / 1e6 : 0;
}

static bool open_amd_smi(uint64_t address)
{
    static const char *const libraries[] = {"libamd_smi.so",
                                            "libamd_smi.so.27",
                                            "libamd_smi.so.26",
                                            "libamd_smi.so.25",
                                            "/opt/rocm/lib/libamd_smi.so",
                                            NULL};
    int (*init)(uint64_t);
    int (*get_version)(uint32_t *);
    int (*find)(uint64_t, void **);
    const wm_symbol symbols[] = {{"amdsmi_init", &init},
                                 {"amdsmi_get_lib_version", &get_version},
                                 {"amdsmi_get_processor_handle_from_bdf", &find},
                                 {"amdsmi_get_gpu_metrics_info", &amd_get_metrics},
                                 {"amdsmi_get_gpu_process_list", &amd_get_processes},
                                 {"amdsmi_get_energy_count", &amd_get_energy}};
    _Alignas(void *) uint32_t version[16];
    void *found;
    /* Older versions than that of ROCm 6.2 are left to ROCm SMI. */
    if (!wm_bind(libraries, symbols, sizeof symbols / sizeof *symbols) || init(INIT_GPUS) != 0 ||
        get_version(version) != 0 || version[0] * 100 + version[1] < 2406 ||
        find(address, &found) != 0)
        return false;
    handle = found;
    residencies_at = RESIDENCIES_AT(version[0]);
    return true;
}

static bool open_rocm_smi(uint64_t address)
{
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
        return false;
    wm_bind(libraries, &(wm_symbol){"rsmi_dev_energy_count_get", &get_energy}, 1);
    residencies_at = RESIDENCIES_AT(0);
    for (device_index = 0; device_index < count; device_index++) {
        uint64_t bits;
        if (get_address(device_index, &bits) == 0 &&
            (bits >> 32 << 16 | (bits & 0xFFFF)) == address)
            return true;
    }
    return false;
}

/* An AMD device's id is its bus address, such as 0000:c1:00.0. This packs it as amdsmi_bdf_t. */
static uint64_t address_of(const wm_device_info *device)
{
    static const unsigned SHIFTS[] = {16, 8, 3, 0};
    uint64_t address = 0;
    const char *at = device->uuid;
    for (size_t i = 0; i < 4 && *at; i++) {
        char *end;
        address |= strtoull(at, &end, 16) << SHIFTS[i];
        at = end + (*end != '\0');
    }
    return address;
}

const wm_sensor *wm_open_amd_sensor(const wm_device_info *device)
{
    static const wm_sensor sensor = {read_device, other_processes, joules, begin};
    unsigned long gfx = wm_gfx_number(device->arch);
    has_false_hotspot = (gfx >= 0x1100 && gfx <= 0x1102) || gfx >> 4 == 0x120;
    handle = NULL;
    return open_amd_smi(address_of(device)) || open_rocm_smi(address_of(device)) ? &sensor : NULL;
}
