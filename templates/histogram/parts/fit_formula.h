/* On the host: the run of bins that a map covers, and a formula for it where one is exact. */
#ifndef WH_FIT_FORMULA_H
#define WH_FIT_FORMULA_H

#include "templates/histogram/parts/map.h"

/* Covers the bins from `first` up to `end`, less the empty ones at the start and those above every
 * sample. That may leave none. */
static wh_map wh_map_over(const wh_edges *edges, uint32_t first, uint32_t end)
{
    wh_map map;
    memset(&map, 0, sizeof map);
    end = end < edges->reached ? end : edges->reached;
    while (first < end && first + 1 < edges->reached &&
           edges->keys[first + 1] == edges->keys[first])
        first++;
    if (first >= end)
        return map;
    map.first_bin = first;
    map.bins = end - first;
    map.lowest = (wt_word)edges->keys[first];
    map.span =
        (wt_word)(end < edges->reached ? edges->keys[end] - 1 : edges->largest_key) - map.lowest;
    map.lowest_value = wt_value_of(wt_bits_of_key(map.lowest));
    map.highest_value = wt_value_of(wt_bits_of_key(map.lowest + map.span));
    return map;
}

static wt_word wh_last_place(const wh_map *map, const wh_edges *edges, uint32_t bin)
{
    if (bin + 1 == map->bins)
        return map->span;
    return (wt_word)edges->keys[map->first_bin + bin + 1] - 1 - map->lowest;
}

static bool wh_is_empty(const wh_map *map, const wh_edges *edges, uint32_t bin)
{
    return bin > 0 && wh_last_place(map, edges, bin) == wh_last_place(map, edges, bin - 1);
}

static wt_word wh_first_sample(const wh_map *map, const wh_edges *edges, uint32_t bin)
{
    return wt_bits_of_key((wt_word)edges->keys[map->first_bin + bin]);
}

static wt_word wh_last_sample(const wh_map *map, const wh_edges *edges, uint32_t bin)
{
    return wt_bits_of_key(map->lowest + wh_last_place(map, edges, bin));
}

/* A function that never descends, and is right for the first and last sample of every bin, is
 * right for all samples. */
static bool wh_formula_is_exact(const wh_map *map, const wh_edges *edges)
{
    for (uint32_t bin = 0; bin < map->bins; bin++)
        if (!wh_is_empty(map, edges, bin) &&
            (wh_formula(map, wh_first_sample(map, edges, bin)) != bin ||
             wh_formula(map, wh_last_sample(map, edges, bin)) != bin))
            return false;
    return true;
}

#if WT_FLOAT

static bool wh_fit_formula(wh_map *map, const wh_edges *edges)
{
    /* Within these limits nothing overflows, so that no sample inside gives NaN. */
    if (!(edges->slope > 0x1p-100 && edges->slope < 0x1p100 && fabs(edges->zero_bin) < 0x1p30))
        return false;
    /* The slope is rounded down, so that neither term descends. */
    map->slope = (wh_real)edges->slope;
    if (edges->slope - map->slope + edges->slope_rest < 0)
        map->slope =
            WT_BYTES == 2 ? nextafterf((float)map->slope, 0) : (wh_real)nextafter(map->slope, 0);
    map->slope_rest = (wh_real)(edges->slope - map->slope + edges->slope_rest);
    /* Counting from the bin of zero keeps tiny samples apart from an edge there. Counting from
     * below the first bin lets the last rounding absorb the error at every other edge. */
    const double bases[] = {edges->zero_bin, -1};
    for (unsigned i = 0; i < 2; i++) {
        map->offset = (wh_real)(edges->zero_bin - bases[i] + edges->zero_fraction);
        map->base = (uint32_t)(int32_t)bases[i] - map->first_bin;
        if (wh_formula_is_exact(map, edges))
            return true;
    }
    return false;
}

#else

/* The least addend that lifts every bin's first sample into it. Returns false on overflow. */
static bool wh_fit_addend(wh_map *map, const wh_edges *edges)
{
    __int128_t addend = 0;
    for (uint32_t bin = 1; bin < map->bins; bin++) {
        __int128_t first_place = (__int128_t)wh_last_place(map, edges, bin - 1) + 1;
        __int128_t lacking = ((__int128_t)bin << map->shift) - first_place * map->factor;
        if (!wh_is_empty(map, edges, bin) && lacking > addend)
            addend = lacking;
    }
    map->addend = (uint64_t)addend;
    __int128_t largest = addend + (__int128_t)map->span * map->factor;
    return largest >> 64 == 0 && largest >> map->shift < map->bins;
}

static bool wh_fit_formula(wh_map *map, const wh_edges *edges)
{
    if ((uint32_t)map->span != map->span || !(edges->slope < 0x1p31))
        return false;
    for (map->shift = 63; ldexp(edges->slope, (int)map->shift) >= UINT32_MAX;)
        map->shift--;
    for (uint32_t up = 0; up < 2; up++) {
        map->factor = (uint32_t)ldexp(edges->slope, (int)map->shift) + up;
        if (wh_fit_addend(map, edges) && wh_formula_is_exact(map, edges))
            return true;
    }
    return false;
}

#endif

#endif
