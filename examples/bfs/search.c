/* Breadth-first search with persistent threads. Each thread takes a vertex from the queue, lowers
 * its neighbours' distances, and enqueues those that it lowered. A value holds a distance and a
 * vertex, so nothing else has to travel with it, and a relaxed queue is enough.
 *
 * The Makefile supplies a header exported with NAME=work, and SEARCH, this function's name. */
#include <string.h>

#include "search.h"

#ifdef __HIP__
#define GPU(name) hip##name
#define WHOLE_WAVE_AGREES(vote) __all(vote)
#else
#define GPU(name) cuda##name
#define WHOLE_WAVE_AGREES(vote) __all_sync(~0u, vote)
#endif

enum { BLOCKS = 128, BLOCK_SIZE = 256 };

typedef struct {
    unsigned pending; /* vertices in the queue or being visited */
    unsigned visits;
    unsigned refusal; /* the wm_result that ended the search, if any did */
} progress;

typedef struct {
    work_queue *queue;
    uint32_t *starts, *targets, *distances;
    progress *progress;
} search;

static __device__ void offer(search s, uint32_t vertex, uint32_t distance)
{
    if (atomicMin(&s.distances[vertex], distance) <= distance)
        return;
    /* The enqueue depends on this add, so the count has risen before the vertex can be taken. */
    bool fits = atomicAdd(&s.progress->pending, 1) < WORK_CAPACITY;
    /* A queue that answers BUSY when it is full would otherwise be asked for ever. */
    wm_result result = fits ? WM_BUSY : WM_FULL;
    while (result == WM_BUSY)
        result = work_try_enqueue(s.queue, (uint64_t)distance << 32 | vertex);
    if (result != WM_OK)
        atomicExch(&s.progress->refusal, result);
}

static __device__ void visit(search s, uint64_t value)
{
    uint32_t vertex = (uint32_t)value, distance = (uint32_t)(value >> 32);
    for (uint32_t e = s.starts[vertex]; e < s.starts[vertex + 1]; e++)
        offer(s, s.targets[e], distance + 1);
    atomicSub(&s.progress->pending, 1);
}

static __global__ void start(search s, uint32_t source)
{
    offer(s, source, 0);
}

static __global__ void __launch_bounds__(BLOCK_SIZE) explore(search s)
{
    const volatile progress *now = s.progress;
    unsigned visits = 0;
    bool finished;
    /* The wave leaves together: in lock-step, an idle lane must not spin apart from a busy one. */
    do {
        uint64_t value;
        wm_result result = work_try_dequeue(s.queue, &value);
        if (result == WM_OK) {
            visit(s, value);
            visits++;
        } else if (result != WM_EMPTY && result != WM_BUSY) {
            atomicExch(&s.progress->refusal, result);
        }
        finished = result != WM_OK && (now->pending == 0 || now->refusal != WM_OK);
    } while (!WHOLE_WAVE_AGREES(finished));
    atomicAdd(&s.progress->visits, visits);
}

/* Keeps the first error; later calls then fail or do nothing of consequence. */
static void check(search_result *result, int error)
{
    if (error && !result->error)
        result->error = GPU(GetErrorString)((GPU(Error_t))error);
}

static void *upload(search_result *result, const void *from, size_t bytes)
{
    void *to = NULL;
    check(result, GPU(Malloc)(&to, bytes + 1));
    check(result, GPU(Memcpy)(to, from, bytes, GPU(MemcpyHostToDevice)));
    return to;
}

static void run(search_result *result, search s, uint32_t source)
{
    GPU(Event_t) before, after;
    check(result, GPU(EventCreate)(&before));
    check(result, GPU(EventCreate)(&after));
    start<<<1, 1>>>(s, source);
    check(result, GPU(EventRecord)(before));
    explore<<<BLOCKS, BLOCK_SIZE>>>(s);
    check(result, GPU(GetLastError)());
    check(result, GPU(EventRecord)(after));
    check(result, GPU(EventSynchronize)(after));
    check(result, GPU(EventElapsedTime)(&result->ms, before, after));
    check(result, GPU(EventDestroy)(before));
    check(result, GPU(EventDestroy)(after));
}

extern "C" search_result SEARCH(const graph *g, uint32_t source, uint32_t *distances)
{
    search_result result = {NULL, 0, 0};
    progress end = {0, 0, WM_OK};
    size_t bytes = g->vertices * sizeof *distances;
    search s;
    memset(distances, 0xFF, bytes);
    check(&result, work_create(&s.queue, BLOCKS * BLOCK_SIZE));
    s.starts = (uint32_t *)upload(&result, g->starts, bytes + sizeof *g->starts);
    s.targets = (uint32_t *)upload(&result, g->targets, g->edges * sizeof *g->targets);
    s.distances = (uint32_t *)upload(&result, distances, bytes);
    s.progress = (progress *)upload(&result, &end, sizeof end);
    if (!result.error)
        run(&result, s, source);

    check(&result, GPU(Memcpy)(distances, s.distances, bytes, GPU(MemcpyDeviceToHost)));
    check(&result, GPU(Memcpy)(&end, s.progress, sizeof end, GPU(MemcpyDeviceToHost)));
    result.visits = end.visits;
    if (!result.error && end.refusal != WM_OK)
        result.error = "the queue ran out of room; raise CAPACITY";
    void *allocations[] = {s.starts, s.targets, s.distances, s.progress};
    for (size_t i = 0; i < sizeof allocations / sizeof *allocations; i++)
        check(&result, GPU(Free)(allocations[i]));
    check(&result, work_destroy(s.queue));
    return result;
}
