#include "runners/graph/file_edges.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void wm_file_weigh(wm_graph_file *file, wm_word word)
{
    char text[400] = "", *end;
    if (!file->weighted)
        return;
    if (!word.length)
        wm_lines_refuse(&file->lines, "the edge's weight is missing");
    memcpy(text, word.text, word.length < sizeof text ? word.length : sizeof text - 1);
    char *comma = strchr(text, ',');
    if (comma && *text != '0' && strspn(comma + 1, "0123456789") == 3 && !comma[4])
        wm_lines_refuse(&file->lines,
                        "the comma of the weight %s may mark thousands or decimals; "
                        "remove it, or make it a point",
                        text);
    if (comma)
        *comma = '.';
    file->weight = strtod(text, &end);
    if (end != text + word.length || !isfinite(file->weight))
        wm_lines_refuse(&file->lines, "the edge's weight must be a number, not \"%.*s\"",
                        WM_WORD_SHOWN(word));
    if (file->weight < 0)
        wm_lines_refuse(&file->lines, "the weight %.*s is negative; shortest paths need 0 or more",
                        WM_WORD_SHOWN(word));
}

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
        if (file->weighted)
            file->weights = wm_lines_resize(&file->lines, file->weights, file->edge_room,
                                            sizeof *file->weights);
    }
    if (file->weighted)
        file->weights[file->edge_count] = file->weight;
    file->edges[file->edge_count++] = (wm_edge){from, to};
}

uint32_t wm_file_vertex(wm_graph_file *file, const char *what)
{
    return (uint32_t)wm_lines_number(&file->lines, what, 1, file->vertices) - 1;
}
