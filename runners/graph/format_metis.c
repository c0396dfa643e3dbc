/* METIS: "VERTICES EDGES [FMT [NCON]]", then a line for each vertex, with its neighbours. So every
 * edge is listed at both ends, and a blank line is a vertex that has none. */
#include "runners/graph/formats.h"

enum { MOST_VERTEX_WEIGHTS = 1 << 16 };

typedef struct {
    uint32_t edges;
    unsigned leading; /* the numbers before a vertex's neighbours: its size and weights */
    bool edge_weights;
} header;

static header read_header(wm_graph_file *file)
{
    wm_lines *lines = &file->lines;
    file->vertices =
        (uint32_t)wm_lines_number(lines, "METIS's number of vertices", 1, WM_FILE_VERTICES);
    uint64_t edges = wm_lines_number(lines, "METIS's number of edges", 0, WM_GRAPH_LIMIT / 2);
    uint64_t fmt = wm_lines_at_end(lines) ? 0 : wm_lines_number(lines, "METIS's fmt", 0, 111);
    uint64_t ncon =
        wm_lines_at_end(lines) ? 0 : wm_lines_number(lines, "METIS's ncon", 0, MOST_VERTEX_WEIGHTS);
    unsigned sizes = fmt / 100, vertex_weights = fmt / 10 % 10, edge_weights = fmt % 10;
    if (vertex_weights > 1 || edge_weights > 1)
        wm_lines_refuse(lines, "each digit of METIS's fmt must be 0 or 1");
    if (ncon > 1 && !vertex_weights)
        wm_lines_refuse(lines, "ncon gives each vertex %u weights, but fmt gives it none",
                        (unsigned)ncon);
    if (!wm_lines_at_end(lines))
        wm_lines_refuse(lines, "METIS's header has at most four numbers");
    return (header){(uint32_t)edges, sizes + (ncon > 1 ? (unsigned)ncon : vertex_weights),
                    edge_weights};
}

static wm_word read_weight(wm_lines *lines, const char *what)
{
    wm_word weight = wm_lines_word(lines, 0);
    if (!wm_word_is_numeric(weight))
        wm_lines_refuse(lines, "%s is missing, though the header's fmt calls for it", what);
    return weight;
}

void wm_read_metis(wm_graph_file *file)
{
    wm_lines *lines = &file->lines;
    size_t header_line = lines->number;
    header claims = read_header(file);
    uint32_t vertex = 0;
    while (vertex < file->vertices && wm_lines_next(lines)) {
        if (*lines->at && wm_lines_at_end(lines))
            continue;
        for (unsigned i = 0; i < claims.leading; i++)
            read_weight(lines, "the vertex's size or weight");
        while (!wm_lines_at_end(lines)) {
            uint32_t neighbour = wm_file_vertex(file, "a neighbour in a METIS file");
            if (claims.edge_weights)
                wm_file_weigh(file, read_weight(lines, "an edge's weight"));
            wm_file_add_edge(file, vertex, neighbour);
        }
        vertex++;
    }
    if (wm_lines_next_filled(lines))
        wm_lines_refuse(lines,
                        "the file goes on after its %u vertices (in METIS's format a "
                        "blank line is a vertex)",
                        file->vertices);
    /* Editors strip blank lines from the end, and with them the last vertices without edges. */
    bool complete = file->edge_count == 2 * (size_t)claims.edges;
    if (vertex < file->vertices && (!complete || claims.leading))
        wm_lines_refuse(lines, "the file ends after %u of its %u vertices", vertex, file->vertices);
    lines->number = header_line;
    if (!complete)
        wm_lines_refuse(lines,
                        "METIS's header gives %u edges, each to be listed at both ends, but the "
                        "file lists %zu neighbours",
                        claims.edges, file->edge_count);
}
