/* Directed graphs in compressed rows. These files need only the C library, so that the examples
 * share them. */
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
    double *weights;   /* by edge; NULL if each is 1 */
    /* A file calls vertex v ids[v], which ascend; or first_id + v, if `ids` is NULL. */
    uint64_t *ids, first_id;
    /* If it calls them by name, v's is at names + name_at[v], and the ids count them from 1. */
    char *names;
    size_t *name_at;
} wm_graph;

/* `weights` may be NULL. False if memory runs out. */
bool wm_graph_of_edges(wm_graph *graph, uint32_t vertices, const wm_edge *edges,
                       const double *weights, uint32_t count);
void wm_graph_free(wm_graph *graph);

uint64_t wm_graph_id(const wm_graph *graph, uint32_t vertex);
/* WM_UNREACHED if no vertex has this id, or this name. */
uint32_t wm_graph_vertex(const wm_graph *graph, uint64_t id);
uint32_t wm_graph_named(const wm_graph *graph, const char *name);

/* What a message calls a vertex: its name, cut short if need be, or else its id. */
typedef struct {
    char text[128];
} wm_vertex_label;
wm_vertex_label wm_graph_label(const wm_graph *graph, uint32_t vertex);

/* The first vertex with the most out-edges. */
uint32_t wm_graph_hub(const wm_graph *graph);
/* The serial search that the others are checked against. Free the result, which is NULL if memory
 * runs out. */
uint32_t *wm_graph_distances(const wm_graph *graph, uint32_t source);

#endif
