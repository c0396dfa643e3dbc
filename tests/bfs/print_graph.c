/* print_graph FILE prints each vertex as ID>NEIGHBOUR,NEIGHBOUR, and print_graph FILE weights each
 * neighbour as ID:WEIGHT. print_graph FILE SOURCE prints what a search from there finds. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runners/graph/graph_file.h"

static void print_edges(const wm_graph *graph)
{
    for (uint32_t v = 0; v < graph->vertices; v++) {
        printf("%s%s>", v ? " " : "", wm_graph_label(graph, v).text);
        for (uint32_t e = graph->starts[v]; e < graph->starts[v + 1]; e++) {
            printf("%s%s", e > graph->starts[v] ? "," : "",
                   wm_graph_label(graph, graph->targets[e]).text);
            if (graph->weights)
                printf(":%g", graph->weights[e]);
        }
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
    bool weighted = count > 2 && strcmp(arguments[2], "weights") == 0;
    if (!wm_graph_read(&graph, arguments[1], weighted, problem, sizeof problem)) {
        fputs(problem, stderr);
        return 1;
    }
    if (count > 2 && !weighted)
        print_search(&graph, strtoull(arguments[2], NULL, 10));
    else
        print_edges(&graph);
    wm_graph_free(&graph);
    return 0;
}
