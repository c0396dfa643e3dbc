/* From a sample to its bin among even bins, exactly. The host's part takes constant time.
 *
 * Most bounds have a short formula, which the host proves exact from the bounds alone. For the
 * others, a sample's position is computed in doubles, and one that comes out within rounding of an
 * edge is placed by integer arithmetic. */
#ifndef WH_EVEN_H
#define WH_EVEN_H

#include "templates/abi/histogram_request.h"
#include "templates/histogram/library/exact.h"

typedef struct {
    wh_extent extent;
    uint32_t bins;
    bool proven; /* the short formula is exact */
    /* For integers, that is (x − lowest) × factor >> shift. */
    uint32_t factor, shift;
    /* For floats it finds the nearest edge, and then compares x × weight with edge × width + base. */
    wh_level start, per_unit, weight, minus_width, minus_base;
    double real_bins;
    /* The position is (x × scale + origin) × slope, where integers count from `lowest`. The scale is
     * a power of two that keeps this in range. */
    double scale, origin, slope;
    wh_exact lower, upper;
    uint32_t bin_of_zero; /* sparse data has many zeros, and zero is often on an edge */
} wh_even_bins;

/* Adding this rounds a position to a whole number, and leaves it in the low bits. */
#define WH_ROUNDER 0x1.8p52

WM_HOST_DEVICE uint32_t wh_low_bits(double value)
{
    return (uint32_t)wm_double_bits(value);
}

WM_HOST_DEVICE double wh_distance_in(const wh_even_bins *even, wh_level x)
{
#if WT_FLOAT
    return __builtin_fma(wh_widen(x), even->scale, even->origin);
#else
    double place = wh_nearly((wt_word)x - (wt_word)even->extent.lowest);
    return __builtin_fma(place, even->scale, even->origin);
#endif
}

#if WT_BYTES == 8
#define WH_FMA __builtin_fma
#else
#define WH_FMA __builtin_fmaf
#endif

WM_DEVICE wt_word wh_word_of(wh_level x)
{
    wt_word word;
    __builtin_memcpy(&word, &x, sizeof word);
    return word;
}

/* Makes a subnormal float a small normal one. No edge of proven bins lies between the two. */
WM_DEVICE wh_level wh_lifted(wh_level x)
{
    wt_word word = wh_word_of(x), size = word & (WH_TOP_BIT - 1);
    word |= size > 0 && size < 1u << 23 ? 1u << 23 : 0;
    __builtin_memcpy(&x, &word, sizeof x);
    return x;
}

/* This and wh_checked_bin() take a sample inside the extent. A closed upper edge gives `bins`. */
WM_DEVICE uint32_t wh_proven_bin(const wh_even_bins *even, wh_level x)
{
#if WT_FLOAT
    const wh_level rounder = WT_BYTES == 8 ? (wh_level)WH_ROUNDER : 0x1.8p23f;
    if (WT_BYTES < 8 && wm_flushes_floats())
        x = wh_lifted(x);
    wh_level nearest = wh_settle(WH_FMA(wh_settle(x - even->start), even->per_unit, rounder));
    wh_level minus_edge =
        wh_settle(WH_FMA(wh_settle(nearest - rounder), even->minus_width, even->minus_base));
    wt_word beyond = wh_word_of(WH_FMA(x, even->weight, minus_edge));
    return (uint32_t)(wh_word_of(nearest) - wh_word_of(rounder)) - (uint32_t)(beyond / WH_TOP_BIT);
#else
    uint32_t place = (uint32_t)x - (uint32_t)even->extent.lowest;
    return (uint32_t)((uint64_t)place * even->factor >> (even->shift & 63));
#endif
}

WM_DEVICE_COLD uint32_t wh_bin_at_edge(wh_level x, wh_exact lower, wh_exact upper, uint32_t bins,
                                       uint32_t edge)
{
    return edge - !wh_reaches(wh_exact_level(x), lower, upper, bins, edge);
}

WM_DEVICE uint32_t wh_checked_bin(const wh_even_bins *even, wh_level x)
{
    double distance = wm_settle_double(wh_distance_in(even, x));
    double nearest = wm_settle_double(__builtin_fma(distance, even->slope, WH_ROUNDER));
    double beyond = __builtin_fma(distance, even->slope, wm_settle_double(WH_ROUNDER - nearest));
    uint32_t edge = wh_low_bits(nearest);
    /* The position has had fewer than 16 roundings, each of at most 2^-53 × bins. */
    if (WM_RARELY(fabs(beyond) <= even->real_bins * 0x1p-49) && wh_within(even->extent, x))
        return edge == 0 ? 0
               : wh_order_of(x) == wh_order_of(0)
                   ? even->bin_of_zero
                   : wh_bin_at_edge(x, even->lower, even->upper, even->bins, edge);
    return edge - (beyond < 0);
}

