#include "runners/cpu/clocks.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "runners/cpu/allocated.h"

wm_clock *wm_clock_copy(const wm_clock *clock, uint32_t length)
{
    wm_clock *copy = wm_allocated(calloc(1, sizeof *copy + length * sizeof *copy->at));
    copy->length = length;
    if (clock)
        memcpy(copy->at, clock->at, length * sizeof *copy->at);
    return copy;
}

void wm_clock_raise(wm_clock *clock, const wm_clock *other)
{
    for (uint32_t i = 0; other && i < clock->length; i++)
        clock->at[i] = other->at[i] > clock->at[i] ? other->at[i] : clock->at[i];
}

void wm_clock_set(wm_clock **holder, wm_clock *clock)
{
    if (clock)
        clock->holders++;
    if (*holder && --(*holder)->holders == 0)
        free(*holder);
    *holder = clock;
}

static bool covers(const wm_clock *clock, const wm_clock *other)
{
    unsigned behind = 0;
    for (uint32_t i = 0; i < clock->length; i++)
        behind |= clock->at[i] < other->at[i];
    return !behind;
}

void wm_clock_join(wm_clock **holder, wm_clock *clock)
{
    if (!clock || clock == *holder)
        return;
    if (!*holder || covers(clock, *holder)) {
        wm_clock_set(holder, clock);
    } else if (!covers(*holder, clock)) {
        wm_clock *both = wm_clock_copy(*holder, clock->length);
        wm_clock_raise(both, clock);
        wm_clock_set(holder, both);
    }
}
