#include "runners/gpu/resources.h"

#include "runners/common/device.h"
#include "runners/common/point.h"
#include "runners/gpu/hip.h"

enum { MAX_KERNELS = 16 };

static wm_launched largest;
static struct {
    wm_launched launch;
    double ms;
} timed[MAX_KERNELS];
static size_t timed_count;

wm_resources wm_resources_of(const void *kernel, unsigned block_size, size_t dynamic_bytes)
{
    struct hipFuncAttributes attributes;
    int blocks = 0;
    wm_check_call(hipFuncGetAttributes(&attributes, kernel), "reading a kernel's attributes");
    wm_check_call(hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, (int)block_size,
                                                               dynamic_bytes),
                  "reading a kernel's occupancy");
    return (wm_resources){attributes.numRegs, attributes.localSizeBytes,
                          attributes.sharedSizeBytes + dynamic_bytes, block_size, blocks};
}

/* A family may have columns of these names itself, so they are only defaults. */
void wm_report_resources(wm_resources resources)
{
    int device = 0, most_threads = 0;
    wm_check_call(hipGetDevice(&device), "asking for the device");
    wm_check_call(
        hipDeviceGetAttribute(&most_threads, hipDeviceAttributeMaxThreadsPerMultiProcessor, device),
        "reading the device's limits");
    unsigned wave = wm_device()->wave_size, lanes = (resources.block_size + wave - 1) / wave * wave;
    wm_report("?registers", "%d", resources.registers);
    wm_report("?spill_bytes", "%zu", resources.local_bytes);
    wm_report("?shared_bytes", "%zu", resources.shared_bytes);
    wm_report("?occupancy_pct", "%.4g", 100.0 * lanes * resources.blocks_per_unit / most_threads);
}

void wm_note_launch(wm_launched launch)
{
    if (launch.threads >= largest.threads)
        largest = launch;
}

wm_launched wm_take_launch(void)
{
    wm_launched taken = largest;
    largest = (wm_launched){0};
    return taken;
}

void wm_note_time(wm_launched launch, double ms)
{
    size_t at = 0;
    while (at < timed_count && timed[at].launch.kernel != launch.kernel)
        at++;
    if (!launch.kernel || at == MAX_KERNELS)
        return;
    timed[at].ms = ms + (at < timed_count ? timed[at].ms : 0);
    timed[at].launch = launch;
    timed_count += at == timed_count;
}

void wm_forget_launches(void)
{
    largest = (wm_launched){0};
    timed_count = 0;
}

void wm_report_timed_kernel(void)
{
    size_t longest = 0;
    for (size_t i = 1; i < timed_count; i++)
        longest = timed[i].ms > timed[longest].ms ? i : longest;
    wm_launched launch = timed[longest].launch;
    if (timed_count > 0)
        wm_report_resources(
            wm_resources_of(launch.kernel, launch.block_size, launch.dynamic_bytes));
}
