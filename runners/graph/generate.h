/* The generated graphs. docs/searches.md defines them. Every edge goes both ways. */
#ifndef WM_GENERATE_H
#define WM_GENERATE_H

#include "runners/graph/graph.h"

/* `kind` is random, road or rmat, and `weights` uniform, log or NULL. False if memory runs out. */
bool wm_graph_generate(wm_graph *graph, const char *kind, const char *weights, unsigned scale,
                       uint64_t seed);

#endif
