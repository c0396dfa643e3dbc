/* Tells a graph file's format, and makes a graph of its edges. */
#include "runners/graph/graph_file.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "runners/graph/formats.h"

static bool named(const wm_lines *lines, const char *extensions)
{
    const char *dot = strrchr(lines->path, '.');
    return dot && wm_word_among((wm_word){dot + 1, strlen(dot + 1)}, extensions);
}

/* KONECT starts with "% sym unweighted" or the like, and may go on "% EDGES VERTICES VERTICES". SNAP
 * says "# Undirected graph". */
static void read_comment(wm_graph_file *file)
{
    wm_lines comment = file->lines;
    wm_graph_states *states = &file->states;
    char mark = *comment.at;
    comment.at += mark ? 1 + strspn(comment.at + 1, " \t") : 0;
    wm_word first = wm_lines_word(&comment, 0), second = wm_lines_word(&comment, 0);
    if (mark == '%' && !states->konect && wm_word_among(first, "sym asym bip")) {
        states->konect = true;
        states->undirected = !wm_word_among(first, "asym");
        states->bipartite = wm_word_among(first, "bip");
        states->unweighted = wm_word_among(second, "unweighted");
    } else if (mark == '%' && states->konect && !states->edges && wm_word_is_number(first)) {
        states->edges = wm_lines_value(&file->lines, first, "the number of edges", 0, UINT64_MAX);
    } else if (mark == '#' && wm_word_among(first, "undirected") &&
               wm_word_among(second, "graph graph:")) {
        states->undirected = true;
    }
}

/* A vertex may be called p, but its line then has no fourth word. */
static bool starts_as_dimacs(wm_lines lines)
{
    wm_word first = wm_lines_word(&lines, 0);
    if (wm_word_among(first, "c"))
        return true;
    wm_lines_word(&lines, 0);
    wm_lines_word(&lines, 0);
    return wm_word_among(first, "p") && !wm_lines_at_end(&lines);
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
        if (!banner && wm_lines_at_end(lines))
            read_comment(file);
    } while (!banner && wm_lines_at_end(lines));

    if (banner || named(lines, "mtx"))
        wm_read_matrix_market(file);
    else if (starts_as_dimacs(*lines) || named(lines, "gr"))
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
    if (!wm_graph_of_edges(graph, file->vertices, file->edges, file->weights,
                           (uint32_t)file->edge_count))
        wm_lines_refuse(&file->lines, "the host is out of memory");
    graph->first_id = file->first_id;
    graph->ids = file->ids;
    graph->names = file->names;
    graph->name_at = file->name_at;
    file->ids = NULL;
    file->names = NULL;
    file->name_at = NULL;
    return true;
}

bool wm_graph_read(wm_graph *graph, const char *path, bool weighted, char *problem, size_t room)
{
    wm_graph_file file = {.lines = {.path = path, .problem = problem, .problem_room = room},
                          .weighted = weighted,
                          .weight = 1,
                          .first_id = 1};
    *graph = (wm_graph){0};
    bool loaded = read_or_refuse(&file, graph);
    wm_lines_close(&file.lines);
    free(file.edges);
    free(file.weights);
    free(file.ids);
    free(file.names);
    free(file.name_at);
    free(file.header);
    free(file.table);
    free(file.spare);
    return loaded;
}
