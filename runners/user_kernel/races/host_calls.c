/* The device and its memory, as a host function sees them under the checker. */
#include <stdio.h>

#include "runners/user_kernel/races/regions.h"
#include "templates/abi/runtime_calls.h"

/* Few compute units keep a grid that is sized by them small enough to check whole. */
const wm_device_info *wm_cpu_device(void)
{
    static wm_device_info device = {.name = "wavemill's race checker",
                                    .compute_units = 4,
                                    .cache_bytes = 4 << 20,
                                    .shared_bytes = (size_t)227 * 1024,
                                    .tick_hz = 1e9};
    device.wave_size = wr_the_plan.wave_size;
    return &device;
}

void *wm_cpu_allocate(size_t bytes)
{
    wr_region *buffer = wr_new_buffer(bytes);
    if (!buffer)
        wr_give_up("it allocates more memory than the checker has room for");
    buffer->starts_unwritten = buffer->is_workspace = true;
    snprintf(buffer->name, sizeof buffer->name, "the allocation from " WR_AT,
             wr_exact_site(WR_FRAME));
    return buffer->start;
}

void wm_cpu_free(void *memory)
{
    wr_region *buffer = wr_region_near(memory);
    if (!buffer || buffer->space != WR_BUFFER || buffer->start != memory || buffer->item_bytes)
        wr_find("bad free: the host frees memory at " WR_AT
                " that it has not allocated, or has freed",
                wr_exact_site(WR_FRAME));
    wr_free_buffer(buffer);
}
