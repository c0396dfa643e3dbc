#include "runners/bfs/file_edges.h"

void wm_file_add_edge(wm_graph_file *file, uint32_t from, uint32_t to)
{
    if (file->edge_count == WM_GRAPH_LIMIT)
        wm_lines_refuse(&file->lines, "the graph has more than the limit of %u directed edges",
                        WM_GRAPH_LIMIT);
    /* The array grows with what the file holds, whatever its header claims. */
    if (file->edge_count == file->edge_room) {
        file->edge_room = file->edge_room ? 2 * file->edge_room : 1024;
        file->edges =
            wm_lines_resize(&file->lines, file->edges, file->edge_room, sizeof *file->edges);
    }
    file->edges[file->edge_count++] = (wm_edge){from, to};
}

uint32_t wm_file_vertex(wm_graph_file *file, const char *what)
{
    return (uint32_t)wm_lines_number(&file->lines, what, 1, file->vertices) - 1;
}
