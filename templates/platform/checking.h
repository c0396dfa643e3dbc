/* What the kernels of a check need. */
#ifndef WM_CHECKING_H
#define WM_CHECKING_H

#include "templates/platform/device.h"

/* wm_stamp() gives the next tick of a clock that all threads share, before a call or as it `ends`.
 *
 * wm_note_write() follows a plain store. wm_is_visible() then says whether that store is sure to
 * come before the caller's plain load. Only the cpu platform's weak memory can tell that it is not. */
#ifdef WM_PLATFORM_CPU
#define wm_stamp wm_cpu_stamp
#define wm_note_write wm_cpu_note_write
#define wm_is_visible wm_cpu_is_visible
#else
WM_DEVICE uint64_t wm_stamp(uint64_t *clock, bool)
{
    wm_fence(WM_SEQ_CST); /* a call comes before its end stamp */
    uint64_t time = wm_add64(clock, 1, WM_RELAXED);
    wm_fence(WM_SEQ_CST); /* a call stamp comes before its call */
    return time;
}

#define wm_note_write(data) ((void)0)
#define wm_is_visible(data) true
#endif

#endif
