/* Breadth-first search on the exported worklist. An item is a vertex whose distance has just been
 * lowered, and its range is its edges, so a hub's edges are shared among threads and blocks.
 *
 * The Makefile supplies a header exported with NAME=work, CAPACITY, and SEARCH, this function's name. */
#include "search.h"

#ifdef __HIP__
#define GPU(name) hip##name
#else
#define GPU(name) cuda##name
#endif

struct reached {
    uint32_t vertex, distance;
};

struct follow_edge {
    const uint32_t *starts, *targets;
    uint32_t *distances;

    __device__ void operator()(work_pusher<reached> more, reached from, uint32_t edge) const
    {
        reached to = {targets[edge], from.distance + 1};
        uint32_t first = starts[to.vertex], end = starts[to.vertex + 1];
        if (atomicMin(&distances[to.vertex], to.distance) > to.distance)
            more.push(to, first, end);
    }
};

/* Enqueues one whole search. */
static int search(work_worklist<reached> list, follow_edge follow, const wm_graph *graph,
                  uint32_t source)
{
    int error = GPU(MemsetAsync)(follow.distances, 0xFF, graph->vertices * sizeof(uint32_t));
    if (!error)
        error = GPU(MemsetAsync)(follow.distances + source, 0, sizeof(uint32_t));
    if (!error)
        error =
            work_add(list, reached{source, 0}, graph->starts[source], graph->starts[source + 1]);
    return error ? error : work_run(list, follow);
}

/* The rest moves the graph, and times the search. It keeps the first error. */
static void check(search_result *result, int error)
{
    if (error && !result->error)
        result->error = work_error_text(error);
}

static uint32_t *upload(search_result *result, const uint32_t *from, size_t count)
{
    uint32_t *to = NULL;
    check(result, GPU(Malloc)((void **)&to, (count + 1) * sizeof *to));
    check(result, GPU(Memcpy)(to, from, count * sizeof *to, GPU(MemcpyHostToDevice)));
    return to;
}

extern "C" search_result SEARCH(const wm_graph *graph, uint32_t source, uint32_t *distances)
{
    search_result result = {NULL, 0};
    work_worklist<reached> list;
    GPU(Event_t) before, after;
    follow_edge follow = {upload(&result, graph->starts, graph->vertices + 1),
                          upload(&result, graph->targets, graph->edges),
                          upload(&result, distances, graph->vertices)};
    check(&result, work_create(&list, CAPACITY));
    check(&result, GPU(EventCreate)(&before));
    check(&result, GPU(EventCreate)(&after));
    if (result.error)
        return result;

    check(&result, GPU(EventRecord)(before));
    check(&result, search(list, follow, graph, source));
    check(&result, GPU(EventRecord)(after));
    check(&result, work_finish(list));
    check(&result, GPU(EventElapsedTime)(&result.ms, before, after));
    check(&result, GPU(Memcpy)(distances, follow.distances, graph->vertices * sizeof *distances,
                               GPU(MemcpyDeviceToHost)));

    check(&result, GPU(EventDestroy)(before));
    check(&result, GPU(EventDestroy)(after));
    check(&result, GPU(Free)((void *)follow.starts));
    check(&result, GPU(Free)((void *)follow.targets));
    check(&result, GPU(Free)(follow.distances));
    check(&result, work_destroy(list));
    return result;
}
