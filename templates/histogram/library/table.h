/* Levels in shared memory. Each block copies them there and chooses how to search them, while its
 * first samples are on their way.
 *
 * A ruler cuts the range into equal cells, and never puts a larger sample in a lower cell. So what
 * it does at the levels shows what it does for every sample. */
#ifndef WH_TABLE_H
#define WH_TABLE_H

#include "templates/histogram/library/ladder.h"
#include "templates/platform/block_atomics.h"

enum { WH_TABLE_MOST_BINS = 65534, WH_TABLE_MOST_CELLS = 32768 };

typedef enum {
    WH_BY_RULER,   /* the cells are the bins */
    WH_BY_NEAREST, /* the ruler names the nearest level, and one comparison ends it */
    WH_BY_GUIDE,   /* a guide lists the levels in each cell, to bisect */
} wh_lookup;

typedef struct {
    bool by_value; /* for floats; otherwise by order, which for them is nearly the logarithm */
    wh_level lowest, scale, bias;
    uint32_t narrowing, factor, shift;
    uint64_t addend;
} wh_ruler;

typedef struct {
    wh_lookup lookup;
    wh_ruler ruler;
    const wh_level *levels;
    const uint32_t *guide; /* the number of levels below each cell, and 2^16 × the number in it */
} wh_table;

WM_HOST_DEVICE size_t wh_in_vectors(size_t bytes)
{
    return (bytes + 15) / 16 * 16;
}

WM_HOST_DEVICE size_t wh_table_bytes(uint32_t bins, uint32_t cells)
{
    return wh_in_vectors((bins + 1) * sizeof(wh_level) + (cells + 1) * sizeof(uint32_t));
}

/* From 0 to `cells` for samples from the first level to the last. */
WM_DEVICE uint32_t wh_measure(const wh_ruler *ruler, bool by_value, wh_level x)
{
#if WT_FLOAT && WT_BYTES == 8
    if (by_value)
        return (uint32_t)wm_floor_double(
            __builtin_fma(wh_settle(x - ruler->lowest), ruler->scale, ruler->bias));
#elif WT_FLOAT
    if (by_value)
        return (uint32_t)wm_floor_float(
            __builtin_fmaf(wh_settle(x - ruler->lowest), ruler->scale, ruler->bias));
#endif
    (void)by_value;
    wt_word distance = WT_FLOAT ? wh_order_of(x) - wh_order_of(ruler->lowest)
                                : (wt_word)x - (wt_word)ruler->lowest;
    uint32_t place = (uint32_t)(distance >> ruler->narrowing);
    return (uint32_t)(((uint64_t)place * ruler->factor + ruler->addend) >> (ruler->shift & 63));
}

WM_DEVICE_LARGE wh_ruler wh_ruler_of(const wh_ends *ends, uint32_t cells, bool by_value)
{
    wh_ruler ruler = {false, ends->extent.lowest, 0, 0, 0, 0, 1, 0};
    double gap = wh_gap(ruler.lowest, ends->top);
    /* Within these limits nothing overflows. */
    ruler.by_value = WT_FLOAT && by_value && wm_is_finite(gap) && gap > 0x1p-100 && gap < 0x1p100;
    wt_word width = wh_order_of(ends->top) - wh_order_of(ruler.lowest);
    if (ruler.by_value) {
        ruler.scale = (wh_level)(cells / gap);
    } else if (width > 0) {
        int excess = ilogb(wh_nearly(width)) - 30;
        ruler.narrowing = excess > 0 ? (uint32_t)excess : 0;
        double slope = cells / (double)(uint32_t)(width >> ruler.narrowing);
        ruler.shift = (uint32_t)(31 - ilogb(slope));
        ruler.factor = (uint32_t)fmin(ceil(ldexp(slope, (int)ruler.shift)), 0x1p32 - 1);
    }
    return ruler;
}

/* The same, rounding to the nearest cell instead of down. */
WM_DEVICE wh_ruler wh_centred(wh_ruler ruler)
{
    ruler.bias = (wh_level)0.5;
    ruler.addend = (uint64_t)1 << (ruler.shift - 1);
    return ruler;
}

WM_DEVICE uint32_t wh_cell_of_level(const wh_table *table, uint32_t cells, uint32_t index)
{
    return wh_min(wh_measure(&table->ruler, table->ruler.by_value, table->levels[index]), cells);
}

WM_DEVICE_LARGE void wh_write_cells(const wh_table *table, uint32_t *guide, uint32_t bins,
                                    uint32_t cells)
{
    unsigned thread = wm_thread_in_block();
    for (uint32_t cell = thread; cell <= cells; cell += WH_BLOCK_SIZE)
        guide[cell] = 0;
    wm_barrier(); /* the zeros come before the levels are counted */
    for (uint32_t i = thread; i <= bins; i += WH_BLOCK_SIZE)
        wm_shared_apply32(WM_ADD, &guide[wh_cell_of_level(table, cells, i)], 1 << 16);
    /* Each thread takes a run of cells; an odd length spreads a wave over the banks. */
    uint32_t run = (cells / WH_BLOCK_SIZE + 1) | 1, first = thread * run, below = 0;
    WM_NO_UNROLL
    for (uint32_t left = first <= cells ? bins + 1 : 0; left > 0;) {
        bool lower = wh_cell_of_level(table, cells, below + left / 2) < first;
        below += lower ? left / 2 + 1 : 0;
        left = (left - lower) / 2;
    }
    wm_barrier(); /* the counts of levels come before their running sums */
    for (uint32_t cell = first; cell < first + run && cell <= cells; cell++) {
        uint32_t inside = wh_min(guide[cell] >> 16, bins + 1 - below);
        guide[cell] = inside << 16 | below;
        below += inside;
    }
    wm_barrier(); /* the guide is whole before anyone searches */
}

