/* print_graph FILE prints each vertex as ID>NEIGHBOUR,NEIGHBOUR. print_graph FILE SOURCE prints what
 * a search from there finds. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "runners/bfs/graph_file.h"

static void print_edges(const wm_graph *graph)
{
    for (uint32_t v = 0; v < graph->vertices; v++) {
        printf("%s%" PRIu64 ">", v ? " " : "", wm_graph_id(graph, v));
        for (uint32_t e = graph->starts[v]; e < graph->starts[v + 1]; e++)
            printf("%s%" PRIu64, e > graph->starts[v] ? "," : "",
                   wm_graph_id(graph, graph->targets[e]));
    }
}

static void print_search(const wm_graph *graph, uint64_t source)
{
    uint32_t *distances = wm_graph_distances(graph, wm_graph_vertex(graph, source));
    uint64_t reached = 0, depth = 0, sum = 0;
    for (uint32_t v = 0; v < graph->vertices; v++) {
        if (distances[v] == WM_UNREACHED)
            continue;
        reached++;
        sum += distances[v];
        depth = distances[v] > depth ? distances[v] : depth;
    }
    printf("%" PRIu64 " reached, depth %" PRIu64 ", sum %" PRIu64, reached, depth, sum);
    free(distances);
}

int main(int count, char **arguments)
{
    wm_graph graph;
    char problem[1000];
    if (count < 2)
        return 2;
    if (!wm_graph_read(&graph, arguments[1], problem, sizeof problem)) {
        fputs(problem, stderr);
        return 1;
    }
    if (count > 2)
        print_search(&graph, strtoull(arguments[2], NULL, 10));
    else
        print_edges(&graph);
    wm_graph_free(&graph);
    return 0;
}
