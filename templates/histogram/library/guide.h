/* Searching more levels than shared memory holds. The aim is few reads of global memory.
 *
 * With scratch memory, a kernel first writes a guide there. A ruler cuts the range into cells, and a
 * cell's entry gives most of its samples their bin in one read. Without a guide, or where levels crowd
 * into one cell, the search starts among marks: levels at equal intervals, copied to shared memory. */
#ifndef WH_GUIDE_H
#define WH_GUIDE_H

#include "templates/histogram/library/table.h"

/* A cell has WH_TICKS ticks. Its entry is the number of levels below it, above a code of WH_CODE_BITS. If the cell holds one
 * level, the code is that level's tick within it. Otherwise it is WH_TICKS + the number of levels that
 * the cell holds, up to WH_CROWDED. */
enum { WH_CODE_BITS = 7, WH_TICKS = 64, WH_CROWDED = 63 };

/* More cells would fall out of the cache, and their ticks could overflow a ruler of floats. */
enum { WH_GUIDE_MOST_CELLS = 1 << 21, WH_MOST_GUIDE_BLOCKS = 512 };

/* A ruler that may measure the logarithm of an integer's distance from `origin`. For floats, a ruler by
 * order does that. */
typedef struct {
    wh_ruler ruler;
    wh_level origin;
    bool is_logarithmic;
} wh_scale;

typedef struct __attribute__((aligned(16))) {
    wh_scale of_bins, of_ticks;
    /* Whether the first alone gives the bins, at the levels that each block tried. */
    bool ruled[WH_MOST_GUIDE_BLOCKS];
} wh_guide_head;

typedef struct {
    wh_guide_head *head; /* the entries follow it; NULL if there is no guide */
    uint32_t cells;      /* a multiple of 4 */
    uint32_t blocks;     /* that write it */
} wh_guide;

/* In shared memory, since registers are scarce. The marks follow it. */
typedef struct __attribute__((aligned(16))) {
    wh_scale scale; /* of bins if that alone gives them, and otherwise of ticks */
    uint32_t apart; /* levels from one mark to the next */
    bool is_ruled;
} wh_search;

enum {
    WH_SEARCH_BYTES = 15 * 1024,
    WH_MARKS = (WH_SEARCH_BYTES - sizeof(wh_search)) / sizeof(wh_level),
};

enum { WH_HAS_LOGARITHM = !WT_FLOAT && WT_BYTES <= 8 };

/* The bits of a float. It never descends as x grows. */
WM_DEVICE wh_level wh_logarithm(wh_level origin, wh_level x)
{
    wt_word whole = (wh_order_of(x) - wh_order_of(origin)) | 1;
    float distance = WT_BYTES < 8 ? (float)(uint32_t)whole : (float)(uint64_t)whole;
    uint32_t bits;
    __builtin_memcpy(&bits, &distance, sizeof bits);
    return (wh_level)bits;
}

/* It is logarithmic if half of the levels would otherwise share a sixteenth of the cells. */
WM_DEVICE wh_scale wh_scale_of(const wh_ends *ends, wh_level median, uint32_t ticks)
{
    wh_level origin = ends->extent.lowest;
    wh_scale even = {wh_ruler_of(ends, ticks, wh_spreads_by_value(ends, median)), origin, false};
    if (!WH_HAS_LOGARITHM)
        return even;
    wh_ends logarithms = *ends;
    logarithms.extent.lowest = wh_logarithm(origin, origin);
    logarithms.top = wh_logarithm(origin, ends->top);
    wh_scale steep = {wh_ruler_of(&logarithms, ticks, false), origin, true};
    return wh_measure(&even.ruler, false, median) < ticks / 16 ? steep : even;
}

WM_DEVICE uint32_t wh_tick_of(const wh_guide *guide, const wh_scale *scale, wh_level x)
{
    if (WH_HAS_LOGARITHM && scale->is_logarithmic)
        x = wh_logarithm(scale->origin, x);
    return wh_min(wh_measure(&scale->ruler, WT_FLOAT && scale->ruler.by_value, x),
                  guide->cells * WH_TICKS - 1);
}

WM_DEVICE_LARGE uint32_t wh_tick_of_level(const wh_guide *guide, const wh_scale *scale,
                                          const wh_ladder *ladder, uint32_t index)
{
    return index > ladder->bins ? UINT32_MAX
                                : wh_tick_of(guide, scale, wh_rung(ladder, index).ceiling);
}

