/* bfs [graph.mtx]: searches with each queue, checks the distances, and prints the times. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "search.h"

enum { RUNS = 7, ENOUGH_MS = 1000 };

#define QUEUE(name) search_function search_##name;
QUEUES
#undef QUEUE

static int by_time(const void *left, const void *right)
{
    float a = ((const search_result *)left)->ms, b = ((const search_result *)right)->ms;
    return (a > b) - (a < b);
}

/* Prints the median of up to RUNS searches, each of them checked. */
static __attribute__((unused)) bool compare(const char *name, search_function *search,
                                            const graph *g, uint32_t source,
                                            const uint32_t *expected)
{
    uint32_t *distances = allocate(g->vertices, sizeof *distances);
    search_result results[RUNS];
    const char *error = NULL;
    size_t runs = 0;
    for (float spent = 0; !error && runs < RUNS && spent < ENOUGH_MS; spent += results[runs++].ms) {
        results[runs] = search(g, source, distances);
        error = results[runs].error;
        for (uint32_t v = 0; !error && v < g->vertices; v++)
            if (distances[v] != expected[v])
                error = "wrong distances";
    }
    free(distances);
    qsort(results, runs, sizeof *results, by_time);
    if (error)
        printf("%-8s %s\n", name, error);
    else
        printf("%-8s %10.3f %10u %5zu  correct\n", name, results[runs / 2].ms,
               results[runs / 2].visits, runs);
    fflush(stdout);
    return !error;
}

int main(int argc, char **argv)
{
    if (argc > 2) {
        fputs("usage: bfs [graph.mtx]\n", stderr);
        return 2;
    }
    graph g = argc == 2 ? graph_read(argv[1]) : graph_generate(1 << 19, 4);
    uint32_t source = graph_hub(&g), *expected = graph_distances(&g, source), reached = 0,
             depth = 0;
    for (uint32_t v = 0; v < g.vertices; v++) {
        reached += expected[v] != UNREACHED;
        depth = expected[v] != UNREACHED && expected[v] > depth ? expected[v] : depth;
    }
    printf("%u vertices, %u edges; vertex %u reaches %u within %u steps\n", g.vertices, g.edges,
           source + 1, reached, depth);
    printf("%-8s %10s %10s %5s  %s\n", "queue", "ms", "visits", "runs", "distances");

    bool correct = true;
#define QUEUE(name) correct &= compare(#name, search_##name, &g, source, expected);
    QUEUES
    free(expected);
    graph_free(&g);
    return correct ? 0 : 1;
}
