/* Weights and distances as a device holds them, and Dijkstra's algorithm on those.
 *
 * A length is 32 bits: a whole number, or if it is `real` a float. Either way, lengths compare as
 * unsigned numbers do, and adding never makes one smaller. So every correct search gives the same
 * bits, in whatever order it works. */
#ifndef WM_PATHS_H
#define WM_PATHS_H

#include "runners/graph/graph.h"

/* Whether any weight is not whole. */
bool wm_graph_is_real(const wm_graph *graph);

/* A value that is too large becomes WM_UNREACHED, or infinite. */
uint32_t wm_length_of(double value, bool real);
double wm_length_value(uint32_t length, bool real);
uint32_t wm_edge_length(const wm_graph *graph, uint32_t edge, bool real);

/* Free the result. It is NULL if memory runs out or a distance is too large, and `problem` says which. */
uint32_t *wm_shortest_paths(const wm_graph *graph, uint32_t source, bool real, char *problem,
                            size_t room);

#endif