static inline uint64_t wh_common_divisor(uint64_t a, uint64_t b)
{
    while (b > 0) {
        uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

#if WT_FLOAT

/* If the bounds are multiples of one unit, so is every edge × weight, where the weight is the part of
 * the bins that does not divide the width. If a level holds all of those, the formula's last step
 * rounds only once, which keeps its sign; and on an edge it gives +0. */
static inline void wh_prove(wh_even_bins *even, const wh_axis *axis)
{
    const double most_units = WT_BYTES == 8 ? 0x1p52 : 0x1p24;
    double largest = fmax(fabs(axis->lower), fabs(axis->upper));
    if (!(largest > 0x1p-60 && largest < 0x1p60) || (WT_BYTES < 8 && axis->bins > 1 << 20))
        return;
    double unit = ldexp(1, ilogb(largest) - 52);
    int64_t lower = (int64_t)(axis->lower / unit), upper = (int64_t)(axis->upper / unit);
    if ((double)lower * unit != axis->lower || (double)upper * unit != axis->upper)
        return;
    int64_t step = (lower | upper) & -(lower | upper);
    uint64_t units = (uint64_t)((upper - lower) / step),
             divisor = wh_common_divisor(units, axis->bins);
    uint64_t width = units / divisor, weight = axis->bins / divisor;
    unit *= (double)step;
    even->proven = largest / unit * (double)weight <= most_units && (double)width <= most_units;
    even->start = (wh_level)axis->lower;
    even->per_unit = (wh_level)(axis->bins / (axis->upper - axis->lower));
    even->weight = (wh_level)weight;
    even->minus_width = (wh_level)(-unit * (double)width);
    even->minus_base = lower == 0 ? wh_settle(0) : (wh_level)(-axis->lower * (double)weight);
}

#else

/* With whole bounds, place × bins / width falls short of the next whole number by at least
 * gcd(bins, width) / width. A factor that is rounded up is exact if its excess stays below that. */
static inline void wh_prove(wh_even_bins *even, wt_word whole_width)
{
    uint64_t width = (uint64_t)whole_width;
    if (whole_width != width || width > UINT32_MAX)
        return;
    uint64_t divisor = wh_common_divisor(width, even->bins);
    int shift = 31 - ilogb(even->real_bins / (double)width);
    __uint128_t scaled = (__uint128_t)even->bins << shift, factor = (scaled + width - 1) / width;
    even->proven = shift < 64 && factor <= UINT32_MAX &&
                   width * (factor * width - scaled) < (__uint128_t)divisor << shift;
    even->factor = (uint32_t)factor;
    even->shift = (uint32_t)shift;
}

static inline void wh_fit_whole_bounds(wh_even_bins *even, const wh_axis *axis)
{
    wh_level bounds[2];
    __builtin_memcpy(bounds, axis->whole_bounds, sizeof bounds);
    wt_word width = (wt_word)bounds[1] - (wt_word)bounds[0];
    even->extent = wh_extent_between(wh_exactly(bounds[0]), wh_exactly(bounds[1]), axis->closed);
    even->lower = wh_exact_level(bounds[0]);
    even->upper = wh_exact_level(bounds[1]);
    even->scale = 1;
    even->slope = even->real_bins / wh_nearly(width);
    wh_prove(even, width);
}

#endif

static inline void wh_fit_real_bounds(wh_even_bins *even, const wh_axis *axis)
{
    wh_rounded lower = wh_round_up(axis->lower), upper = wh_round_up(axis->upper);
    int exponent = ilogb(fmax(fabs(axis->lower), fabs(axis->upper)));
    even->extent = wh_extent_between(lower, upper, axis->closed);
    even->lower = wh_exact_double(axis->lower);
    even->upper = wh_exact_double(axis->upper);
    even->scale = ldexp(1, exponent > 1000 ? -1000 : exponent < -1000 ? 1000 : -exponent);
    even->origin = wm_settle_double(-axis->lower * even->scale);
    even->slope = even->real_bins / (wm_settle_double(axis->upper * even->scale) + even->origin);
#if WT_FLOAT
    wh_prove(even, axis);
#else
    even->origin += fmax(ceil(axis->lower), (double)WH_LEAST) * even->scale;
    if (lower.exact && upper.exact)
        wh_prove(even, (wt_word)upper.ceiling - (wt_word)lower.ceiling);
    else if (lower.exact && axis->upper == floor(axis->upper) && axis->upper - axis->lower < 0x1p32)
        wh_prove(even, (wt_word)(axis->upper - axis->lower));
#endif
}

/* `even` starts as zeros. */
static inline void wh_fit_even(wh_even_bins *even, const wh_axis *axis)
{
    even->bins = axis->bins;
    even->real_bins = axis->bins;
#if !WT_FLOAT
    if (axis->whole_bounds)
        wh_fit_whole_bounds(even, axis);
    else
#endif
        wh_fit_real_bounds(even, axis);
    if (!even->proven && wh_within(even->extent, 0)) {
        uint32_t edge =
            wh_low_bits(wm_settle_double(wh_distance_in(even, 0)) * even->slope + WH_ROUNDER);
        even->bin_of_zero =
            edge - !wh_reaches(wh_exact_level(0), even->lower, even->upper, even->bins, edge);
    }
}

#endif
