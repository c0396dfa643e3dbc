/* One point of the bfs family. Every run's distances are compared with a serial search's. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runners/bfs/generate.h"
#include "runners/bfs/graph_file.h"
#include "runners/common/device.h"
#include "runners/common/point.h"
#include "runners/search/timing.h"
#include "templates/bfs/module.h"

typedef struct {
    wm_bfs_args args;
    const wm_graph *graph;
    uint32_t *expected, *found;
    uint64_t visits, runs;
} search;

/* Points on one graph follow each other, so the last graph is kept. */
static const wm_graph *point_graph(void)
{
    static wm_graph graph;
    static char *name;
    char problem[1024];
    if (name && wm_is("graph_name", name))
        return &graph;
    wm_graph_free(&graph);
    free(name);
    name = NULL;
    if (wm_has("input_path")) {
        if (!wm_graph_read(&graph, wm_text("input_path"), problem, sizeof problem))
            wm_crash("%s", problem);
    } else if (!wm_graph_generate(&graph, wm_text("graph"), (unsigned)wm_number("scale"),
                                  wm_number("seed"))) {
        wm_crash("the host has no memory for the graph");
    }
    name = strdup(wm_text("graph_name"));
    return &graph;
}

static uint32_t point_source(const wm_graph *graph)
{
    if (!wm_has("source"))
        return wm_has("graph") && wm_is("graph", "road") ? 0 : wm_graph_hub(graph);
    uint32_t source = wm_graph_vertex(graph, wm_number("source"));
    if (source == WM_UNREACHED)
        wm_crash("the graph has no vertex %s; its ids lie between %" PRIu64 " and %" PRIu64,
                 wm_text("source"), wm_graph_id(graph, 0), wm_graph_id(graph, graph->vertices - 1));
    return source;
}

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
            wm_wrong("vertex %" PRIu64 " is at distance %d, not %d (-1 is unreached)",
                     wm_graph_id(s->graph, v), (int)~s->found[v], (int)s->expected[v]);
    s->visits += visits;
    s->runs++;
}

/* Returns the edges of the vertices that are reached. */
static uint64_t report_distances(const search *s)
{
    uint64_t reached = 0, sum = 0, edges = 0;
    uint32_t depth = 0;
    for (uint32_t v = 0; v < s->graph->vertices; v++) {
        if (s->expected[v] == WM_UNREACHED)
            continue;
        reached++;
        sum += s->expected[v];
        edges += s->graph->starts[v + 1] - s->graph->starts[v];
        depth = s->expected[v] > depth ? s->expected[v] : depth;
    }
    wm_report("vertices", "%u", s->graph->vertices);
    wm_report("edges", "%u", s->graph->edges);
    wm_report("source_id", "%" PRIu64, wm_graph_id(s->graph, s->args.source));
    wm_report("reached", "%" PRIu64, reached);
    wm_report("depth", "%u", depth);
    wm_report("distance_sum", "%" PRIu64, sum);
    return edges;
}

void wm_run_point(void)
{
    const wm_graph *graph = point_graph();
    search s = {.graph = graph, .args.source = point_source(graph)};
    s.expected = wm_graph_distances(graph, s.args.source);
    if (!s.expected)
        wm_crash("the host has no memory for the serial search");
    wm_defer(free, s.expected);
    s.found = wm_host_alloc(graph->vertices * sizeof *s.found);
    s.args.starts = upload(graph->starts, (size_t)graph->vertices + 1);
    s.args.targets = upload(graph->targets, graph->edges);
    s.args.visits = wm_device_alloc(result_bytes(graph));
    s.args.nearness = (uint32_t *)(s.args.visits + 1);

    uint64_t edges = report_distances(&s);
    /* Few entries a wave, so that even those of more than the mean degree need one step. */
    wm_search timed = {&s.args.memory,
                       graph->vertices + graph->edges / 32,
                       4.0 * graph->edges / graph->vertices,
                       &s,
                       reset,
                       check};
    double ms = wm_measure_search(&timed);
    wm_report("visits", "%" PRIu64, s.visits / s.runs);
    wm_report("medges_per_s", "%.5g", (double)edges / ms / 1e3);
}
