/* A graph from a user's file. docs/graph-files.md has the rules. */
#ifndef WM_GRAPH_FILE_H
#define WM_GRAPH_FILE_H

#include "runners/graph/graph.h"

/* Reads Matrix Market, an edge list, METIS or DIMACS, and if `weighted` its weights. If it cannot,
 * `problem` says why, as "PATH:LINE: cause". */
bool wm_graph_read(wm_graph *graph, const char *path, bool weighted, char *problem, size_t room);

#endif