/* The whole block calls this. `memory` has wh_table_bytes(). */
WM_DEVICE_LARGE wh_table wh_build_table(const wh_ladder *ladder, const wh_ends *ends,
                                        uint32_t cells, void *memory)
{
    wh_level *levels = (wh_level *)memory;
    uint32_t bins = ladder->bins, *guide = (uint32_t *)(levels + bins + 1);
    wh_table table = {WH_BY_RULER, wh_ruler_of(ends, bins, true), levels, guide};
    wh_ruler centred = wh_centred(table.ruler);
    bool near = centred.by_value == WT_FLOAT,
         exact = near && wh_at_least(ends->extent.highest, ends->extent.lowest);
    /* Four loads at a time, so that their waits overlap. */
    WM_NO_UNROLL
    for (uint32_t first = wm_thread_in_block(); first <= bins; first += 4 * WH_BLOCK_SIZE) {
        wh_level some[4];
        WM_UNROLL
        for (uint32_t i = 0; i < 4; i++)
            some[i] = wh_rung(ladder, wh_min(first + i * WH_BLOCK_SIZE, bins)).ceiling;
        WM_UNROLL
        for (uint32_t i = 0; i < 4; i++) {
            uint32_t index = wh_min(first + i * WH_BLOCK_SIZE, bins);
            if (first + i * WH_BLOCK_SIZE <= bins)
                levels[index] = some[i];
            near &= wh_measure(&centred, WT_FLOAT, some[i]) == index;
            exact &= wh_measure(&table.ruler, WT_FLOAT, some[i]) == index;
            exact &= (wh_measure(&table.ruler, WT_FLOAT, wh_next(some[i], -1)) == index - 1) |
                     (index == 0);
        }
    }
    /* These barriers also put the copying of the levels before every read of them. */
    if (wm_barrier_all(exact))
        return table;
    table.lookup = WH_BY_NEAREST;
    table.ruler = centred;
    if (wm_barrier_all(near))
        return table;
    /* The ruler that puts the median level nearer its middle spreads the levels better. */
    bool by_value = false;
    if (WT_FLOAT) {
        wh_level median = levels[bins / 2], lowest = ends->extent.lowest;
        double value = wh_gap(lowest, median) / wh_gap(lowest, ends->top);
        double order = wh_nearly(wh_order_of(median) - wh_order_of(lowest)) /
                       wh_nearly(wh_order_of(ends->top) - wh_order_of(lowest));
        /* The order is lumpy if it spans zero: all of its middle is tiny numbers. */
        wh_extent all = {lowest, ends->top};
        by_value = (wh_within(all, 0) && fabs(value - 0.5) < 0.49) ||
                   fabs(value - 0.5) <= fabs(order - 0.5);
    }
    table.lookup = WH_BY_GUIDE;
    table.ruler = wh_ruler_of(ends, cells, by_value);
    wh_write_cells(&table, guide, bins, cells);
    return table;
}

/* Turns each guide entry into the last level that its sample has reached. A probe past the
 * sample's cell finds a level above it. */
WM_DEVICE void wh_narrow_down(const wh_table *table, uint32_t last, const wh_level *xs,
                              uint32_t *entries, unsigned count)
{
    uint32_t open = 0;
    WM_UNROLL
    for (unsigned i = 0; i < count; i++) {
        open |= entries[i];
        entries[i] = (entries[i] & 0xFFFF) - 1;
    }
    WM_NO_UNROLL
    for (uint32_t step = open >> 16 ? 0x8000u >> wm_leading_zeros(open) : 0; step > 0; step /= 2) {
        WM_UNROLL
        for (unsigned i = 0; i < count; i++)
            entries[i] +=
                wh_at_least(xs[i], table->levels[wh_min(entries[i] + step, last)]) ? step : 0;
    }
}

/* Whether wh_measure(), without narrowing, gives every sample's bin. Some sample then has one. */
WM_DEVICE bool wh_is_ruled(const wh_table *table)
{
    return table->lookup == WH_BY_RULER && table->ruler.narrowing == 0;
}

/* Finds the bins of `count` samples side by side, so that their reads overlap. A sample outside the
 * extent gets any number, and one on a closed upper edge may get `bins`. */
WM_DEVICE void wh_table_bins(const wh_table *table, uint32_t last, wh_extent extent,
                             const wh_level *xs, uint32_t *bins, unsigned count)
{
    bool by_value = WT_FLOAT && table->ruler.by_value;
    if (by_value) {
        WM_UNROLL
        for (unsigned i = 0; i < count; i++)
            bins[i] = wh_measure(&table->ruler, true, xs[i]);
    } else {
        WM_UNROLL
        for (unsigned i = 0; i < count; i++)
            bins[i] = wh_measure(&table->ruler, false, xs[i]);
    }
    if (table->lookup == WH_BY_NEAREST) {
        WM_UNROLL
        for (unsigned i = 0; i < count; i++)
            bins[i] -= !wh_at_least(xs[i], table->levels[wh_within(extent, xs[i]) ? bins[i] : 0]);
    } else if (table->lookup == WH_BY_GUIDE) {
        WM_UNROLL
        for (unsigned i = 0; i < count; i++)
            bins[i] = wh_within(extent, xs[i]) ? table->guide[bins[i]] : 0;
        wh_narrow_down(table, last, xs, bins, count);
    }
}

#endif
