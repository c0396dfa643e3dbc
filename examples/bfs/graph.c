#include "graph.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count + 1, size);
    if (!memory) {
        fputs("bfs: out of memory\n", stderr);
        exit(2);
    }
    return memory;
}

graph graph_of_edges(uint32_t vertices, const edge *edges, uint32_t count)
{
    graph g = {vertices, count, allocate((size_t)vertices + 2, sizeof(uint32_t)),
               allocate(count, sizeof(uint32_t))};
    for (uint32_t e = 0; e < count; e++)
        g.starts[edges[e].from + 2]++;
    for (uint32_t v = 0; v < vertices; v++)
        g.starts[v + 2] += g.starts[v + 1];
    /* starts[v + 1] runs through v's edges, and so ends as the start of the next vertex. */
    for (uint32_t e = 0; e < count; e++)
        g.targets[g.starts[edges[e].from + 1]++] = edges[e].to;
    return g;
}

graph graph_generate(uint32_t vertices, uint32_t links)
{
    edge *edges = allocate((size_t)2 * vertices * links, sizeof *edges);
    uint64_t random = 1;
    uint32_t count = 0;
    for (uint32_t v = 0; v < vertices; v++) {
        for (uint32_t i = 0; i < links; i++) {
            random = random * 6364136223846793005u + 1442695040888963407u;
            uint32_t other = (uint32_t)((random >> 32) * vertices >> 32);
            edges[count++] = (edge){v, other};
            edges[count++] = (edge){other, v};
        }
    }
    graph g = graph_of_edges(vertices, edges, count);
    free(edges);
    return g;
}

void graph_free(graph *g)
{
    free(g->starts);
    free(g->targets);
}

uint32_t graph_hub(const graph *g)
{
    uint32_t hub = 0;
    for (uint32_t v = 1; v < g->vertices; v++)
        if (g->starts[v + 1] - g->starts[v] > g->starts[hub + 1] - g->starts[hub])
            hub = v;
    return hub;
}

uint32_t *graph_distances(const graph *g, uint32_t source)
{
    uint32_t *distances = allocate(g->vertices, sizeof *distances);
    uint32_t *order = allocate(g->vertices, sizeof *order), found = 1;
    memset(distances, 0xFF, g->vertices * sizeof *distances);
    distances[order[0] = source] = 0;
    for (uint32_t next = 0; next < found; next++) {
        uint32_t v = order[next];
        for (uint32_t e = g->starts[v]; e < g->starts[v + 1]; e++)
            if (distances[g->targets[e]] == UNREACHED)
                distances[order[found++] = g->targets[e]] = distances[v] + 1;
    }
    free(order);
    return distances;
}
