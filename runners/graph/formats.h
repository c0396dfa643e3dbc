/* The formats of graph files, each of which is a format_NAME.c. */
#ifndef WM_FORMATS_H
#define WM_FORMATS_H

#include "runners/graph/file_edges.h"

/* Each starts at the banner, or else at the first line that has more than a comment. */
void wm_read_matrix_market(wm_graph_file *file);
void wm_read_edge_list(wm_graph_file *file);
void wm_read_metis(wm_graph_file *file);
void wm_read_dimacs(wm_graph_file *file);

#endif
