/* The type in which samples and levels are compared, and conversions to it that round as told. */
#ifndef WH_LEVEL_H
#define WH_LEVEL_H

#include <math.h>

#include "templates/histogram/parts/standalone.h"
#include "templates/platform/ieee.h"
#include "templates/types/item.h"

/* Whether kernels keep the largest sample, for wh_request's notes_largest. */
#ifndef WH_NOTES_LARGEST
#define WH_NOTES_LARGEST 0
#endif

/* It has at least 32 bits, so that the last level of one-byte samples can be 256. */
#if WT_FLOAT
typedef wt_value wh_level;
#elif WT_BYTES < 4 || (WT_SIGNED && WT_BYTES == 4)
typedef int32_t wh_level;
#elif WT_SIGNED && WT_BYTES == 8
typedef int64_t wh_level;
#elif WT_SIGNED
typedef __int128_t wh_level;
#else
typedef wt_bits wh_level;
#endif

#define WH_TOP_BIT ((wt_word)1 << (8 * sizeof(wt_word) - 1))
#if WT_FLOAT
/* The bits of infinity, which some options do not let a program name. */
#define WH_INFINITE ((wt_word)(WT_BYTES == 8 ? 0x7FF0000000000000 : 0x7F800000))
#define WH_LEAST_ORDER (WH_TOP_BIT - WH_INFINITE)
#define WH_MOST wh_of_order(WH_TOP_BIT + WH_INFINITE)
#else
#define WH_SIGNED_LEVELS (WT_SIGNED || WT_BYTES < 4)
#define WH_LEAST ((wh_level)(WH_SIGNED_LEVELS ? WH_TOP_BIT : 0))
#define WH_LEAST_ORDER 0
#define WH_MOST ((wh_level)((wt_word)WH_LEAST - 1))
#endif

/* The samples from `lowest` through `highest` have a bin. None has if they are out of order. */
typedef struct {
    wh_level lowest, highest;
} wh_extent;

WM_HOST_DEVICE wh_extent wh_no_extent(void)
{
    wh_extent none = {1, 0};
    return none;
}

WM_HOST_DEVICE uint32_t wh_min(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

WM_HOST_DEVICE wh_level wh_level_of(wt_word bits)
{
    if (WT_FLOAT || !WT_SIGNED || WT_BYTES >= 4)
        return (wh_level)wt_value_of(bits);
    return WT_BYTES == 1 ? (wh_level)(int8_t)bits : (wh_level)(int16_t)bits;
}

/* An unsigned integer that sorts as the level does. Both zeros have the same. */
WM_HOST_DEVICE wt_word wh_order_of(wh_level x)
{
#if WT_FLOAT
    wt_word bits;
    __builtin_memcpy(&bits, &x, sizeof bits);
    return bits & WH_TOP_BIT ? 0 - bits : bits | WH_TOP_BIT;
#else
    return (wt_word)x - (wt_word)WH_LEAST;
#endif
}

WM_HOST_DEVICE wh_level wh_of_order(wt_word order)
{
#if WT_FLOAT
    wh_level x;
    wt_word bits = order & WH_TOP_BIT ? order ^ WH_TOP_BIT : 0 - order;
    __builtin_memcpy(&x, &bits, sizeof x);
    return x;
#else
    return (wh_level)(order + (wt_word)WH_LEAST);
#endif
}

/* The next level above (+1) or below (-1), which must exist. */
WM_HOST_DEVICE wh_level wh_next(wh_level x, int direction)
{
    return wh_of_order(wh_order_of(x) + (wt_word)direction);
}

/* Whether the program's options keep floating comparisons from being exact. Levels are then compared
 * by their order, in which NaN lies beyond the infinities. */
WM_HOST_DEVICE bool wh_compares_orders(void)
{
    return WT_FLOAT && (WM_ASSUMES_FINITE || (WT_BYTES < 8 && wm_flushes_floats()));
}

WM_HOST_DEVICE bool wh_at_least(wh_level x, wh_level level)
{
    return wh_compares_orders() ? wh_order_of(x) >= wh_order_of(level) : x >= level;
}

WM_HOST_DEVICE bool wh_within(wh_extent extent, wh_level x)
{
    return (unsigned)wh_at_least(x, extent.lowest) & (unsigned)wh_at_least(extent.highest, x);
}

#if WT_FLOAT && WT_BYTES == 8
#define wh_settle wm_settle_double
#define wh_widen(level) (level)
#define wh_narrow wm_settle_double
#elif WT_FLOAT
#define wh_settle wm_settle_float
#define wh_widen wm_widen
#define wh_narrow wm_narrow
#endif

/* Within two roundings. Not every compiler converts 128 bits in device code. */
WM_HOST_DEVICE double wh_nearly(wt_word word)
{
#if WT_BYTES == 16
    return (double)(uint64_t)(word >> 64) * 0x1p64 + (double)(uint64_t)word;
#else
    return (double)word;
#endif
}

/* Where a real number lies among the levels. */
typedef struct {
    wh_level ceiling; /* the least that is no less; WH_MOST if there is none */
    bool exact;       /* the ceiling is the number itself */
    bool beyond;      /* there is none */
} wh_rounded;

WM_HOST_DEVICE wh_rounded wh_round_up(double real)
{
#if WT_FLOAT
    wh_level nearest = wh_narrow(real);
    double back = wh_widen(nearest);
    wh_rounded rounded = {back < real ? wh_next(nearest, 1) : nearest, back == real, false};
#else
    const double end = (WH_SIGNED_LEVELS ? 1 : 2) * wh_nearly(WH_TOP_BIT);
    const double least = WH_SIGNED_LEVELS ? -end : 0;
    double whole = ceil(real), size = fabs(whole);
    wh_rounded rounded = {WH_MOST, false, !(whole < end)};
    if (whole < least) {
        rounded.ceiling = WH_LEAST;
    } else if (!rounded.beyond) {
#if WT_BYTES == 16
        double high = floor(size * 0x1p-64);
        wt_word magnitude = (wt_word)(uint64_t)high << 64 | (uint64_t)(size - high * 0x1p64);
#else
        wt_word magnitude = (wt_word)size;
#endif
        rounded.ceiling = (wh_level)(whole < 0 ? 0 - magnitude : magnitude);
        rounded.exact = whole == real;
    }
#endif
    return rounded;
}

WM_HOST_DEVICE wh_rounded wh_exactly(wh_level level)
{
    wh_rounded rounded = {level, true, false};
    return rounded;
}

WM_HOST_DEVICE wh_extent wh_extent_between(wh_rounded lower, wh_rounded upper, bool closed)
{
    bool includes = upper.beyond || (closed && upper.exact);
    if (lower.beyond || (!includes && wh_order_of(upper.ceiling) == WH_LEAST_ORDER))
        return wh_no_extent();
    wh_extent extent = {lower.ceiling, includes ? upper.ceiling : wh_next(upper.ceiling, -1)};
    return extent;
}

#endif
