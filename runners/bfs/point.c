/* One point of the bfs family. Every run's distances are compared with a serial search's. */
#include <inttypes.h>
#include <stdlib.h>

#include "runners/common/device.h"
#include "runners/common/point.h"
#include "runners/graph/point_graph.h"
#include "runners/search/timing.h"
#include "templates/bfs/module.h"

typedef struct {
    wm_bfs_args args;
    const wm_graph *graph;
    uint32_t *expected, *found;
    uint64_t visits, runs;
} search;

static const uint32_t *upload(const uint32_t *words, size_t count)
{
    uint32_t *copy = wm_device_alloc(count * sizeof *copy);
    wm_upload(copy, words, count * sizeof *copy);
    return copy;
}

/* The count of visits lies just before the distances, so that one fill clears both. */
static size_t result_bytes(const wm_graph *graph)
{
    return sizeof(uint64_t) + graph->vertices * sizeof(uint32_t);
}

static void reset(void *context)
{
    search *s = context;
    wm_device_fill(s->args.visits, 0, result_bytes(s->graph));
}

static void check(void *context)
{
    search *s = context;
    uint64_t visits;
    wm_download(&visits, s->args.visits, sizeof visits);
    wm_download(s->found, s->args.nearness, s->graph->vertices * sizeof *s->found);
    for (uint32_t v = 0; v < s->graph->vertices; v++)
        if (~s->found[v] != s->expected[v])
            wm_wrong("vertex %s is at distance %d, not %d (-1 is unreached)",
                     wm_graph_label(s->graph, v).text, (int)~s->found[v], (int)s->expected[v]);
    s->visits += visits;
    s->runs++;
}

void wm_run_point(void)
{
    const wm_graph *graph = wm_point_graph(false);
    search s = {.graph = graph, .args.source = wm_point_source(graph)};
    s.expected = wm_graph_distances(graph, s.args.source);
    if (!s.expected)
        wm_crash("the host has no memory for the serial search");
    wm_defer(free, s.expected);
    s.found = wm_host_alloc(graph->vertices * sizeof *s.found);
    s.args.starts = upload(graph->starts, (size_t)graph->vertices + 1);
    s.args.targets = upload(graph->targets, graph->edges);
    s.args.visits = wm_device_alloc(result_bytes(graph));
    s.args.nearness = (uint32_t *)(s.args.visits + 1);

    uint64_t edges = wm_report_distances(graph, s.args.source, s.expected, false);
    /* Few entries a wave, so that even those of more than the mean degree need one step. */
    wm_search timed = {.memory = &s.args.memory,
                       .first_capacity = graph->vertices + graph->edges / 32,
                       .lanes_per_entry = 4.0 * graph->edges / graph->vertices,
                       .context = &s,
                       .reset = reset,
                       .check = check};
    double ms = wm_measure_search(&timed);
    wm_report("visits", "%" PRIu64, s.visits / s.runs);
    wm_report("medges_per_s", "%.5g", (double)edges / ms / 1e3);
}
