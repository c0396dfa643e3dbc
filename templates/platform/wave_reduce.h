/* The hardware's reduction across lanes, where WM_HAS_WAVE_REDUCE is 1. */
#ifndef WM_WAVE_REDUCE_H
#define WM_WAVE_REDUCE_H

#include "templates/platform/block_atomics.h"

#if defined(WM_PLATFORM_NVIDIA) && __CUDA_ARCH__ >= 800
#define WM_HAS_WAVE_REDUCE 1

/* Every lane of the group gets the result. */
WM_DEVICE uint32_t wm_wave_reduce32(wm_operation operation, wm_mask group, uint32_t value)
{
    return operation == WM_ADD   ? __reduce_add_sync(group, value)
           : operation == WM_MIN ? __reduce_min_sync(group, value)
           : operation == WM_MAX ? __reduce_max_sync(group, value)
           : operation == WM_AND ? __reduce_and_sync(group, value)
           : operation == WM_OR  ? __reduce_or_sync(group, value)
                                 : __reduce_xor_sync(group, value);
}

#elif defined(WM_PLATFORM_CPU) && defined(WM_EMULATE_WAVE_REDUCE)
/* CFLAGS=-DWM_EMULATE_WAVE_REDUCE runs the code that is built on it without such a card. */
#define WM_HAS_WAVE_REDUCE 1

WM_DEVICE uint32_t wm_wave_reduce32(wm_operation operation, wm_mask group, uint32_t value)
{
    uint32_t result = wm_shuffle32(group, value, wm_first(group));
    for (wm_mask left = group & (group - 1); left; left &= left - 1) {
        uint32_t other = wm_shuffle32(group, value, wm_first(left));
        result = WM_APPLY(operation, result, other);
    }
    return result;
}

#else
#define WM_HAS_WAVE_REDUCE 0
#endif

#endif
