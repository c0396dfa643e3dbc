/* Levels in shared memory. Each block copies them there and chooses how to search them, while its
 * first samples are on their way.
 *
 * A ruler cuts the range into equal cells, and never puts a larger sample in a lower cell. So what
 * it does at the levels shows what it does for every sample. */
#ifndef WH_TABLE_H
#define WH_TABLE_H

#include "templates/histogram/library/ladder.h"
#include "templates/platform/block_atomics.h"

enum { WH_TABLE_MOST_BINS = 32767, WH_TABLE_MOST_CELLS = 65536 };

/* A guide's entry is the bin in which its cell starts, plus this if several levels lie in the cell. */
enum { WH_SEVERAL = 1 << 15 };

/* The samples whose bins a thread finds side by side. */
enum { WH_MOST_AT_ONCE = 16 };

typedef enum {
    WH_BY_RULER,   /* the cells are the bins */
    WH_BY_NEAREST, /* the ruler names the nearest level, and one comparison ends it */
    WH_BY_GUIDE,   /* a guide gives each cell's first bin, and mostly one comparison ends it */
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
    const uint16_t *guide;
    uint32_t outside; /* the entry for samples that have no bin */
} wh_table;

WM_HOST_DEVICE size_t wh_in_vectors(size_t bytes)
{
    return (bytes + 15) / 16 * 16;
}

/* A word holds two entries. Cells run from 0 through `cells`, and two more entries follow. */
WM_HOST_DEVICE uint32_t wh_guide_words(uint32_t cells)
{
    return cells / 2 + 2;
}

WM_HOST_DEVICE size_t wh_table_bytes(uint32_t bins, uint32_t cells)
{
    return wh_in_vectors((bins + 1) * sizeof(wh_level) + wh_guide_words(cells) * sizeof(uint32_t));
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

/* A ruler gives every sample its bin if it passes the first test, and the second at every level. */
WM_DEVICE bool wh_may_rule(const wh_ruler *ruler, const wh_ends *ends)
{
    return ruler->by_value == WT_FLOAT && wh_at_least(ends->extent.highest, ends->extent.lowest);
}

WM_DEVICE bool wh_rules_level(const wh_ruler *ruler, wh_level level, uint32_t index)
{
    uint32_t at = wh_measure(ruler, WT_FLOAT, level);
    uint32_t before = wh_measure(ruler, WT_FLOAT, wh_next(level, -1));
    return (at == index) & ((before == index - 1) | (index == 0));
}

/* The ruler that puts the median level nearer its middle spreads the levels better. */
WM_DEVICE bool wh_spreads_by_value(const wh_ends *ends, wh_level median)
{
    if (!WT_FLOAT)
        return false;
    wh_extent all = {ends->extent.lowest, ends->top};
    double value = wh_gap(all.lowest, median) / wh_gap(all.lowest, all.highest);
    double order = wh_nearly(wh_order_of(median) - wh_order_of(all.lowest)) /
                   wh_nearly(wh_order_of(all.highest) - wh_order_of(all.lowest));
    /* The order is lumpy if it spans zero: all of its middle is tiny numbers. */
    return (wh_within(all, 0) && fabs(value - 0.5) < 0.49) ||
           fabs(value - 0.5) <= fabs(order - 0.5);
}

WM_DEVICE uint32_t wh_cell_of_level(const wh_table *table, uint32_t cells, uint32_t index)
{
    return wh_min(wh_measure(&table->ruler, table->ruler.by_value, table->levels[index]), cells);
}

WM_DEVICE_LARGE void wh_write_cells(const wh_table *table, uint32_t *guide, uint32_t bins,
                                    uint32_t cells)
{
    unsigned thread = wm_thread_in_block();
    uint32_t words = wh_guide_words(cells);
    for (uint32_t word = thread; word < words; word += WH_BLOCK_SIZE)
        guide[word] = 0;
    wm_barrier(); /* the zeros come before the levels are counted */
    for (uint32_t i = thread + 1; i <= bins; i += WH_BLOCK_SIZE) {
        uint32_t cell = wh_cell_of_level(table, cells, i);
        wm_shared_apply32(WM_ADD, &guide[cell / 2], 1u << cell % 2 * 16);
    }
    /* Each thread takes a run of words; an odd length spreads a wave over the banks. */
    uint32_t run = (words / WH_BLOCK_SIZE + 1) | 1, first = thread * run, bin = 0;
    WM_NO_UNROLL
    for (uint32_t left = first < words ? bins : 0; left > 0;) {
        bool lower = wh_cell_of_level(table, cells, 1 + bin + left / 2) < 2 * first;
        bin += lower ? left / 2 + 1 : 0;
        left = (left - lower) / 2;
    }
    wm_barrier(); /* the counts of levels come before their running sums */
    for (uint32_t word = first; word < wh_min(first + run, words); word++) {
        uint32_t counts = guide[word], middle = bin + (counts & 0xFFFF);
        /* Adding this sets the top bit of each half that is 2 or more. */
        uint32_t several = (counts + (WH_SEVERAL - 2) * 0x10001u) & WH_SEVERAL * 0x10001u;
        guide[word] = wh_min(bin, bins - 1) | wh_min(middle, bins - 1) << 16 | several;
        bin = middle + (counts >> 16);
    }
    wm_barrier(); /* the guide is whole before anyone searches */
}

/* The whole block calls this. `memory` has wh_table_bytes(). */
WM_DEVICE_LARGE wh_table wh_build_table(const wh_ladder *ladder, const wh_ends *ends,
                                        uint32_t cells, void *memory)
{
    wh_level *levels = (wh_level *)memory;
    uint32_t bins = ladder->bins, *guide = (uint32_t *)(levels + bins + 1);
    wh_table table = {WH_BY_RULER, wh_ruler_of(ends, bins, true), levels, (const uint16_t *)guide,
                      cells + 1};
    wh_ruler centred = wh_centred(table.ruler);
    bool near = centred.by_value == WT_FLOAT, exact = wh_may_rule(&table.ruler, ends);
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
            exact &= wh_rules_level(&table.ruler, some[i], index);
        }
    }
    /* These barriers also put the copying of the levels before every read of them. */
    if (wm_barrier_all(exact))
        return table;
    table.lookup = WH_BY_NEAREST;
    table.ruler = centred;
    if (wm_barrier_all(near) || !wh_at_least(ends->extent.highest, ends->extent.lowest))
        return table;
    table.lookup = WH_BY_GUIDE;
    table.ruler = wh_ruler_of(ends, cells, wh_spreads_by_value(ends, levels[bins / 2]));
    wh_write_cells(&table, guide, bins, cells);
    return table;
}

