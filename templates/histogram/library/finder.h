/* From samples to bins along one axis, by whichever means its bins allow. */
#ifndef WH_FINDER_H
#define WH_FINDER_H

#include "templates/histogram/library/even.h"
#include "templates/histogram/library/guide.h"

/* A kernel is compiled for a set of these, and its launch uses one. */
typedef enum {
    WH_PROVEN = 1,     /* even bins, by the short formula */
    WH_CHECKED = 2,    /* even bins, with a check near edges */
    WH_TABLE = 4,      /* levels, in shared memory */
    WH_LADDER = 8,     /* levels, where they are */
    WH_RULED = 16,     /* a table that needs only its ruler, for a loop of its own */
    WH_LISTED = 32,    /* a table that has been made into a list of every value's bin */
    WH_GUIDED = 64,    /* a table that has a guide, for a loop of its own */
    WH_SEARCHED = 128, /* given levels, where they are, by way of marks and perhaps a guide */
} wh_means;

/* The host's description of an axis's bins. */
typedef struct {
    wh_means means;
    uint32_t bins;
    uint32_t cells,
        table_offset; /* of a table; where it or a search lies, in bytes of shared memory */
    wh_even_bins even;
    wh_ladder ladder;
    wh_guide guide;
} wh_bins;

/* What a thread adds to that when its block starts. */
typedef struct {
    wh_ends ends;
    wh_table table;
    const wh_search *search;
} wh_finder;

WM_DEVICE bool wh_uses(const wh_bins *bins, unsigned compiled, unsigned means)
{
    return (compiled & means) && (!(compiled & ~means) || (bins->means & means));
}

/* The two halves of wh_start_finder(). */
WM_DEVICE wh_finder wh_read_ends(const wh_bins *bins, unsigned compiled)
{
    wh_finder finder;
    __builtin_memset(&finder, 0, sizeof finder);
    finder.ends.extent = bins->even.extent;
    finder.ends.last_bin = bins->bins - 1;
    if (wh_uses(bins, compiled, WH_TABLE | WH_LADDER | WH_SEARCHED)) {
        wh_write_levels(&bins->ladder);
        finder.ends = wh_ends_of(&bins->ladder);
    }
    return finder;
}

WM_DEVICE void wh_share_levels(const wh_bins *bins, unsigned compiled, wh_finder *finder)
{
    char *memory = (char *)wm_dynamic_shared() + bins->table_offset;
    if (wh_uses(bins, compiled, WH_TABLE))
        finder->table = wh_build_table(&bins->ladder, &finder->ends, bins->cells, memory);
    if (compiled == WH_SEARCHED) {
        wh_begin_search(&bins->guide, &bins->ladder, (wh_search *)memory);
        finder->search = (const wh_search *)memory;
    }
}

/* The whole block calls this. */
WM_DEVICE wh_finder wh_start_finder(const wh_bins *bins, unsigned compiled)
{
    wh_finder finder = wh_read_ends(bins, compiled);
    wh_share_levels(bins, compiled, &finder);
    return finder;
}

