/* Tells a graph file's format, and makes a graph of its edges. */
#include "runners/bfs/graph_file.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "runners/bfs/formats.h"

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
