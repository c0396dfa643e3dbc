/* On the host: the tables for edges that no formula fits.
 *
 * The guide cuts the range into equal cells. A sample whose cell holds no edge is settled at once.
 * The others take as many steps as the most crowded cell needs; at worst that is plain bisection. */
#ifndef WH_FIT_SEARCH_H
#define WH_FIT_SEARCH_H

#include "templates/histogram/parts/map.h"
#include "templates/histogram/parts/fit_formula.h"

/* With this many cells a bin, so few samples take steps that a larger guide only loads slower. */
enum { WH_AMPLE_CELLS = 16 };

static size_t wh_whole_vectors(size_t bytes)
{
    return (bytes + 15) / 16 * 16;
}

static size_t wh_ends_bytes(uint32_t bins)
{
    return wh_whole_vectors(((size_t)bins + 1) * sizeof(wt_word));
}

static uint32_t wh_last_cell(const wh_map *map, const wh_edges *edges, uint32_t bin)
{
    return wh_cell(map, map->method, wh_last_sample(map, edges, bin));
}

/* Sets the first step: the largest power of two in the farthest that a bin lies above its guide. */
static void wh_count_steps(wh_map *map, const wh_edges *edges)
{
    uint32_t guided = 0, farthest = 0;
    for (uint32_t bin = 0; bin < map->bins; bin++) {
        if (wh_is_empty(map, edges, bin))
            continue;
        uint32_t cell = wh_cell(map, map->method, wh_first_sample(map, edges, bin));
        while (wh_last_cell(map, edges, guided) < cell)
            guided++;
        farthest = bin - guided > farthest ? bin - guided : farthest;
    }
    map->first_step = farthest ? 1u << (31 - __builtin_clz(farthest)) : 0;
}

/* Cuts the range into at most `cells`, which is 2 or more. */
static wh_map wh_cut(wh_map map, const wh_edges *edges, wh_method method, uint32_t cells)
{
    map.method = WH_SEARCH_BY_KEY;
    for (map.cell_shift = 0; map.span >> map.cell_shift >= cells;)
        map.cell_shift++;
    map.cells = (uint32_t)(map.span >> map.cell_shift) + 1;
#if WT_FLOAT
    wt_value width = map.highest_value - map.lowest_value;
    /* Within these limits nothing overflows. */
    if (method == WH_SEARCH_BY_VALUE && width > 0x1p-100 && width < 0x1p100) {
        map.method = method;
        map.cells = cells;
        map.cells_per_unit = (wt_value)cells / width;
    }
#endif
    (void)method;
    wh_count_steps(&map, edges);
    return map;
}

/* The fewest steps that `most_cells` allow, with no larger a guide than is useful. */
static wh_map wh_best_cut(const wh_map *map, const wh_edges *edges, uint32_t most_cells)
{
    wh_map best = wh_cut(*map, edges, WH_SEARCH_BY_KEY, most_cells);
    if (WT_FLOAT && best.first_step > 0) {
        wh_map by_value = wh_cut(*map, edges, WH_SEARCH_BY_VALUE, most_cells);
        best = by_value.first_step < best.first_step ? by_value : best;
    }
    while (best.cells >= (best.first_step ? 2 * WH_AMPLE_CELLS * best.bins : 4)) {
        wh_map smaller = wh_cut(*map, edges, best.method, (best.cells + 1) / 2);
        if (smaller.first_step > best.first_step)
            break;
        best = smaller;
    }
    return best;
}

static void wh_write_guide(const wh_map *map, const wh_edges *edges, uint32_t *guide)
{
    uint32_t settled = map->first_step ? WH_SETTLED : 0;
    for (uint32_t cell = 0, bin = 0; cell <= map->cells; cell++) {
        while (bin < map->bins && wh_last_cell(map, edges, bin) < cell)
            bin++;
        bool shared = bin + 1 < map->bins && wh_last_cell(map, edges, bin) == cell;
        guide[cell] = shared ? bin : bin | settled;
    }
}

static void wh_fit_search(wh_map *map, const wh_host *host, const wh_edges *edges,
                          uint32_t most_cells)
{
    *map = wh_best_cut(map, edges, most_cells);
    map->guide_offset = map->first_step ? (uint32_t)wh_ends_bytes(map->bins) : 0;
    map->table_bytes =
        map->guide_offset + (uint32_t)wh_whole_vectors(((size_t)map->cells + 1) * sizeof(uint32_t));
    char *tables = (char *)host->host_alloc(map->table_bytes);
    for (uint32_t bin = 0; map->first_step && bin <= map->bins; bin++)
        ((wt_word *)tables)[bin] = bin < map->bins ? wh_last_place(map, edges, bin) : ~(wt_word)0;
    wh_write_guide(map, edges, (uint32_t *)(tables + map->guide_offset));
    void *on_device = host->device_alloc(map->table_bytes);
    host->upload(on_device, tables, map->table_bytes);
    map->tables = on_device;
}

/* One map for all the bins, for wh_find_bin(). */
static wh_map wh_global_map(const wh_host *host, const wh_edges *edges)
{
    wh_map map = wh_map_over(edges, 0, edges->bins);
    if (map.bins > 0 && !wh_fit_formula(&map, edges))
        wh_fit_search(&map, host, edges, 2 * map.bins + 65536);
    return map;
}

/* The `method` column. */
static void wh_report_method(const wh_host *host, const wh_map *map, const char *counting)
{
    if (map->method == WH_FORMULA)
        host->report("method", "formula; %s", counting);
    else
        host->report("method", "guide by %s + %d steps; %s",
                     map->method == WH_SEARCH_BY_KEY ? "key" : "value",
                     __builtin_ffs((int)map->first_step), counting);
}

#endif