/* Gives each of `count` samples its bin, or `outside`. */
WM_DEVICE void wh_find(const wh_bins *bins, const wh_finder *finder, unsigned compiled,
                       const wt_word *samples, unsigned count, uint32_t outside, uint32_t *found)
{
    wh_extent extent = finder->ends.extent;
    wh_level xs[WH_MOST_AT_ONCE];
    bool inside[WH_MOST_AT_ONCE];
    /* Two loops, since Clang 15 unrolls one of both only in part, and then crashes for gfx1030. */
    WM_UNROLL
    for (unsigned i = 0; i < count; i++)
        xs[i] = wh_level_of(samples[i]);
    WM_UNROLL
    for (unsigned i = 0; i < count; i++) {
        inside[i] = wh_within(extent, xs[i]);
#if !WT_FLOAT
        /* These extents are not empty, so one comparison does. */
        if (compiled == WH_PROVEN || compiled == WH_RULED || compiled == WH_GUIDED)
            inside[i] = (wt_word)xs[i] - (wt_word)extent.lowest <=
                        (wt_word)extent.highest - (wt_word)extent.lowest;
#endif
    }
    if (compiled == WH_RULED) {
        wh_ruler ruler = finder->table.ruler;
        ruler.lowest = extent.lowest; /* as it was, but now one subtraction serves both */
        ruler.narrowing = 0;
        ruler.addend = 0;
        WM_UNROLL
        for (unsigned i = 0; i < count; i++)
            found[i] = wh_measure(&ruler, WT_FLOAT, xs[i]);
    } else if (compiled == WH_GUIDED) {
        wh_table table = finder->table;
        table.ruler.lowest = extent.lowest; /* likewise */
        table.ruler.addend = 0;
        wh_table_bins(&table, WH_BY_GUIDE, bins->bins, inside, xs, found, count);
    } else if (wh_uses(bins, compiled, WH_PROVEN)) {
        WM_UNROLL
        for (unsigned i = 0; i < count; i++)
            found[i] = wh_proven_bin(&bins->even, xs[i]);
    } else if (wh_uses(bins, compiled & ~WH_PROVEN, WH_CHECKED)) {
        WM_UNROLL
        for (unsigned i = 0; i < count; i++)
            found[i] = wh_checked_bin(&bins->even, xs[i]);
    } else if (wh_uses(bins, compiled & (WH_TABLE | WH_LADDER), WH_TABLE)) {
        wh_table_bins(&finder->table, finder->table.lookup, bins->bins, inside, xs, found, count);
    } else if (compiled == WH_SEARCHED) {
        wh_searched_bins(finder->search, &bins->guide, &bins->ladder, inside, xs, found, count);
    } else {
        WM_UNROLL
        for (unsigned i = 0; i < count; i++)
            found[i] = inside[i] ? wh_ladder_bin(&bins->ladder, &finder->ends, xs[i]) : 0;
    }
    WM_UNROLL
    for (unsigned i = 0; i < count; i++)
        found[i] = inside[i] ? wh_min(found[i], finder->ends.last_bin) : outside;
}

/* On the host. Levels start as WH_LADDER; wh_give_table() moves them. `bins` starts as zeros. */
static inline void wh_describe_bins(wh_bins *bins, const wh_axis *axis)
{
    bins->bins = axis->bins;
    if (axis->spacing == WH_EVEN) {
        wh_fit_even(&bins->even, axis);
        bins->means = bins->even.proven ? WH_PROVEN : WH_CHECKED;
        return;
    }
    double step = wm_settle_double(axis->upper - axis->lower) / wm_settle_double(axis->bins);
    wh_ladder ladder = {axis->spacing,    axis->bins,  axis->closed, axis->levels,
                        axis->levels_out, axis->lower, axis->upper,  step};
    bins->means = WH_LADDER;
    bins->ladder = ladder;
}

/* Puts levels in shared memory at `offset`, if `room` allows. Returns the bytes that they take. */
static inline size_t wh_give_table(wh_bins *bins, size_t offset, size_t room, size_t block_samples)
{
    size_t least = wh_table_bytes(bins->bins, 64);
    if (bins->means != WH_LADDER || bins->bins > WH_TABLE_MOST_BINS || least > room)
        return 0;
    /* A linspace needs no guide. For other levels, more cells cost time to fill and save steps. */
    size_t cells = bins->ladder.levels ? 16 * (size_t)bins->bins : 0;
    cells = cells < block_samples / 4 ? cells : block_samples / 4;
    cells = cells < (room - least) / 16 * 8 ? cells : (room - least) / 16 * 8;
    bins->means = WH_TABLE;
    bins->cells = wh_min(64 + (uint32_t)cells, WH_TABLE_MOST_CELLS);
    bins->table_offset = (uint32_t)offset;
    return wh_table_bytes(bins->bins, bins->cells);
}

#endif
