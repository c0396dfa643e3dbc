/* Directed graphs in compressed rows. Bad input ends the program with a message. */
#ifndef GRAPH_H
#define GRAPH_H

#include <stddef.h>
#include <stdint.h>

#define UNREACHED UINT32_MAX

typedef struct {
    uint32_t from, to;
} edge;

typedef struct {
    uint32_t vertices, edges;
    uint32_t *starts;  /* vertex v's edges are numbers starts[v] to starts[v + 1] - 1 */
    uint32_t *targets; /* by edge */
} graph;

void *allocate(size_t count, size_t size);
graph graph_of_edges(uint32_t vertices, const edge *edges, uint32_t count);
/* Each vertex is joined both ways to `links` others, at random; the same every time. */
graph graph_generate(uint32_t vertices, uint32_t links);
/* A square Matrix Market file in coordinate form. Entry (i, j) is an edge from i to j. */
graph graph_read(const char *path);
void graph_free(graph *g);

/* The first vertex with the most edges. */
uint32_t graph_hub(const graph *g);
/* The serial search that the others are checked against. */
uint32_t *graph_distances(const graph *g, uint32_t source);

#endif
