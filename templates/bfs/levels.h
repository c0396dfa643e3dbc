/* Breadth-first search by levels, top-down, in one kernel. An entry is a run of a vertex's edges. */
#include "templates/bfs/parts/visits.h"
#include "templates/levels/search.h"
#include "templates/levels/share.h"

enum { WB_MOST_EDGES = 4 }; /* that a lane follows at once */

WM_DEVICE wf_entry wb_entry(uint32_t first, uint32_t length)
{
    wf_entry entry = {{first, length}};
    return entry;
}

/* A whole wave follows `edges` edges a lane, from task `base` of its share on, and returns the
 * lane's visits. With one edge a lane, latency matters most: then it loads early what it might
 * need. With more, it spares the atomics that cannot succeed. */
WM_DEVICE unsigned wb_expand(const wm_bfs_args *args, const wf_level *level, const wf_share *share,
                             uint32_t base, unsigned edges)
{
    uint32_t target[WB_MOST_EDGES], first[WB_MOST_EDGES], length[WB_MOST_EDGES];
    uint32_t nearness = UINT32_MAX - 1 - level->depth, added = 0, visits = 0;
    bool wins[WB_MOST_EDGES], has_hub = false;
    wm_mask adders[WB_MOST_EDGES];
    WM_UNROLL
    for (unsigned i = 0; i < edges; i++) {
        uint32_t task = base + i * wm_wave_size() + wm_lane();
        uint32_t edge = wf_find(level, share, task).word[0];
        wins[i] = task < share->tasks;
        target[i] = wins[i] ? args->targets[edge] : 0;
    }
    WM_UNROLL
    for (unsigned i = 0; i < edges; i++) {
        if (edges > 1)
            wins[i] = wins[i] && wm_load32(&args->nearness[target[i]], WM_RELAXED) == 0;
        bool loads = edges == 1 && wins[i];
        first[i] = loads ? args->starts[target[i]] : 0;
        length[i] = loads ? args->starts[target[i] + 1] : 0;
    }
    WM_UNROLL
    for (unsigned i = 0; i < edges; i++) {
        if (edges > 1 && wins[i]) {
            first[i] = args->starts[target[i]];
            length[i] = args->starts[target[i] + 1];
        }
        wins[i] = wins[i] && wm_max32(&args->nearness[target[i]], nearness, WM_RELAXED) == 0;
    }
    WM_UNROLL
    for (unsigned i = 0; i < edges; i++) {
        length[i] = wins[i] ? length[i] - first[i] : 0;
        adders[i] = wm_ballot(wm_full_wave(), length[i] - 1 < WF_LONGEST);
        added += wm_count(adders[i]);
        visits += wins[i];
        has_hub |= length[i] > WF_LONGEST;
    }
    if (added) {
        wf_places places = wf_reserve(level, added);
        WM_UNROLL
        for (unsigned i = 0, before = 0; i < edges; before += wm_count(adders[i++])) {
            wf_entry entry = wb_entry(first[i], length[i]);
            if (length[i] - 1 < WF_LONGEST)
                wf_put(level, places, before + wm_rank(adders[i]), &entry);
        }
    }
    if (WM_RARELY(wm_any(wm_full_wave(), has_hub))) {
        WM_UNROLL
        for (unsigned i = 0; i < edges; i++) {
            wm_mask hubs = wm_ballot(wm_full_wave(), length[i] > WF_LONGEST);
            for (; hubs; hubs &= hubs - 1)
                wf_add_long(level,
                            wb_entry(wm_shuffle32(wm_full_wave(), first[i], wm_first(hubs)),
                                     wm_shuffle32(wm_full_wave(), length[i], wm_first(hubs))));
        }
    }
    return visits;
}

WF_KERNEL wb_search(wm_bfs_args args)
{
    wf_level level = wf_begin(args.memory.frontiers, 0);
    uint32_t visits = wm_thread() == 0;
    if (wf_wave() == 0) {
        if (wm_lane() == 0)
            wm_store32(&args.nearness[args.source], UINT32_MAX, WM_RELAXED);
        wm_fence(WM_RELEASE); /* the source is marked before any edge can lead back to it */
        wf_add_long(&level, wb_entry(args.starts[args.source],
                                     args.starts[args.source + 1] - args.starts[args.source]));
    }
    while (wf_next_level(&level)) {
        for (wf_share share; wf_load(&level, &share);) {
            if (share.tasks <= wm_wave_size())
                visits += wb_expand(&args, &level, &share, 0, 1);
            else
                for (uint32_t base = 0; base < share.tasks; base += WB_MOST_EDGES * wm_wave_size())
                    visits += wb_expand(&args, &level, &share, base, WB_MOST_EDGES);
        }
    }
    wb_count_visits(&args, visits);
}
WM_ENTRY(wb_search, wm_bfs_args);

WM_EXPORT void wm_module(wm_search_module *module)
{
    *module = wf_search_module(WM_ENTRY_OF(wb_search), 0);
}
