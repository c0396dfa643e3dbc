#include "runners/graph/point_graph.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "runners/common/point.h"
#include "runners/graph/generate.h"
#include "runners/graph/graph_file.h"
#include "runners/graph/paths.h"

/* Points on one graph follow each other, so the last graph is kept. */
const wm_graph *wm_point_graph(bool weighted)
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
        if (!wm_graph_read(&graph, wm_text("input_path"), weighted, problem, sizeof problem))
            wm_blame_host("%s", problem);
    } else if (!wm_graph_generate(&graph, wm_text("graph"), weighted ? wm_text("weights") : NULL,
                                  (unsigned)wm_number("scale"), wm_number("seed"))) {
        wm_crash("the host has no memory for the graph");
    }
    name = strdup(wm_text("graph_name"));
    return &graph;
}

uint32_t wm_point_source(const wm_graph *graph)
{
    if (wm_has("source_name")) {
        uint32_t named = wm_graph_named(graph, wm_text("source_name"));
        if (named == WM_UNREACHED)
            wm_blame_host("%s: no vertex has the name \"%s\"%s", wm_text("graph_name"),
                          wm_text("source_name"), graph->names ? "" : "; give its id as source");
        return named;
    }
    if (wm_has("source") && graph->names)
        wm_blame_host("%s: its vertices have names, so give source_name in place of source",
                      wm_text("graph_name"));
    if (!wm_has("source"))
        return wm_has("graph") && wm_is("graph", "road") ? 0 : wm_graph_hub(graph);
    uint32_t source = wm_graph_vertex(graph, wm_number("source"));
    if (source == WM_UNREACHED)
        wm_blame_host("%s: the graph has no vertex %s; its ids lie between %" PRIu64
                      " and %" PRIu64,
                      wm_text("graph_name"), wm_text("source"), wm_graph_id(graph, 0),
                      wm_graph_id(graph, graph->vertices - 1));
    return source;
}

uint64_t wm_report_distances(const wm_graph *graph, uint32_t source, const uint32_t *distances,
                             bool real)
{
    uint64_t reached = 0, whole_sum = 0, edges = 0;
    uint32_t depth = 0;
    double real_sum = 0;
    for (uint32_t v = 0; v < graph->vertices; v++) {
        if (distances[v] == WM_UNREACHED)
            continue;
        reached++;
        whole_sum += distances[v];
        real_sum += wm_length_value(distances[v], real);
        edges += graph->starts[v + 1] - graph->starts[v];
        depth = distances[v] > depth ? distances[v] : depth;
    }
    wm_report("vertices", "%u", graph->vertices);
    wm_report("edges", "%u", graph->edges);
    wm_report("source_id", "%s", wm_graph_label(graph, source).text);
    wm_report("reached", "%" PRIu64, reached);
    wm_report("depth", real ? "%.7g" : "%.0f", wm_length_value(depth, real));
    if (real)
        wm_report("distance_sum", "%.7g", real_sum);
    else
        wm_report("distance_sum", "%" PRIu64, whole_sum);
    return edges;
}
