/* The plain way: one atomic on global memory for each sample. Bins are found by the host's plan. */
#include "templates/histogram/parts/map.h"
#include "templates/histogram/parts/fit_formula.h"
#include "templates/histogram/parts/fit_search.h"
#include "templates/platform/block_atomics.h"

typedef struct {
    const wt_bits *samples;
    uint32_t *counts;
    size_t sample_count;
    uint32_t all_bins;
    wh_map map;
} wh_args;

typedef struct {
    const wh_host *host;
    wh_args args;
} wh_plan;

WM_KERNEL(WH_BLOCK_SIZE) wh_count_globally(wh_args args)
{
    size_t first = (size_t)wm_block() * WH_BLOCK_SIZE * WH_ITEMS + wm_thread_in_block();
    wt_word samples[WH_ITEMS];
    WM_UNROLL
    for (size_t i = 0; i < WH_ITEMS; i++)
        samples[i] = first + i * WH_BLOCK_SIZE < args.sample_count
                         ? args.samples[first + i * WH_BLOCK_SIZE]
                         : 0;
    WM_UNROLL
    for (size_t i = 0; i < WH_ITEMS; i++) {
        size_t index = first + i * WH_BLOCK_SIZE, channel = index % WH_CHANNELS;
        uint32_t bin = wh_find_bin(&args.map, samples[i]);
        if (index < args.sample_count && channel < WH_ACTIVE && bin < args.map.bins)
            wm_bump32(&args.counts[channel * args.all_bins + args.map.first_bin + bin], 1);
    }
}
WM_ENTRY(wh_count_globally, wh_args);

static void *wh_prepare(const wh_host *host, const wh_job *job)
{
    wh_plan *plan = (wh_plan *)host->host_alloc(sizeof *plan);
    plan->host = host;
    plan->args.sample_count = job->pixels * WH_CHANNELS;
    plan->args.all_bins = job->edges.bins;
    plan->args.map = wh_global_map(host, &job->edges);
    wh_report_method(host, &plan->args.map, "global atomics");
    return plan;
}

static void wh_launch(void *prepared, const void *samples, uint32_t *counts)
{
    wh_plan *plan = (wh_plan *)prepared;
    size_t tile = (size_t)WH_BLOCK_SIZE * WH_ITEMS;
    wm_grid grid = {(unsigned)((plan->args.sample_count + tile - 1) / tile), WH_BLOCK_SIZE, 0,
                    true};
    plan->args.samples = (const wt_bits *)samples;
    plan->args.counts = counts;
    plan->host->device_fill(counts, 0, sizeof *counts * WH_ACTIVE * plan->args.all_bins);
    if (grid.blocks > 0 && plan->args.map.bins > 0)
        plan->host->launch(WM_ENTRY_OF(wh_count_globally), grid, &plan->args);
}

WM_EXPORT void wm_module(wh_module *module)
{
    module->prepare = wh_prepare;
    module->launch = wh_launch;
}
