/* DIMACS: "p KIND VERTICES EDGES", then "a FROM TO" for an arc or "e U V" for an edge both ways, with
 * or without weights. */
#include "runners/graph/formats.h"

void wm_read_dimacs(wm_graph_file *file)
{
    wm_lines *lines = &file->lines;
    uint32_t claimed = 0, found = 0;
    bool has_weights = false;
    do {
        /* Comments, and the source and sink of a flow problem. */
        if (*lines->at == 'c' || *lines->at == 'C' || *lines->at == 'n')
            continue;
        wm_word kind = wm_lines_word(lines, 0);
        if (!file->vertices) {
            if (!wm_word_among(kind, "p") || wm_word_is_numeric(wm_lines_word(lines, 0)))
                wm_lines_refuse(lines, "expected DIMACS's line \"p sp VERTICES ARCS\"");
            file->vertices =
                (uint32_t)wm_lines_number(lines, "the number of vertices", 1, WM_FILE_VERTICES);
            claimed = (uint32_t)wm_lines_number(lines, "the number of arcs", 0, WM_GRAPH_LIMIT);
            continue;
        }
        if (!wm_word_among(kind, "a e"))
            wm_lines_refuse(lines, "expected \"a FROM TO WEIGHT\", not \"%.*s\"",
                            WM_WORD_SHOWN(kind));
        if (found++ == claimed)
            wm_lines_refuse(lines, "the file goes on after its %u arcs", claimed);
        uint32_t from = wm_file_vertex(file, "the arc's start");
        uint32_t to = wm_file_vertex(file, "the arc's end");
        if (found == 1)
            has_weights = !wm_lines_at_end(lines);
        if (has_weights)
            wm_file_weigh(file, wm_lines_word(lines, 0));
        else if (file->weighted && !wm_lines_at_end(lines))
            wm_lines_refuse(lines, "this arc has a weight, but the first has none");
        wm_file_add_edge(file, from, to);
        if (from != to && wm_word_among(kind, "e"))
            wm_file_add_edge(file, to, from);
    } while (wm_lines_next_filled(lines));
    if (!file->vertices)
        wm_lines_refuse(lines, "DIMACS's line \"p sp VERTICES ARCS\" is missing");
    if (found < claimed)
        wm_lines_refuse(lines, "the file ends after %u of its %u arcs", found, claimed);
}
