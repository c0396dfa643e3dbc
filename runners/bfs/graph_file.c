/* Tells a graph file's format, and gathers its edges. docs/graph-files.md has the rules. */
#include "runners/bfs/graph_file.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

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

static bool named(const wm_lines *lines, const char *extensions)
{
    const char *dot = strrchr(lines->path, '.');
    return dot && wm_word_among((wm_word){dot + 1, strlen(dot + 1)}, extensions);
}

static void read_any_format(wm_graph_file *file)
{
    static const char BANNER[] = "MatrixMarket";
    wm_lines *lines = &file->lines;
    bool banner = false;
    do {
        if (!wm_lines_next(lines))
            wm_lines_refuse(lines, "the file has only comments and blank lines");
        const char *mark = lines->at + strspn(lines->at, "%");
        banner = mark != lines->at && strncasecmp(mark, BANNER, strlen(BANNER)) == 0;
        wm_lines_refuse_error_value(lines);
    } while (!banner && wm_lines_at_end(lines));

    const char *start = lines->at;
    bool dimacs = wm_word_among(wm_lines_word(lines, 0), "c p");
    lines->at = start;
    if (banner || named(lines, "mtx"))
        wm_read_matrix_market(file);
    else if (dimacs || named(lines, "gr"))
        wm_read_dimacs(file);
    else if (named(lines, "graph mgraph metis"))
        wm_read_metis(file);
    else
        wm_read_edge_list(file);
}

static bool read_or_refuse(wm_graph_file *file, wm_graph *graph)
{
    if (setjmp(file->lines.refused))
        return false;
    wm_lines_open(&file->lines);
    read_any_format(file);
    if (!wm_graph_of_edges(graph, file->vertices, file->edges, (uint32_t)file->edge_count))
        wm_lines_refuse(&file->lines, "the host is out of memory");
    graph->first_id = file->first_id;
    graph->ids = file->ids;
    file->ids = NULL;
    return true;
}

bool wm_graph_read(wm_graph *graph, const char *path, char *problem, size_t room)
{
    wm_graph_file file = {.lines = {.path = path, .problem = problem, .problem_room = room},
                          .first_id = 1};
    *graph = (wm_graph){0};
    bool loaded = read_or_refuse(&file, graph);
    wm_lines_close(&file.lines);
    free(file.edges);
    free(file.ids);
    free(file.table);
    free(file.spare);
    return loaded;
}
