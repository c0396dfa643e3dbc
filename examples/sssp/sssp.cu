/* sssp [GRAPH]: shortest paths on the exported worklist, checked against Dijkstra's.
 *
 * An item is a vertex whose distance has just been lowered. Its priority is that distance, and its
 * range is its edges. Distances are floats, whose bits compare as they do while none is negative. */
#include <stdio.h>
#include <stdlib.h>
#include <vector>

#include "work.h"

extern "C" {
#include "runners/graph/generate.h"
#include "runners/graph/graph_file.h"
#include "runners/graph/paths.h"
}

#ifdef __HIP__
#define GPU(name) hip##name
#else
#define GPU(name) cuda##name
#endif

struct follow_edge {
    const uint32_t *starts, *targets;
    const float *weights;
    uint32_t *distances;

    /* The vertex has since been given a shorter path, and with it another item. */
    __device__ bool is_stale(uint32_t vertex, uint32_t distance) const
    {
        return *(volatile uint32_t *)&distances[vertex] < distance;
    }

    __device__ void operator()(work_pusher<uint32_t> more, uint32_t, uint32_t edge) const
    {
        uint32_t to = targets[edge];
        uint32_t distance = __float_as_uint(__uint_as_float(more.priority()) + weights[edge]);
        uint32_t first = starts[to], end = starts[to + 1];
        if (atomicMin(&distances[to], distance) > distance)
            more.push_at(distance, to, first, end);
    }
};

static void check(int error)
{
    if (error) {
        fprintf(stderr, "sssp: %s\n", work_error_text(error));
        exit(1);
    }
}

/* Enqueues one whole search. An item that the host adds has the priority 0. */
static void search(work_worklist<uint32_t> list, follow_edge follow, const wm_graph &graph,
                   uint32_t source)
{
    check(GPU(MemsetAsync)(follow.distances, 0xFF, graph.vertices * sizeof(uint32_t)));
    check(GPU(MemsetAsync)(follow.distances + source, 0, sizeof(uint32_t)));
    check(work_add(list, source, graph.starts[source], graph.starts[source + 1]));
    check(work_run(list, follow));
}

/* The rest loads the graph, and times and checks the search. */
template <class T> static T *upload(const T *from, size_t count)
{
    T *to;
    check(GPU(Malloc)((void **)&to, (count + 1) * sizeof *to));
    check(GPU(Memcpy)(to, from, count * sizeof *to, GPU(MemcpyHostToDevice)));
    return to;
}

int main(int argc, char **argv)
{
    wm_graph graph;
    char problem[1024] = "sssp: out of memory";
    bool loaded = argc > 1 ? wm_graph_read(&graph, argv[1], true, problem, sizeof problem)
                           : wm_graph_generate(&graph, "road", "uniform", 20, 1);
    uint32_t source = loaded && argc > 1 ? wm_graph_hub(&graph) : 0;
    uint32_t *expected =
        loaded ? wm_shortest_paths(&graph, source, true, problem, sizeof problem) : NULL;
    if (!expected)
        return fprintf(stderr, "%s\n", problem), 2;

    std::vector<float> weights(graph.edges, 1);
    for (uint32_t edge = 0; graph.weights && edge < graph.edges; edge++)
        weights[edge] = (float)graph.weights[edge];
    std::vector<uint32_t> found(graph.vertices);
    follow_edge follow = {upload(graph.starts, graph.vertices + 1),
                          upload(graph.targets, graph.edges), upload(weights.data(), graph.edges),
                          upload(found.data(), graph.vertices)};
    work_worklist<uint32_t> list;
    check(work_create(&list, 4 * ((uint64_t)graph.vertices + graph.edges / 32)));

    GPU(Event_t) before, after;
    float ms;
    check(GPU(EventCreate)(&before));
    check(GPU(EventCreate)(&after));
    search(list, follow, graph, source); /* to warm up */
    check(GPU(EventRecord)(before));
    search(list, follow, graph, source);
    check(GPU(EventRecord)(after));
    check(work_finish(list));
    check(GPU(EventElapsedTime)(&ms, before, after));
    check(GPU(Memcpy)(found.data(), follow.distances, graph.vertices * sizeof(uint32_t),
                      GPU(MemcpyDeviceToHost)));

    bool correct = found == std::vector<uint32_t>(expected, expected + graph.vertices);
    printf("%u vertices, %u edges, from vertex %s: %.3f ms, %s\n", graph.vertices, graph.edges,
           wm_graph_label(&graph, source).text, ms, correct ? "correct" : "wrong distances");
    free(expected);
    wm_graph_free(&graph);
    check(work_destroy(list));
    return !correct;
}
