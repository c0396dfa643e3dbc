/* bfs [GRAPH]: searches with the worklist over each queue, checks the distances, and prints the times. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "runners/graph/generate.h"
#include "runners/graph/graph_file.h"
#include "search.h"

enum { RUNS = 7, ENOUGH_MS = 1000 };

#define QUEUE(name) search_function search_##name;
QUEUES
#undef QUEUE

static void *need(void *memory)
{
    if (!memory) {
        fputs("bfs: out of memory\n", stderr);
        exit(2);
    }
    return memory;
}

static int by_time(const void *left, const void *right)
{
    float a = ((const search_result *)left)->ms, b = ((const search_result *)right)->ms;
    return (a > b) - (a < b);
}

/* Prints the median of up to RUNS searches, each of them checked. */
static __attribute__((unused)) bool compare(const char *name, search_function *search,
                                            const wm_graph *g, uint32_t source,
                                            const uint32_t *expected)
{
    uint32_t *distances = need(calloc(g->vertices, sizeof *distances));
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
        printf("%-8s %10.3f %5zu  correct\n", name, results[runs / 2].ms, runs);
    fflush(stdout);
    return !error;
}

int main(int argc, char **argv)
{
    if (argc > 2) {
        fputs("usage: bfs [GRAPH]\n", stderr);
        return 2;
    }
    wm_graph g;
    char problem[1024] = "bfs: out of memory";
    if (argc == 2 ? !wm_graph_read(&g, argv[1], false, problem, sizeof problem)
                  : !wm_graph_generate(&g, "random", NULL, 19, 1)) {
        fprintf(stderr, "%s\n", problem);
        return 2;
    }
    uint32_t source = wm_graph_hub(&g), *expected = need(wm_graph_distances(&g, source));
    uint32_t reached = 0, depth = 0;
    for (uint32_t v = 0; v < g.vertices; v++) {
        reached += expected[v] != WM_UNREACHED;
        depth = expected[v] != WM_UNREACHED && expected[v] > depth ? expected[v] : depth;
    }
    printf("%u vertices, %u edges; vertex %s reaches %u within %u steps\n", g.vertices, g.edges,
           wm_graph_label(&g, source).text, reached, depth);
    printf("%-8s %10s %5s  %s\n", "queue", "ms", "runs", "distances");

    bool correct = true;
#define QUEUE(name) correct &= compare(#name, search_##name, &g, source, expected);
    QUEUES
    free(expected);
    wm_graph_free(&g);
    return correct ? 0 : 1;
}
