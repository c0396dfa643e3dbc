/* The graph and the source that a point's axes name, and the columns that describe them. */
#ifndef WM_POINT_GRAPH_H
#define WM_POINT_GRAPH_H

#include "runners/graph/graph.h"

/* These stop the run if the file is refused, or has no such source. */
const wm_graph *wm_point_graph(bool weighted);
uint32_t wm_point_source(const wm_graph *graph);

/* `real` says that the distances are the bits of floats. Returns the edges of the vertices that are
 * reached. */
uint64_t wm_report_distances(const wm_graph *graph, uint32_t source, const uint32_t *distances,
                             bool real);

#endif
