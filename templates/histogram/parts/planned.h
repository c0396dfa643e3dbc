/* The host's plan for `tuned`, from exact edges. Bins that fit shared memory take one pass over the
 * samples; more take a pass for each run of them that fits; and beyond that, global atomics are
 * faster. */
#ifndef WH_PLANNED_H
#define WH_PLANNED_H

#include <stdio.h>

#include "templates/histogram/parts/map.h"
#include "templates/histogram/parts/fit_formula.h"
#include "templates/histogram/parts/fit_search.h"
#include "templates/histogram/parts/count_shared.h"
#include "templates/histogram/parts/count_scattered.h"

enum {
    /* A pass costs a sample's bytes, and a global atomic about as much as this many. */
    WH_ATOMIC_BYTES = 24,
    WH_MAX_PASSES = WH_ATOMIC_BYTES / sizeof(wt_word),
    WH_MAX_CELLS = 32768,
    WH_MAX_COPIES = 32,
    /* Copies cost time to zero and to add up, which only narrow samples win back. */
    WH_COPIES_KIB = WT_BYTES == 1   ? 132
                    : WT_BYTES == 2 ? 96
                                    : 16,
    /* More counts than this take one block too long to zero. */
    WH_MAX_ZEROED_BY_BLOCK = 65536,
    WH_THREADS_PER_UNIT = 1024,
    /* The flag, the spare bin's entries, the smallest guide, and rounding to vectors. */
    WH_SPARE_SHARED_BYTES = 256,
};

typedef struct {
    wm_kernel kernel;
    wm_grid grid;
    wh_args args;
} wh_pass;

typedef struct {
    const wh_host *host;
    const wh_job *job;
    wh_zeroing *zeroing;
    uint32_t launches;
    unsigned pass_count;
    wh_pass passes[WH_MAX_PASSES];
} wh_plan;

static size_t wh_lesser(size_t a, size_t b)
{
    return a < b ? a : b;
}

static size_t wh_shared_room(const wh_plan *plan)
{
    return plan->host->device->shared_bytes - WH_SPARE_SHARED_BYTES;
}

/* A search needs each bin's end, and is given a cell for every other bin at least. */
static size_t wh_bins_per_pass(const wh_plan *plan, bool searches)
{
    if (WH_TALLIES_BYTES)
        return WH_SETTLED - 1;
    size_t per_bin = sizeof(uint32_t) * WH_ACTIVE + (searches ? sizeof(wt_word) + 1 : 0);
    size_t bins =
        wh_lesser(wh_shared_room(plan) / per_bin, searches ? WH_SETTLED - 1 : WH_MAX_BINS);
    return bins > 0 ? bins : 1;
}

static wh_pass *wh_add_pass(wh_plan *plan, const wh_map *map, wm_kernel kernel, size_t shared_bytes,
                            size_t most_threads)
{
    wh_pass *pass = &plan->passes[plan->pass_count++];
    pass->kernel = kernel;
    pass->args.map = *map;
    pass->args.all_bins = plan->job->edges.bins;
    pass->args.sample_count = plan->job->pixels * WH_CHANNELS;
    wm_grid grid = {1, WH_BLOCK_SIZE, shared_bytes, true};
    size_t needed = (pass->args.sample_count - 1) / ((size_t)WH_BLOCK_SIZE * WH_ITEMS) + 1;
    size_t useful =
        wh_lesser(needed, most_threads / WH_BLOCK_SIZE * plan->host->device->compute_units);
    grid.blocks = (unsigned)wh_lesser(useful, plan->host->resident_blocks(kernel, grid));
    pass->grid = grid;
    return pass;
}

static void wh_add_shared_pass(wh_plan *plan, wh_map map)
{
    const wh_edges *edges = &plan->job->edges;
    uint32_t slots = WH_TALLIES_BYTES ? WH_BYTE_VALUES : map.bins + 1, copies = WH_MAX_COPIES;
    if (WH_TALLIES_BYTES) {
        wh_fit_search(&map, plan->host, edges, WH_BYTE_VALUES, false);
    } else if (!wh_fit_formula(&map, edges)) {
        size_t taken = sizeof(uint32_t) * WH_ACTIVE * map.bins + sizeof(wt_word) * map.bins;
        size_t cells = (wh_shared_room(plan) - wh_lesser(taken, wh_shared_room(plan))) / 2 + 2;
        wh_fit_search(&map, plan->host, edges, (uint32_t)wh_lesser(cells, WH_MAX_CELLS), false);
    }
    size_t fixed = map.table_bytes + sizeof(wm_vector);
    size_t room = wh_lesser(plan->host->device->shared_bytes - fixed, (size_t)WH_COPIES_KIB * 1024);
    while (copies > 1 && wh_counter_bytes(slots, copies) > room)
        copies /= 2;
    wh_pass *pass = wh_add_pass(plan, &map, wh_shared_kernel(map.method),
                                fixed + wh_counter_bytes(slots, copies), WH_THREADS_PER_UNIT);
    pass->args.slots = slots;
    pass->args.copies = copies;
}

static void wh_plan_shared(wh_plan *plan, const wh_map *all, size_t passes)
{
    for (size_t i = 0; i < passes; i++) {
        wh_map map =
            wh_map_over(&plan->job->edges, (uint32_t)(all->first_bin + all->bins * i / passes),
                        (uint32_t)(all->first_bin + all->bins * (i + 1) / passes));
        if (map.bins > 0)
            wh_add_shared_pass(plan, map);
    }
    if (plan->pass_count == 1 && WH_ACTIVE * plan->job->edges.bins <= WH_MAX_ZEROED_BY_BLOCK)
        plan->zeroing = (wh_zeroing *)plan->host->device_alloc(sizeof *plan->zeroing);
    char counting[64];
    snprintf(counting, sizeof counting, "shared x%u%s", (unsigned)plan->passes[0].args.copies,
             plan->pass_count > 1 ? " in several passes" : "");
    wh_report_method(plan->host, &plan->passes[0].args.map, counting);
}

static wh_plan *wh_plan_on_host(const wh_host *host, const wh_job *job)
{
    wh_plan *plan = (wh_plan *)host->host_alloc(sizeof *plan);
    plan->host = host;
    plan->job = job;
    wh_map all = wh_map_over(&job->edges, 0, job->edges.bins);
    if (all.bins == 0 || job->pixels == 0)
        return plan;
    bool searches = all.bins > wh_bins_per_pass(plan, true) && !wh_fit_formula(&all, &job->edges);
    size_t passes = (all.bins - 1) / wh_bins_per_pass(plan, searches) + 1;
    if (passes <= WH_MAX_PASSES) {
        wh_plan_shared(plan, &all, passes);
    } else {
        all = wh_global_map(host, &job->edges);
        wh_add_pass(plan, &all, WM_ENTRY_OF(wh_count_scattered), 0,
                    2 * (size_t)WH_THREADS_PER_UNIT);
        wh_report_method(host, &all, "global atomics behind a cache");
    }
    return plan;
}

static void wh_launch_plan(wh_plan *plan, const void *samples, uint32_t *counts)
{
    if (!plan->zeroing)
        plan->host->device_fill(counts, 0, sizeof *counts * WH_ACTIVE * plan->job->edges.bins);
    plan->launches++;
    for (wh_pass *pass = plan->passes; pass < plan->passes + plan->pass_count; pass++) {
        pass->args.samples = (const wt_bits *)samples;
        pass->args.counts = counts;
        pass->args.launch = plan->launches;
        pass->args.zeroing = plan->zeroing;
        plan->host->launch(pass->kernel, pass->grid, &pass->args);
    }
}

#endif
