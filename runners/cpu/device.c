/* runners/common/device.h on the cpu platform. Launches finish before they return.
 *
 * WAVEMILL_WAVE_SIZE (32 or 64) and WAVEMILL_WORKERS in the environment shape the device. */
#include "runners/common/device.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "runners/common/clock.h"
#include "runners/common/point.h"
#include "runners/cpu/lanes.h"
#include "runners/cpu/snapshot.h"

enum { PAIR_LOCKS = 1024 };

struct wm_event {
    uint64_t ns;
};

static wm_device_info opened;
static wm_schedule *schedule;

uint64_t wm_cpu_ticks(void)
{
    return wm_host_ns();
}

void wm_cpu_copy_pair(void *to, const void *from, const void *shared)
{
    static struct {
        _Alignas(64) bool held;
    } locks[PAIR_LOCKS];
    bool *lock = &locks[(uintptr_t)shared / 64 % PAIR_LOCKS].held;
    /* Acquires the previous holder's copy; the release below publishes this one. */
    while (__atomic_test_and_set(lock, __ATOMIC_ACQUIRE))
        sched_yield();
    memcpy(to, from, 16);
    __atomic_clear(lock, __ATOMIC_RELEASE);
}

static unsigned from_environment(const char *name, unsigned fallback)
{
    const char *text = getenv(name);
    if (!text || !*text)
        return fallback;
    char *end;
    long value = strtol(text, &end, 10);
    if (*end || value < 1 || value > INT_MAX)
        wm_crash("%s=%s is not a positive whole number", name, text);
    return (unsigned)value;
}

static void read_model_name(char *name, size_t room)
{
    char line[256], model[200] = "CPU";
    FILE *file = fopen("/proc/cpuinfo", "r");
    while (file && fgets(line, sizeof line, file))
        if (sscanf(line, "model name : %199[^\n]", model) == 1)
            break;
    if (file)
        fclose(file);
    snprintf(name, room, "%s", model);
}

unsigned wm_device_count(void)
{
    return 1;
}

wm_device_info wm_device_describe(unsigned index)
{
    wm_device_info info = {.uuid = "cpu", .shared_bytes = (size_t)64 * 1024, .tick_hz = 1e9};
    struct utsname host;
    cpu_set_t allowed;
    (void)index;
    read_model_name(info.name, sizeof info.name);
    snprintf(info.arch, sizeof info.arch, "%.63s", uname(&host) == 0 ? host.machine : "cpu");
    int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    info.compute_units = from_environment("WAVEMILL_WORKERS", cores > 2 ? (unsigned)cores : 2);
    info.wave_size = from_environment("WAVEMILL_WAVE_SIZE", 32);
    if (info.wave_size != 32 && info.wave_size != 64)
        wm_crash("WAVEMILL_WAVE_SIZE=%u is neither 32 nor 64", info.wave_size);
    long cache = sysconf(_SC_LEVEL2_CACHE_SIZE);
    info.cache_bytes = (cache > 0 ? (size_t)cache : 1u << 20) * info.compute_units;
    snprintf(info.driver, sizeof info.driver, "%u workers, wave %u", info.compute_units,
             info.wave_size);
    return info;
}

void wm_device_open(unsigned index)
{
    opened = wm_device_describe(index);
}

const wm_device_info *wm_device(void)
{
    return &opened;
}

static void free_device_memory(void *memory)
{
    wm_snapshot_exclude_latest();
    free(memory);
}

void *wm_device_alloc(size_t bytes)
{
    void *memory;
    if (posix_memalign(&memory, WM_DEVICE_ALIGNMENT, bytes ? bytes : 1) != 0)
        wm_crash("allocating %zu bytes on the device: out of memory", bytes);
    wm_defer(free_device_memory, memory);
    wm_snapshot_include(memory, bytes);
    return memset(memory, 0, bytes);
}

void wm_device_fill(void *to, int byte, size_t bytes)
{
    memset(to, byte, bytes);
}

void wm_device_copy(void *to, const void *from, size_t bytes)
{
    memcpy(to, from, bytes);
}

void wm_upload(void *to, const void *from, size_t bytes)
{
    memcpy(to, from, bytes);
}

void wm_download(void *to, const void *from, size_t bytes)
{
    memcpy(to, from, bytes);
}

/* The product of three extents, or 0 if it is more than `limit`. */
static unsigned volume(const unsigned *extents, uint64_t limit)
{
    uint64_t area = (uint64_t)extents[0] * extents[1];
    return area <= limit && area * extents[2] <= limit ? (unsigned)(area * extents[2]) : 0;
}

void wm_launch_3d(wm_kernel kernel, wm_grid_3d shape, const void *args)
{
    wm_grid grid = {volume(shape.blocks, UINT_MAX), volume(shape.block_size, 1024),
                    shape.shared_bytes, shape.independent};
    if (grid.blocks == 0 || grid.block_size == 0 || grid.shared_bytes > opened.shared_bytes)
        wm_crash("launching a kernel: no device takes %ux%ux%u blocks of %ux%ux%u with %zu shared "
                 "bytes",
                 shape.blocks[0], shape.blocks[1], shape.blocks[2], shape.block_size[0],
                 shape.block_size[1], shape.block_size[2], grid.shared_bytes);
    wm_cpu_launch launch = {
        (void (*)(const void *))kernel, args, grid, opened.wave_size, false, shape};
    if (schedule) {
        launch.wave_size = schedule->wave_size;
        launch.lock_step = schedule->lock_step;
        wm_run_seeded(&launch, schedule);
    } else {
        wm_run_on_workers(&launch, opened.compute_units);
    }
}

void wm_launch(wm_kernel kernel, wm_grid grid, const void *args)
{
    wm_launch_3d(kernel, wm_grid_in_3d(grid), args);
}

bool wm_use_schedule(wm_schedule *next)
{
    schedule = next;
    return true;
}

void wm_device_wait(void) {}

unsigned wm_resident_blocks(wm_kernel kernel, wm_grid grid)
{
    (void)kernel;
    return grid.independent ? opened.compute_units : UINT_MAX;
}

wm_event *wm_event_new(void)
{
    return wm_host_alloc(sizeof(wm_event));
}

void wm_event_record(wm_event *event)
{
    event->ns = wm_cpu_ticks();
}

double wm_event_ms(const wm_event *start, const wm_event *end)
{
    return (double)(end->ns - start->ns) / 1e6;
}