WM_DEVICE uint32_t wh_levels_below(const wh_guide *guide, const wh_scale *scale,
                                   const wh_ladder *ladder, uint32_t cell)
{
    uint32_t below = 0;
    WM_NO_UNROLL
    for (uint32_t left = ladder->bins + 1; left > 0;) {
        bool lower = wh_tick_of_level(guide, scale, ladder, below + left / 2) / WH_TICKS < cell;
        below += lower ? left / 2 + 1 : 0;
        left = (left - lower) / 2;
    }
    return below;
}

/* Each thread takes a run of cells, and walks through the levels in them. */
WM_DEVICE void wh_write_entries(const wh_guide *guide, const wh_scale *scale,
                                const wh_ladder *ladder)
{
    uint32_t run = 4 * ((guide->cells / 4 - 1) / (guide->blocks * WH_BLOCK_SIZE) + 1);
    uint32_t end = wh_min((wm_thread() + 1) * run, guide->cells), next = 0, tick = 0;
    wm_vector four = {{0, 0, 0, 0}};
    bool lost = true; /* `next`, the first level from this cell on, must be found by bisection */
    WM_NO_UNROLL
    for (uint32_t cell = wm_thread() * run; cell < end; cell++) {
        if (lost) {
            next = wh_levels_below(guide, scale, ladder, cell);
            tick = wh_tick_of_level(guide, scale, ladder, next);
        }
        uint32_t below = next, first_tick = tick % WH_TICKS;
        WM_NO_UNROLL
        while (tick / WH_TICKS <= cell && next - below < WH_CROWDED)
            tick = wh_tick_of_level(guide, scale, ladder, ++next);
        lost = next - below == WH_CROWDED;
        uint32_t code = next - below == 1 ? first_tick : WH_TICKS + next - below;
        wm_vector moved = {
            {four.words[1], four.words[2], four.words[3], below << WH_CODE_BITS | code}};
        four = moved;
        if (cell % 4 == 3)
            ((wm_vector *)(guide->head + 1))[cell / 4] = four;
    }
}

/* The whole grid calls this. */
WM_DEVICE void wh_write_guide(const wh_guide *guide, const wh_ladder *ladder)
{
    wh_prefetch_levels(ladder);
    wh_ends ends = wh_ends_of(ladder);
    wh_level median = wh_rung(ladder, ladder->bins / 2).ceiling;
    wh_scale of_bins = {wh_ruler_of(&ends, ladder->bins, true), 0, false};
    wh_scale of_ticks = wh_scale_of(&ends, median, guide->cells * WH_TICKS);
    bool ruled = wh_may_rule(&of_bins.ruler, &ends);
    WM_NO_UNROLL
    for (uint32_t i = wm_thread(); ruled && i <= ladder->bins; i += guide->blocks * WH_BLOCK_SIZE)
        ruled = wh_rules_level(&of_bins.ruler, wh_rung(ladder, i).ceiling, i);
    ruled = wm_barrier_all(ruled); /* a vote, which orders nothing */
    if (wm_thread_in_block() == 0)
        guide->head->ruled[wm_block()] = ruled;
    if (wm_thread() == 0) {
        guide->head->of_bins = of_bins;
        guide->head->of_ticks = of_ticks;
    }
    wh_write_entries(guide, &of_ticks, ladder);
}

/* The whole block calls this. `search` has WH_SEARCH_BYTES. */
WM_DEVICE_LARGE void wh_begin_search(const wh_guide *guide, const wh_ladder *ladder,
                                     wh_search *search)
{
    uint32_t apart = (ladder->bins + WH_MARKS - 1) / WH_MARKS, thread = wm_thread_in_block();
    for (uint32_t i = thread; i < WH_MARKS; i += WH_BLOCK_SIZE)
        ((wh_level *)(search + 1))[i] = wh_rung(ladder, wh_min(i * apart, ladder->bins)).ceiling;
    bool ruled = guide->head != NULL;
    for (uint32_t i = thread; i < guide->blocks; i += WH_BLOCK_SIZE)
        ruled &= guide->head->ruled[i];
    ruled = wm_barrier_all(ruled); /* a vote, which orders nothing */
    if (thread == 0) {
        search->apart = apart;
        search->is_ruled = ruled;
        if (guide->head)
            search->scale = ruled ? guide->head->of_bins : guide->head->of_ticks;
    }
    wm_barrier(); /* the search and its marks are written before anyone reads them */
}

/* A sample has reached the levels before `below`, and may have reached the next `left`. */
typedef struct {
    uint32_t below, left;
} wh_bracket;

