#include "runners/graph/graph.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool wm_graph_of_edges(wm_graph *graph, uint32_t vertices, const wm_edge *edges,
                       const double *weights, uint32_t count)
{
    uint32_t *starts = calloc((size_t)vertices + 2, sizeof *starts);
    uint32_t *targets = calloc((size_t)count + 1, sizeof *targets);
    *graph = (wm_graph){.vertices = vertices, .edges = count, .starts = starts, .targets = targets};
    graph->weights = weights ? calloc((size_t)count + 1, sizeof *weights) : NULL;
    if (!starts || !targets || (weights && !graph->weights)) {
        wm_graph_free(graph);
        return false;
    }
    for (uint32_t e = 0; e < count; e++)
        starts[edges[e].from + 2]++;
    for (uint32_t v = 0; v < vertices; v++)
        starts[v + 2] += starts[v + 1];
    /* starts[v + 1] runs through v's edges, and so ends as the start of the next vertex. */
    for (uint32_t e = 0; e < count; e++) {
        uint32_t place = starts[edges[e].from + 1]++;
        targets[place] = edges[e].to;
        if (weights)
            graph->weights[place] = weights[e];
    }
    return true;
}

void wm_graph_free(wm_graph *graph)
{
    free(graph->starts);
    free(graph->targets);
    free(graph->weights);
    free(graph->ids);
    free(graph->names);
    free(graph->name_at);
    *graph = (wm_graph){0};
}

uint64_t wm_graph_id(const wm_graph *graph, uint32_t vertex)
{
    return graph->ids ? graph->ids[vertex] : graph->first_id + vertex;
}

uint32_t wm_graph_vertex(const wm_graph *graph, uint64_t id)
{
    for (uint32_t v = 0; v < graph->vertices; v++)
        if (wm_graph_id(graph, v) == id)
            return v;
    return WM_UNREACHED;
}

uint32_t wm_graph_named(const wm_graph *graph, const char *name)
{
    for (uint32_t v = 0; graph->names && v < graph->vertices; v++)
        if (strcmp(graph->names + graph->name_at[v], name) == 0)
            return v;
    return WM_UNREACHED;
}

wm_vertex_label wm_graph_label(const wm_graph *graph, uint32_t vertex)
{
    wm_vertex_label label;
    if (graph->names)
        snprintf(label.text, sizeof label.text, "%s", graph->names + graph->name_at[vertex]);
    else
        snprintf(label.text, sizeof label.text, "%" PRIu64, wm_graph_id(graph, vertex));
    return label;
}

uint32_t wm_graph_hub(const wm_graph *graph)
{
    const uint32_t *starts = graph->starts;
    uint32_t hub = 0;
    for (uint32_t v = 1; v < graph->vertices; v++)
        if (starts[v + 1] - starts[v] > starts[hub + 1] - starts[hub])
            hub = v;
    return hub;
}

uint32_t *wm_graph_distances(const wm_graph *graph, uint32_t source)
{
    uint32_t *distances = malloc(graph->vertices * sizeof *distances);
    uint32_t *order = malloc(graph->vertices * sizeof *order), found = 1;
    if (!distances || !order) {
        free(distances);
        free(order);
        return NULL;
    }
    memset(distances, 0xFF, graph->vertices * sizeof *distances);
    distances[order[0] = source] = 0;
    for (uint32_t next = 0; next < found; next++) {
        uint32_t v = order[next];
        for (uint32_t e = graph->starts[v]; e < graph->starts[v + 1]; e++)
            if (distances[graph->targets[e]] == WM_UNREACHED)
                distances[order[found++] = graph->targets[e]] = distances[v] + 1;
    }
    free(order);
    return distances;
}
