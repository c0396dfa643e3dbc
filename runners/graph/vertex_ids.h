/* Numbers the vertices of a file that calls them by any ids, or by names. */
#ifndef WM_VERTEX_IDS_H
#define WM_VERTEX_IDS_H

#include "runners/graph/file_edges.h"

/* For formats without a header: the vertex of any id, numbered in order of first mention. */
uint32_t wm_file_mention(wm_graph_file *file, uint64_t id);
/* The same for a name, which is kept. These vertices keep that order. */
uint32_t wm_file_mention_name(wm_graph_file *file, wm_word name);
/* Then renumbers the vertices, in the edges too, so that their ids ascend. */
void wm_file_order_ids(wm_graph_file *file);

#endif
