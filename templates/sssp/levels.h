/* Shortest paths by near-far, in one kernel and with no queue. Levels run until no distance within
 * the bucket falls. A scan of all distances then finds the vertices of the next bucket.
 *
 * An entry is a run of a vertex's edges, with the vertex and the distance that it then had. */
#include "templates/levels/search.h"
#include "templates/levels/share.h"
#include "templates/sssp/parts/lengths.h"

enum { WS_VERTEX = 2, WS_DISTANCE = 3 }; /* words of an entry */
enum { WS_MOST_STEPS = 6 };              /* that a wave takes alone */
enum { WS_MOST_EDGES = 4 };              /* that a lane follows at once */

/* A whole wave adds each lane's first `count` entries, some of which may be empty. */
WM_DEVICE void ws_add(const wf_level *level, const wf_entry *entries, unsigned count)
{
    wm_mask adders[WS_MOST_EDGES];
    uint32_t added = 0;
    bool has_hub = false;
    WM_UNROLL
    for (unsigned i = 0; i < count; i++) {
        adders[i] = wm_ballot(wm_full_wave(), entries[i].word[1] - 1 < WF_LONGEST);
        added += wm_count(adders[i]);
        has_hub |= entries[i].word[1] > WF_LONGEST;
    }
    if (added) {
        wf_places places = wf_reserve(level, added);
        WM_UNROLL
        for (unsigned i = 0, before = 0; i < count; before += wm_count(adders[i++]))
            if (entries[i].word[1] - 1 < WF_LONGEST)
                wf_put(level, places, before + wm_rank(adders[i]), &entries[i]);
    }
    if (!WM_RARELY(wm_any(wm_full_wave(), has_hub)))
        return;
    WM_UNROLL
    for (unsigned i = 0; i < count; i++) {
        wm_mask hubs = wm_ballot(wm_full_wave(), entries[i].word[1] > WF_LONGEST);
        for (; hubs; hubs &= hubs - 1) {
            wf_entry hub = {{0}};
            WM_UNROLL
            for (unsigned w = 0; w <= WS_DISTANCE; w++)
                hub.word[w] = wm_shuffle32(wm_full_wave(), entries[i].word[w], wm_first(hubs));
            wf_add_long(level, hub);
        }
    }
}

/* The entry of a vertex, which is empty unless it is `wanted`. */
WM_DEVICE wf_entry ws_entry(const wm_sssp_args *args, uint32_t vertex, uint32_t distance,
                            bool wanted)
{
    uint32_t first = wanted ? args->starts[vertex] : 0, end = wanted ? args->starts[vertex + 1] : 0;
    wf_entry entry = {{first, end - first, vertex, distance}};
    return entry;
}

/* A whole wave follows `edges` edges a lane, from task `base` of its share on, and returns the
 * lane's visits, with an entry for each edge in `found`. With one edge a lane, latency matters most: then it loads early what it might
 * need. With more, it spares the atomics that cannot succeed. The bucket ends before `end`. */
WM_DEVICE unsigned ws_expand(const wm_sssp_args *args, const wf_level *level, const wf_share *share,
                             uint32_t end, uint32_t base, wf_entry *found, unsigned edges)
{
    wm_arc arcs[WS_MOST_EDGES];
    uint32_t distances[WS_MOST_EDGES], latest = UINT32_MAX, visits = 0;
    bool wins[WS_MOST_EDGES];
    WM_UNROLL
    for (unsigned i = 0; i < edges; i++) {
        uint32_t task = base + i * wm_wave_size() + wm_lane();
        wf_entry from = wf_find(level, share, task);
        wm_arc none = {0, 0};
        wins[i] = task < share->tasks;
        if (edges == 1 && wins[i])
            latest = ws_distance(args, from.word[WS_VERTEX]);
        arcs[i] = wins[i] ? args->arcs[from.word[0]] : none;
        distances[i] = from.word[WS_DISTANCE];
    }
    WM_UNROLL
    for (unsigned i = 0; i < edges; i++) {
        wins[i] = wins[i] && latest >= distances[i];
        distances[i] = ws_sum(args, distances[i], arcs[i].length);
        if (edges > 1)
            wins[i] = wins[i] && ws_distance(args, arcs[i].target) > distances[i];
    }
    WM_UNROLL
    for (unsigned i = 0; i < edges; i++) {
        found[i] = ws_entry(args, arcs[i].target, distances[i], wins[i] && distances[i] < end);
        wins[i] = wins[i] && ws_lower(args, arcs[i].target, distances[i]);
    }
    WM_UNROLL
    for (unsigned i = 0; i < edges; i++) {
        found[i].word[1] = wins[i] ? found[i].word[1] : 0;
        visits += wins[i];
    }
    return visits;
}

/* Only a wide level tests its entries before it deals them out. */
typedef struct {
    const wm_sssp_args *args;
    bool wide;
} ws_filter;

WM_DEVICE bool ws_is_stale(const void *context, const wf_entry *entry)
{
    const ws_filter *filter = (const ws_filter *)context;
    return filter->wide &&
           ws_distance(filter->args, entry->word[WS_VERTEX]) < entry->word[WS_DISTANCE];
}

/* A whole wave runs its part of a level, and returns the lane's visits. While it finds no more than
 * an edge for each lane, it follows those itself for a few steps, which saves as many barriers. */
