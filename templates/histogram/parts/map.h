/* From a sample to its bin. The host runs these same functions when it makes a map, and IEEE
 * arithmetic gives it the same results as the device. */
#ifndef WH_MAP_H
#define WH_MAP_H

#include "templates/histogram/module.h"
#include "templates/histogram/parts/standalone.h"
#include "templates/types/item.h"

typedef enum {
    WH_FORMULA,       /* one multiplication, which the host has proved exact for these edges */
    WH_SEARCH_BY_KEY, /* a guide table gives the bin or one a little below it; bisection ends it */
    WH_SEARCH_BY_VALUE, /* the same, for floats, with the guide's cells evenly spaced in value */
} wh_method;

/* The formula for floats has more than twice their precision, except for f64. */
#if WT_BYTES == 2
typedef float wh_real;
#define wh_fma __builtin_fmaf
#define wh_floor wm_floor_float
#else
typedef double wh_real;
#define wh_fma __builtin_fma
#define wh_floor wm_floor_double
#endif

/* Where there are steps to take, this bit marks the guide's entries whose cell lies within one bin. */
enum { WH_SETTLED = 1 << 30 };

/* A sample's `place` is its key less `lowest`. Places beyond `span` go to the spare bin, `bins`. */
typedef struct {
    wt_word lowest, span;
    wt_value lowest_value, highest_value;
    uint32_t first_bin, bins; /* the run of the histogram's bins that this map covers */
    wh_method method;

    uint64_t addend;
    uint32_t factor, shift;
    wh_real slope, slope_rest, offset;
    uint32_t base;

    uint32_t cells, cell_shift, first_step;
    wt_value cells_per_unit;
    /* Each bin's last place, if there are steps to take; then the guide, of each cell's lowest
     * bin. Both end in an entry for the spare bin. */
    const void *tables;
    uint32_t guide_offset, table_bytes;
} wh_map;

WM_HOST_DEVICE wt_word wh_place(const wh_map *map, wt_word bits)
{
    return wt_key_of(bits) - map->lowest;
}

WM_DEVICE bool wh_is_inside(const wh_map *map, wh_method method, wt_word bits)
{
    /* Comparing floats saves making a key where nothing else needs one. */
    if (WT_FLOAT && method == WH_FORMULA) {
        wt_value value = wt_value_of(bits), lowest = map->lowest_value,
                 highest = map->highest_value;
        return value >= lowest && value <= highest;
    }
    return wh_place(map, bits) <= map->span;
}

/* Never descends as the sample grows, which is what lets the host prove it from the edges alone. */
WM_HOST_DEVICE uint32_t wh_formula(const wh_map *map, wt_word bits)
{
#if WT_FLOAT
    wh_real value = wt_value_of(bits);
    wh_real position = wh_fma(value, map->slope, wh_fma(value, map->slope_rest, map->offset));
    return (uint32_t)wh_floor(position) + map->base;
#else
    uint32_t place = (uint32_t)wh_place(map, bits);
    return (uint32_t)(((uint64_t)place * map->factor + map->addend) >> (map->shift & 63));
#endif
}

/* Never descends either. */
WM_HOST_DEVICE uint32_t wh_cell(const wh_map *map, wh_method method, wt_word bits)
{
#if WT_FLOAT
    if (method == WH_SEARCH_BY_VALUE) {
        wt_value position = (wt_value_of(bits) - map->lowest_value) * map->cells_per_unit;
        uint32_t cell =
            (uint32_t)(WT_BYTES == 8 ? wm_floor_double(position) : wm_floor_float((float)position));
        return cell < map->cells ? cell : map->cells - 1;
    }
#endif
    (void)method;
    return (uint32_t)(wh_place(map, bits) >> map->cell_shift);
}

/* Raises a guide entry to its sample's bin. */
WM_DEVICE uint32_t wh_bisect(const wh_map *map, wt_word sample, uint32_t bin)
{
    const wt_word *ends = (const wt_word *)map->tables;
    WM_NO_UNROLL
    for (uint32_t step = bin & WH_SETTLED ? 0 : map->first_step; step > 0; step /= 2) {
        uint32_t probe = bin + step - 1;
        if (wh_place(map, sample) > ends[probe < map->bins ? probe : map->bins])
            bin += step;
    }
    return bin & (WH_SETTLED - 1);
}

WM_DEVICE uint32_t wh_find_bin(const wh_map *map, wt_word sample)
{
    bool inside = wh_is_inside(map, map->method, sample);
    if (map->method == WH_FORMULA) {
        uint32_t bin = wh_formula(map, sample);
        return inside ? bin : map->bins;
    }
    const uint32_t *guide = (const uint32_t *)((const char *)map->tables + map->guide_offset);
    uint32_t cell = wh_cell(map, map->method, sample);
    return wh_bisect(map, sample, guide[inside ? cell : map->cells]);
}

#endif
