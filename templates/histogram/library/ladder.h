/* Levels where the caller left them, or computed as they are needed, and a search among them.
 * Levels that are out of order give meaningless counts, but no access out of bounds. */
#ifndef WH_LADDER_H
#define WH_LADDER_H

#include "templates/abi/histogram_request.h"
#include "templates/histogram/library/level.h"
#include "templates/platform/vector.h"

typedef struct {
    wh_spacing spacing;
    uint32_t bins;
    bool closed;
    const void *levels;
    void *levels_out;
    double lower, upper, step; /* of a linspace */
} wh_ladder;

/* What a thread learns from the first and last levels. */
typedef struct {
    wh_extent extent;
    wh_level top;      /* the last level, or WH_MOST */
    uint32_t last_bin; /* that any sample can reach */
    double slope;      /* bins a unit, were the levels even */
} wh_ends;

WM_HOST_DEVICE bool wh_rounds_to_float(wh_spacing spacing)
{
    return spacing == WH_LINSPACE && WT_FLOAT && WT_BYTES < 8;
}

/* Of levels that the caller gives. */
WM_HOST_DEVICE size_t wh_level_bytes(wh_spacing spacing)
{
    return spacing == WH_LEVELS ? sizeof(wh_level) : sizeof(double);
}

WM_DEVICE double wh_linspace_level(const wh_ladder *ladder, uint32_t index)
{
    /* Written as an fma, the product cannot be fused with the sum. */
    double level =
        wm_settle_double(__builtin_fma((double)index, ladder->step, 0.0)) + ladder->lower;
    level = index == ladder->bins ? ladder->upper : level;
    return wh_rounds_to_float(ladder->spacing) ? wm_widen(wm_narrow(level)) : level;
}

WM_DEVICE_LARGE wh_rounded wh_rung(const wh_ladder *ladder, uint32_t index)
{
    if (ladder->spacing == WH_LEVELS)
        return wh_exactly(((const wh_level *)ladder->levels)[index]);
    return wh_round_up(ladder->spacing == WH_F64_LEVELS ? ((const double *)ladder->levels)[index]
                                                        : wh_linspace_level(ladder, index));
}

/* Has the given levels brought to the cache, by the whole grid, so that each is fetched once. */
WM_DEVICE void wh_prefetch_levels(const wh_ladder *ladder)
{
    size_t size = wh_level_bytes(ladder->spacing);
    if (ladder->levels && wm_thread() <= ladder->bins)
        wm_prefetch((const char *)ladder->levels + wm_thread() * size);
}

/* The whole grid calls this. */
WM_DEVICE_LARGE void wh_write_levels(const wh_ladder *ladder)
{
    WM_NO_UNROLL
    for (uint32_t i = wm_thread(); ladder->levels_out && i <= ladder->bins;
         i += wm_blocks() * WH_BLOCK_SIZE) {
        if (wh_rounds_to_float(ladder->spacing))
            ((float *)ladder->levels_out)[i] = wm_narrow(wh_linspace_level(ladder, i));
        else
            ((double *)ladder->levels_out)[i] = wh_linspace_level(ladder, i);
    }
}

WM_DEVICE double wh_gap(wh_level from, wh_level to)
{
#if WT_FLOAT
    return wh_widen(to) - wh_widen(from);
#else
    return wh_nearly((wt_word)to - (wt_word)from);
#endif
}

/* The last bin that starts at or below x, which is inside the extent. It tries `guess` and the bin
 * after it before it bisects. */
WM_DEVICE_LARGE uint32_t wh_climb(const wh_ladder *ladder, wh_level x, uint32_t guess)
{
    uint32_t low = 0, high = ladder->bins, probe = wh_min(guess, ladder->bins - 1);
    WM_NO_UNROLL
    for (bool first = true; high - low > 1; first = false) {
        wh_rounded level = wh_rung(ladder, probe);
        bool reached = probe == 0 || (!level.beyond && wh_at_least(x, level.ceiling));
        low = reached ? probe : low;
        high = reached ? high : probe;
        probe = !first ? (low + high) / 2 : reached ? low + 1 : high - 1;
    }
    return low;
}

WM_DEVICE_LARGE wh_ends wh_ends_of(const wh_ladder *ladder)
{
    wh_rounded first = wh_rung(ladder, 0), last = wh_rung(ladder, ladder->bins);
    wh_ends ends = {wh_extent_between(first, last, ladder->closed), last.ceiling, ladder->bins - 1,
                    ladder->bins / wh_gap(first.ceiling, last.ceiling)};
    if (last.beyond)
        ends.last_bin = wh_climb(ladder, WH_MOST, 0);
    return ends;
}

WM_DEVICE uint32_t wh_ladder_bin(const wh_ladder *ladder, const wh_ends *ends, wh_level x)
{
    int32_t guess = wm_floor_double(wh_gap(ends->extent.lowest, x) * ends->slope);
    return wh_climb(ladder, x, (uint32_t)guess);
}

#endif
