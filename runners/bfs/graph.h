/* Directed graphs in compressed rows. These files need only the C library, so that examples/bfs
 * shares them. */
#ifndef WM_GRAPH_H
#define WM_GRAPH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define WM_UNREACHED UINT32_MAX
/* The most vertices, and the most directed edges. */
#define WM_GRAPH_LIMIT ((uint32_t)INT32_MAX)

typedef struct {
    uint32_t from, to;
} wm_edge;

typedef struct {
    uint32_t vertices, edges;
    uint32_t *starts;  /* vertex v's edges are numbers starts[v] to starts[v + 1] - 1 */
    uint32_t *targets; /* by edge */
    /* A file calls vertex v ids[v], which ascend; or first_id + v, if `ids` is NULL. */
    uint64_t *ids, first_id;
} wm_graph;

/* False if memory runs out. */
bool wm_graph_of_edges(wm_graph *graph, uint32_t vertices, const wm_edge *edges, uint32_t count);
void wm_graph_free(wm_graph *graph);

uint64_t wm_graph_id(const wm_graph *graph, uint32_t vertex);
/* WM_UNREACHED if no vertex has this id. */
uint32_t wm_graph_vertex(const wm_graph *graph, uint64_t id);
/* The first vertex with the most out-edges. */
uint32_t wm_graph_hub(const wm_graph *graph);
/* The serial search that the others are checked against. Free the result, which is NULL if memory
 * runs out. */
uint32_t *wm_graph_distances(const wm_graph *graph, uint32_t source);

#endif