/* Turns each sample's cell into the last level that it has reached. A probe past the cell finds a level
 * above the sample. */
WM_DEVICE void wh_follow_guide(const wh_table *table, uint32_t last, const wh_level *xs,
                               uint32_t *bins, unsigned count)
{
    uint32_t cells[WH_MOST_AT_ONCE], all = 0;
    WM_UNROLL
    for (unsigned i = 0; i < count; i++) {
        cells[i] = bins[i];
        uint32_t entry = table->guide[cells[i]];
        all |= entry;
        bins[i] = entry % WH_SEVERAL;
        bins[i] += wh_at_least(xs[i], (table->levels + 1)[bins[i]]);
    }
    if (all < WH_SEVERAL)
        return;
    uint32_t open = 0; /* has the top bit of the most bins that any sample may yet rise */
    WM_UNROLL
    for (unsigned i = 0; i < count; i++) {
        uint32_t most = (table->guide + 1)[cells[i]] % WH_SEVERAL;
        open |= most - wh_min(bins[i], most);
    }
    WM_NO_UNROLL
    for (uint32_t step = open ? 0x80000000u >> wm_leading_zeros(open) : 0; step > 0; step /= 2) {
        WM_UNROLL
        for (unsigned i = 0; i < count; i++)
            bins[i] += wh_at_least(xs[i], table->levels[wh_min(bins[i] + step, last)]) ? step : 0;
    }
}

/* Whether wh_measure(), without narrowing, gives every sample's bin. Some sample then has one. */
WM_DEVICE bool wh_is_ruled(const wh_table *table)
{
    return table->lookup == WH_BY_RULER && table->ruler.narrowing == 0;
}

/* Finds the bins of `count` samples side by side, so that their reads overlap. A sample that is not
 * `inside` gets any number, and one on a closed upper edge may get `last` or more. */
WM_DEVICE void wh_table_bins(const wh_table *table, wh_lookup lookup, uint32_t last,
                             const bool *inside, const wh_level *xs, uint32_t *bins, unsigned count)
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
    if (lookup == WH_BY_NEAREST) {
        WM_UNROLL
        for (unsigned i = 0; i < count; i++)
            bins[i] -= !wh_at_least(xs[i], table->levels[inside[i] ? bins[i] : 0]);
    } else if (lookup == WH_BY_GUIDE) {
        WM_UNROLL
        for (unsigned i = 0; i < count; i++)
            bins[i] = inside[i] ? bins[i] : table->outside;
        wh_follow_guide(table, last, xs, bins, count);
    }
}

#endif