WM_DEVICE unsigned ws_run_level(const wm_sssp_args *args, wf_level *level, uint32_t end)
{
    unsigned visits = 0;
    bool wide = level->per_wave > level->all.entries_per_wave || level->per_wave == 1;
    ws_filter filter = {args, wide};
    for (wf_share share; wf_load_unless(level, &share, ws_is_stale, &filter);) {
        wf_entry found[WS_MOST_EDGES];
        if (share.tasks > wm_wave_size()) {
            for (uint32_t base = 0; base < share.tasks; base += WS_MOST_EDGES * wm_wave_size()) {
                visits += ws_expand(args, level, &share, end, base, found, WS_MOST_EDGES);
                ws_add(level, found, WS_MOST_EDGES);
            }
            continue;
        }
        for (unsigned step = 1;; step++) {
            visits += ws_expand(args, level, &share, end, 0, found, 1);
            if (wide || step == WS_MOST_STEPS)
                break;
            wf_deal(&share, *found, wm_wave_size());
            if (share.tasks - 1 >= wm_wave_size())
                break;
        }
        ws_add(level, found, 1);
    }
    return visits;
}

/* All threads add the vertices from `begin` up to `end`. For the case that there are none, they leave
 * the scan's number in `beyond`, above the complement of the least distance past them. */
WM_DEVICE void ws_scan(const wm_sssp_args *args, const wf_level *level, uint32_t scan,
                       uint32_t begin, uint32_t end)
{
    uint32_t nearest = 0, fours = (args->vertices + 3) / 4;
    bool found_any = false;
    for (uint32_t base = wf_wave() * wm_wave_size(); base < fours;
         base += wf_waves() * wm_wave_size()) {
        uint32_t four = base + wm_lane(), distances[4];
        wm_pair words = {0, 0};
        if (four < fours)
            words = wm_load_words((const wm_pair *)args->nearness + four, WM_RELAXED);
        bool finds = false;
        WM_UNROLL
        for (unsigned i = 0; i < 4; i++) {
            distances[i] = ~(uint32_t)((i < 2 ? words.low : words.high) >> i % 2 * 32);
            finds |= distances[i] - begin < end - begin;
            nearest = distances[i] >= end && ~distances[i] > nearest ? ~distances[i] : nearest;
        }
        if (!wm_any(wm_full_wave(), finds))
            continue;
        wf_entry found[4];
        WM_UNROLL
        for (unsigned i = 0; i < 4; i++)
            found[i] =
                ws_entry(args, 4 * four + i, distances[i], distances[i] - begin < end - begin);
        ws_add(level, found, 4);
        found_any |= wm_any(wm_full_wave(), (found[0].word[1] | found[1].word[1] |
                                             found[2].word[1] | found[3].word[1]) != 0);
    }
    if (found_any || !wm_any(wm_full_wave(), nearest != 0))
        return;
    for (unsigned step = wm_wave_size() / 2; step > 0; step /= 2) {
        uint32_t other = wm_shuffle32(wm_full_wave(), nearest, wm_lane() ^ step);
        nearest = other > nearest ? other : nearest;
    }
    /* Scans take turns over two words, since the next may begin before all have read this one's. */
    if (wm_lane() == 0) {
        wm_max64(&args->totals->beyond[scan % 2], (uint64_t)scan << 32 | nearest, WM_RELAXED);
        wm_fence(WM_RELEASE); /* that comes before the block's arrival at the barrier */
    }
}

WM_DEVICE uint32_t ws_bucket_end(const wm_sssp_args *args, uint32_t begin)
{
    uint32_t end = ws_sum(args, begin, args->doubles && begin > args->delta ? begin : args->delta);
    return end > begin ? end : begin + 1;
}

WF_KERNEL ws_search(wm_sssp_args args)
{
    wf_level level = wf_begin(args.memory.frontiers, 2);
    uint32_t visits = wm_thread() == 0, end = ws_bucket_end(&args, 0);
    if (wf_wave() == 0) {
        if (wm_lane() == 0)
            wm_store32(&args.nearness[args.source], UINT32_MAX, WM_RELAXED);
        wm_fence(WM_RELEASE); /* the source is marked before any edge can lead back to it */
        wf_add_long(&level, ws_entry(&args, args.source, 0, true));
    }
    for (uint32_t scan = 0;;) {
        bool ran = false;
        for (; wf_next_level(&level); ran = true) {
            visits += ws_run_level(&args, &level, end);
            wm_after_update(); /* the lowered distances come before the arrival, and so a scan */
        }
        wm_fence(WM_ACQUIRE); /* the barrier comes before the reading of distances and `beyond` */
        uint32_t begin = end;
        if (!ran) {
            uint64_t beyond = wm_load64(&args.totals->beyond[scan % 2], WM_RELAXED);
            begin = beyond >> 32 == scan ? ~(uint32_t)beyond : UINT32_MAX;
        }
        if (begin == UINT32_MAX || wf_has_overflowed(&level))
            break;
        end = ws_bucket_end(&args, begin);
        ws_scan(&args, &level, ++scan, begin, end);
    }
    ws_count_visits(&args, visits);
}
WM_ENTRY(ws_search, wm_sssp_args);

WM_EXPORT void wm_module(wm_search_module *module)
{
    *module = wf_search_module(WM_ENTRY_OF(ws_search), 2);
}
