/* Breadth-first search on the worklist. An item is a vertex whose distance has just been lowered,
 * and its range is its edges. There are no levels, so a vertex may be reached by a longer path
 * first, and then again. Its distance is its priority, in the order that has those. */
#include "templates/bfs/parts/visits.h"
#include "templates/worklist/harness/standalone.h"

typedef struct {
    uint32_t vertex, nearness;
} wb_visit;

WL_KERNEL wb_seed(wm_bfs_args args)
{
    wl_worker worker;
    if (!wl_begin(&worker, args.memory.worklist, sizeof(wb_visit)))
        return;
    if (wm_thread() == 0) {
        wb_visit source = {args.source, UINT32_MAX};
        args.nearness[source.vertex] = source.nearness;
        *args.visits = 1;
        wl_push_range(&worker, &source, args.starts[source.vertex], args.starts[source.vertex + 1]);
    }
    wl_hand_over(&worker);
}
WM_ENTRY(wb_seed, wm_bfs_args);

/* True if the edge gave its target a shorter path. Where latency limits the block, it loads early
 * what it might need. Elsewhere it spares the atomics that cannot succeed, and those of a vertex
 * that has since been given a shorter path, and with it another item. */
WM_DEVICE bool wb_relax(const wm_bfs_args *args, wl_worker *worker, wb_visit from, uint32_t edge)
{
    wb_visit to = {args->targets[edge], from.nearness - 1};
    uint32_t first = 0, end = 0;
    bool early = wl_is_narrow(worker);
    if (early) {
        first = args->starts[to.vertex];
        end = args->starts[to.vertex + 1];
    } else if (wm_load32(&args->nearness[from.vertex], WM_RELAXED) > from.nearness ||
               wm_load32(&args->nearness[to.vertex], WM_RELAXED) >= to.nearness) {
        return false;
    }
    if (wm_max32(&args->nearness[to.vertex], to.nearness, WM_RELAXED) >= to.nearness)
        return false;
    if (!early) {
        first = args->starts[to.vertex];
        end = args->starts[to.vertex + 1];
    }
    wl_push_at(worker, ~to.nearness, &to, first, end);
    return true;
}

WL_KERNEL wb_search(wm_bfs_args args)
{
    wl_worker worker;
    uint32_t visits = 0;
    if (!wl_begin(&worker, args.memory.worklist, sizeof(wb_visit)))
        return;
    while (wl_step(&worker)) {
        wb_visit from;
        uint32_t edge;
        if (wl_take(&worker, &from, &edge))
            visits += wb_relax(&args, &worker, from, edge);
    }
    wb_count_visits(&args, visits);
}
WM_ENTRY(wb_search, wm_bfs_args);

WM_EXPORT void wm_module(wm_search_module *module)
{
    *module = wl_search_module(WM_ENTRY_OF(wb_seed), WM_ENTRY_OF(wb_search), sizeof(wb_visit));
}
