/* runners/common/device.h on a GPU. */
#include "runners/common/device.h"

#include <stdio.h>
#include <string.h>

#include "runners/common/amd_cards.h"
#include "runners/common/clock.h"
#include "runners/common/point.h"
#include "runners/gpu/hip.h"
#include "runners/gpu/resources.h"

/* A kernel must ask before it may use more dynamic shared memory than this. */
enum { PLAIN_SHARED_BYTES = 32 * 1024 };

struct wm_event {
    hipEvent_t event;
    wm_launched before;
    /* How long the host took from the event before to this one, if the device had reached that one by then. */
    double host_ms;
};

/* The share of a sample that the host's part in it must pass to count. */
static const double HOST_SHARE = 0.02;

/* NULL once the device is known to have reached it. To ask then would delay the next sample's first launch. */
static hipEvent_t last_event;
static uint64_t last_event_ns;
static unsigned samples, host_bound_samples;

static wm_device_info opened;

unsigned wm_device_count(void)
{
    int count = 0;
    wm_check_call(hipGetDeviceCount(&count), "looking for a GPU");
    return (unsigned)count;
}

static void describe_vendor_parts(wm_device_info *info, const hipDeviceProp_t *card, int index)
{
#ifdef __HIP_PLATFORM_AMD__
    /* Older runtimes give no UUID; the bus address is as unique within a host. */
    wm_check_call(hipDeviceGetPCIBusId(info->uuid, sizeof info->uuid, index),
                  "reading the bus address");
    snprintf(info->arch, sizeof info->arch, "%.*s", (int)strcspn(card->gcnArchName, ":"),
             card->gcnArchName);
    info->shared_bytes = card->sharedMemPerBlock;
    /* wm_ticks() reads the wall clock on gfx11. The runtimes that lack its rate lack those cards. */
#if HIP_VERSION_MAJOR * 100 + HIP_VERSION_MINOR >= 505
    if (wm_gfx_number(info->arch) >> 8 == 0x11) {
        int khz = 0;
        wm_check_call(hipDeviceGetAttribute(&khz, hipDeviceAttributeWallClockRate, index),
                      "reading the wall clock's rate");
        info->tick_hz = 1e3 * khz;
    }
#endif
#else
    (void)index;
    for (size_t i = 0; i < sizeof card->uuid.bytes; i++)
        snprintf(info->uuid + 2 * i, 3, "%02x", (unsigned char)card->uuid.bytes[i]);
    snprintf(info->arch, sizeof info->arch, "sm_%d%d", card->major, card->minor);
    info->shared_bytes = card->sharedMemPerBlockOptin;
#endif
}

wm_device_info wm_device_describe(unsigned index)
{
    wm_device_info info = {0};
    hipDeviceProp_t card;
    int driver = 0, khz = 0;
    wm_check_call(hipGetDeviceProperties(&card, (int)index), "reading the device's properties");
    wm_check_call(hipDriverGetVersion(&driver), "reading the driver's version");
    wm_check_call(hipDeviceGetAttribute(&khz, hipDeviceAttributeClockRate, (int)index),
                  "reading the clock rate");
    snprintf(info.name, sizeof info.name, "%s", card.name);
    snprintf(info.driver, sizeof info.driver, "%d", driver);
    info.wave_size = (unsigned)card.warpSize;
    info.compute_units = (unsigned)card.multiProcessorCount;
    info.cache_bytes = (size_t)card.l2CacheSize;
    info.tick_hz = 1e3 * khz;
    describe_vendor_parts(&info, &card, (int)index);
    return info;
}

void wm_device_open(unsigned index)
{
    static long open_index = -1;
    if (open_index == (long)index)
        return;
    wm_check_call(hipSetDevice((int)index), "opening the device");
    opened = wm_device_describe(index);
    open_index = index;
}

size_t wm_device_memory_bytes(void)
{
    static size_t available, total;
    if (total == 0)
        wm_check_call(hipMemGetInfo(&available, &total), "asking for the free memory");
    return available;
}

const wm_device_info *wm_device(void)
{
    return &opened;
}

