/* templates/abi/runtime_calls.h, less what lanes.c has. */
#include <stdlib.h>
#include <string.h>

#include "runners/common/point.h"
#include "runners/cpu/arithmetic.h"
#include "runners/cpu/lanes.h"
#include "templates/abi/runtime_calls.h"

/* So that a small overrun does not damage the heap. */
enum { MARGIN = 4096 };

const wm_device_info *wm_cpu_device(void)
{
    return wm_device();
}

void wm_cpu_run(void (*entry)(const void *args), const wm_grid_3d *shape, const void *args)
{
    wm_allow_division_by_zero();
    wm_launch_3d((wm_kernel)entry, *shape, args);
}

/* It starts as NaN. */
void *wm_cpu_allocate(size_t bytes)
{
    char *memory;
    if (bytes > SIZE_MAX / 2 || posix_memalign((void **)&memory, MARGIN, MARGIN + bytes + MARGIN))
        return NULL;
    return memset(memory + MARGIN, 0xFF, bytes);
}

void wm_cpu_free(void *memory)
{
    free((char *)memory - MARGIN);
}

void wm_cpu_grid_barrier(void)
{
    static unsigned arrived, phase;
    if (wm_lane_launch()->grid.independent)
        wm_crash("a sync of the grid needs a cooperative launch");
    unsigned own_phase = __atomic_load_n(&phase, __ATOMIC_RELAXED);
    /* Releases this block's writes to the last block, which acquires them all. */
    if (__atomic_add_fetch(&arrived, 1, __ATOMIC_ACQ_REL) == wm_cpu_place()->blocks) {
        __atomic_store_n(&arrived, 0, __ATOMIC_RELAXED);
        __atomic_store_n(&phase, own_phase + 1,
                         __ATOMIC_RELEASE); /* passes them on to the waiters */
    }
    while (__atomic_load_n(&phase, __ATOMIC_ACQUIRE) == own_phase)
        wm_cpu_pause();
}
