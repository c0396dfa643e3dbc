/* Vector clocks that are shared, and never changed once made. NULL is the clock of all zeros. */
#ifndef WM_CLOCKS_H
#define WM_CLOCKS_H

#include <stdint.h>

typedef struct {
    uint32_t holders, length;
    uint32_t at[];
} wm_clock;

/* A copy that the caller may change, until it shares it. */
wm_clock *wm_clock_copy(const wm_clock *clock, uint32_t length);
/* Raises each part of a clock that is not yet shared to that of `other`. */
void wm_clock_raise(wm_clock *clock, const wm_clock *other);

/* These replace the clock that `holder` holds: by `clock`, or by the later of the two in each part. */
void wm_clock_set(wm_clock **holder, wm_clock *clock);
void wm_clock_join(wm_clock **holder, wm_clock *clock);

static inline uint32_t wm_clock_part(const wm_clock *clock, uint32_t part)
{
    return clock ? clock->at[part] : 0;
}

#endif