WM_DEVICE wh_bracket wh_read_guide(const wh_guide *guide, const wh_scale *scale, wh_level x)
{
    uint32_t tick = wh_tick_of(guide, scale, x);
    uint32_t entry = ((const uint32_t *)(guide->head + 1))[tick / WH_TICKS];
    uint32_t code = entry % (1 << WH_CODE_BITS);
    wh_bracket bracket = {(entry >> WH_CODE_BITS) + (tick % WH_TICKS > code),
                          code < WH_TICKS ? tick % WH_TICKS == code : code - WH_TICKS};
    return bracket;
}

/* Replaces the crowded brackets. */
WM_DEVICE void wh_search_marks(const wh_search *search, const wh_level *xs, wh_bracket *brackets,
                               unsigned count)
{
    const wh_level *levels = (const wh_level *)(search + 1);
    uint32_t marks[WH_MOST_AT_ONCE];
    WM_UNROLL
    for (unsigned i = 0; i < count; i++)
        marks[i] = 0;
    WM_NO_UNROLL
    for (uint32_t left = WH_MARKS; left > 1; left -= left / 2) {
        WM_UNROLL
        for (unsigned i = 0; i < count; i++)
            marks[i] += wh_at_least(xs[i], levels[marks[i] + left / 2]) ? left / 2 : 0;
    }
    WM_UNROLL
    for (unsigned i = 0; i < count; i++) {
        wh_bracket marked = {marks[i] * search->apart + 1, search->apart - 1};
        brackets[i] = brackets[i].left == WH_CROWDED ? marked : brackets[i];
    }
}

/* One step of bisection. Closed brackets all read the first level, so that no read needs a branch, and
 * the others' reads overlap. */
WM_DEVICE void wh_halve(const wh_ladder *ladder, const wh_level *xs, wh_bracket *brackets,
                        unsigned count)
{
    uint32_t probes[WH_MOST_AT_ONCE];
    wh_level levels[WH_MOST_AT_ONCE];
    WM_UNROLL
    for (unsigned i = 0; i < count; i++)
        probes[i] =
            brackets[i].left ? wh_min(brackets[i].below + brackets[i].left / 2, ladder->bins) : 0;
    if (ladder->spacing == WH_LEVELS) {
        WM_UNROLL
        for (unsigned i = 0; i < count; i++)
            levels[i] = ((const wh_level *)ladder->levels)[probes[i]];
    } else {
        WM_UNROLL
        for (unsigned i = 0; i < count; i++)
            levels[i] = wh_round_up(((const double *)ladder->levels)[probes[i]]).ceiling;
    }
    WM_UNROLL
    for (unsigned i = 0; i < count; i++) {
        bool reached = (brackets[i].left > 0) & wh_at_least(xs[i], levels[i]);
        brackets[i].below += reached ? brackets[i].left / 2 + 1 : 0;
        brackets[i].left = (brackets[i].left - reached) / 2;
    }
}

/* A sample that is not `inside` gets any number, and another may get more than its last bin. */
WM_DEVICE void wh_searched_bins(const wh_search *search, const wh_guide *guide,
                                const wh_ladder *ladder, const bool *inside, const wh_level *xs,
                                uint32_t *bins, unsigned count)
{
    if (search->is_ruled) {
        WM_UNROLL
        for (unsigned i = 0; i < count; i++)
            bins[i] = wh_measure(&search->scale.ruler, WT_FLOAT, xs[i]);
        return;
    }
    wh_bracket brackets[WH_MOST_AT_ONCE];
    const wh_bracket unguided = {0, WH_CROWDED};
    WM_UNROLL
    for (unsigned i = 0; i < count; i++)
        brackets[i] = unguided;
    if (guide->head) {
        WM_UNROLL
        for (unsigned i = 0; i < count; i++)
            brackets[i] = wh_read_guide(guide, &search->scale, xs[i]);
    }
    uint32_t widest = 0;
    WM_UNROLL
    for (unsigned i = 0; i < count; i++) {
        brackets[i].left = inside[i] ? brackets[i].left : 0;
        widest = brackets[i].left > widest ? brackets[i].left : widest;
    }
    if (widest == WH_CROWDED) {
        wh_search_marks(search, xs, brackets, count);
        widest = guide->head ? widest | (search->apart - 1) : search->apart - 1;
    }
    WM_NO_UNROLL
    for (; widest > 0; widest /= 2)
        wh_halve(ladder, xs, brackets, count);
    WM_UNROLL
    for (unsigned i = 0; i < count; i++)
        bins[i] = brackets[i].below - 1;
}

#endif