void wm_device_fill(void *to, int byte, size_t bytes)
{
    wm_check_call(hipMemsetAsync(to, byte, bytes, NULL), "filling device memory");
}

void wm_device_copy(void *to, const void *from, size_t bytes)
{
    wm_check_call(hipMemcpyAsync(to, from, bytes, hipMemcpyDeviceToDevice, NULL),
                  "copying on the device");
}

void wm_upload(void *to, const void *from, size_t bytes)
{
    wm_check_call(hipMemcpy(to, from, bytes, hipMemcpyHostToDevice), "copying to the device");
}

void wm_download(void *to, const void *from, size_t bytes)
{
    wm_check_call(hipMemcpy(to, from, bytes, hipMemcpyDeviceToHost), "running a kernel");
}

static const void *prepare(wm_kernel kernel, size_t shared_bytes)
{
    const void *address;
    memcpy(&address, &kernel, sizeof address);
    if (shared_bytes > PLAIN_SHARED_BYTES)
        wm_check_call(hipFuncSetAttribute(address, hipFuncAttributeMaxDynamicSharedMemorySize,
                                          (int)shared_bytes),
                      "asking for shared memory");
    return address;
}

void wm_launch_3d(wm_kernel kernel, wm_grid_3d grid, const void *args)
{
    void *arguments[] = {(void *)args};
    dim3 blocks = {grid.blocks[0], grid.blocks[1], grid.blocks[2]};
    dim3 threads = {grid.block_size[0], grid.block_size[1], grid.block_size[2]};
    const void *address = prepare(kernel, grid.shared_bytes);
    wm_check_call(hipLaunchKernel(address, blocks, threads, arguments, grid.shared_bytes, NULL),
                  "launching a kernel");
    unsigned size = threads.x * threads.y * threads.z;
    wm_note_launch((wm_launched){address, size, grid.shared_bytes,
                                 (double)size * blocks.x * blocks.y * blocks.z});
}

void wm_launch(wm_kernel kernel, wm_grid grid, const void *args)
{
    wm_launch_3d(kernel, wm_grid_in_3d(grid), args);
}

void wm_device_wait(void)
{
    wm_check_call(hipDeviceSynchronize(), "running a kernel");
}

unsigned wm_resident_blocks(wm_kernel kernel, wm_grid grid)
{
    int per_unit = 0;
    wm_check_call(
        hipOccupancyMaxActiveBlocksPerMultiprocessor(&per_unit, prepare(kernel, grid.shared_bytes),
                                                     (int)grid.block_size, grid.shared_bytes),
        "reading a kernel's occupancy");
    return (unsigned)per_unit * opened.compute_units;
}

static void release_event(void *event)
{
    last_event = NULL;
    (void)hipEventDestroy((hipEvent_t)event);
}

wm_event *wm_event_new(void)
{
    wm_event *made = wm_host_alloc(sizeof *made);
    wm_check_call(hipEventCreate(&made->event), "creating an event");
    wm_defer(release_event, made->event);
    return made;
}

void wm_event_record(wm_event *event)
{
    wm_check_call(hipEventRecord(event->event, NULL), "recording an event");
    event->before = wm_take_launch();
    hipError_t state = last_event ? hipEventQuery(last_event) : hipSuccess;
    if (state == hipErrorNotReady)
        (void)hipGetLastError(); /* older HIPs keep it as an error */
    uint64_t now = wm_host_ns();
    event->host_ms = state == hipSuccess ? (double)(now - last_event_ns) / 1e6 : 0;
    last_event = event->event;
    last_event_ns = now;
}

double wm_event_ms(const wm_event *start, const wm_event *end)
{
    float ms = 0;
    wm_check_call(hipEventSynchronize(end->event), "running a kernel");
    if (end->event == last_event)
        last_event = NULL;
    wm_check_call(hipEventElapsedTime(&ms, start->event, end->event), "reading an event");
    wm_note_time(end->before, ms);
    samples++;
    host_bound_samples += end->host_ms > HOST_SHARE * ms;
    return ms;
}

bool wm_take_host_bound(void)
{
    bool is_bound = samples == 0 || 2 * host_bound_samples > samples;
    samples = host_bound_samples = 0;
    return is_bound;
}
