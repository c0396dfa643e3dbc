/* Shortest paths on the worklist. An item is a vertex whose distance has just been lowered, its
 * priority is that distance, and its range is its edges. */
#include "templates/platform/vector.h"
#include "templates/sssp/parts/lengths.h"
#include "templates/worklist/harness/standalone.h"

typedef struct {
    uint32_t vertex, distance;
} ws_visit;

/* Where the worklist keeps priorities, an item need not hold the distance too. */
enum { WS_ITEM_BYTES = WL_BY_PRIORITY ? sizeof(uint32_t) : sizeof(ws_visit) };

/* Word by word: after a copy of half of one struct into another, CUDA 13.0 loses the other half. */
WM_DEVICE ws_visit ws_visit_of(const void *item, uint32_t priority)
{
    uint32_t vertex, distance = priority;
    WM_COPY(&vertex, item, sizeof vertex);
    if (!WL_BY_PRIORITY)
        WM_COPY(&distance, (const char *)item + sizeof vertex, sizeof distance);
    ws_visit visit = {vertex, distance};
    return visit;
}

WL_KERNEL ws_seed(wm_sssp_args args)
{
    wl_worker worker;
    if (!wl_begin(&worker, args.memory.worklist, WS_ITEM_BYTES))
        return;
    if (wm_thread() == 0) {
        ws_visit source = {args.source, 0};
        args.nearness[source.vertex] = UINT32_MAX;
        args.totals->visits = 1;
        wl_push_range(&worker, &source, args.starts[source.vertex], args.starts[source.vertex + 1]);
    }
    wl_hand_over(&worker);
}
WM_ENTRY(ws_seed, wm_sssp_args);

/* The vertex has since been given a shorter path, and with it another item. */
WM_DEVICE bool ws_is_stale(const void *args, const void *item, uint32_t priority)
{
    ws_visit visit = ws_visit_of(item, priority);
    return ws_distance((const wm_sssp_args *)args, visit.vertex) < visit.distance;
}

/* True if the edge gave its target a shorter path. Where latency limits the block, it fetches the
 * target's edges early. Elsewhere it spares the atomics that cannot succeed. */
WM_DEVICE bool ws_relax(const wm_sssp_args *args, wl_worker *worker, ws_visit from, uint32_t edge)
{
    bool wide = !wl_is_narrow(worker);
    uint32_t latest = ws_distance(args, from.vertex);
    wm_arc arc = args->arcs[edge];
    ws_visit to = {arc.target, ws_sum(args, from.distance, arc.length)};
    if (latest < from.distance)
        return false;
    if (wide && ws_distance(args, to.vertex) <= to.distance)
        return false;
    uint32_t first = args->starts[to.vertex], end = args->starts[to.vertex + 1];
    bool wins = ws_lower(args, to.vertex, to.distance);
    if (!wide)
        wm_prefetch(&args->arcs[first]);
    if (!wins)
        return false;
    wl_push_at(worker, to.distance, &to, first, end);
    return true;
}

WL_KERNEL ws_search(wm_sssp_args args)
{
    wl_worker worker;
    wl_filter filter = {ws_is_stale, &args};
    uint32_t visits = 0;
    if (!wl_begin(&worker, args.memory.worklist, WS_ITEM_BYTES))
        return;
    wl_fix_buckets(args.delta, args.real);
    while (wl_step_with(&worker, filter)) {
        ws_visit item;
        uint32_t priority, edge;
        if (wl_take_at(&worker, &priority, &item, &edge))
            visits += ws_relax(&args, &worker, ws_visit_of(&item, priority), edge);
    }
    ws_count_visits(&args, visits);
}
WM_ENTRY(ws_search, wm_sssp_args);

WM_EXPORT void wm_module(wm_search_module *module)
{
    *module = wl_search_module(WM_ENTRY_OF(ws_seed), WM_ENTRY_OF(ws_search), WS_ITEM_BYTES);
}
