/* Skips a point that asks for more than the device has. */
#ifndef WK_REQUIREMENTS_H
#define WK_REQUIREMENTS_H

#include "runners/common/device.h"
#include "runners/common/point.h"

static inline unsigned wk_block_size(wm_grid_3d shape)
{
    return shape.block_size[0] * shape.block_size[1] * shape.block_size[2];
}

/* `most_threads` is what the kernel's registers and launch bounds allow in a block. */
static inline void wk_require_threads(wm_grid_3d shape, int most_threads, int registers)
{
    unsigned threads = wk_block_size(shape);
    if (threads > (unsigned)most_threads)
        wm_skip(
            "a block has %u threads, but the kernel's launch bounds or its %d registers allow %d",
            threads, registers, most_threads);
}

static inline void wk_require_shared(size_t bytes)
{
    if (bytes > wm_device()->shared_bytes)
        wm_skip("a block needs %zu bytes of shared memory, but the device allows %zu", bytes,
                wm_device()->shared_bytes);
}

#endif
