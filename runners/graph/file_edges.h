/* The edges that a graph file has listed so far. */
#ifndef WM_FILE_EDGES_H
#define WM_FILE_EDGES_H

#include "runners/graph/file_lines.h"
#include "runners/graph/graph.h"

/* The most vertices in a file. A header can claim them at no cost, and each takes memory. */
#define WM_FILE_VERTICES ((uint32_t)1 << 28)

typedef struct {
    uint64_t id;
    uint32_t arrival; /* from 1, in the order of first mention; 0 in a free entry */
} wm_id_entry;

/* What the comments above an edge list say of it. */
typedef struct {
    bool konect, undirected, bipartite, unweighted;
    uint64_t edges; /* 0 if they do not say */
} wm_graph_states;

typedef struct {
    wm_lines lines;
    wm_graph_states states;
    bool weighted; /* the caller wants the weights */
    double weight; /* of the next edges */
    double *weights;
    wm_edge *edges;
    size_t edge_count, edge_room;
    uint32_t vertices;
    uint64_t *ids, first_id;    /* as in wm_graph */
    wm_id_entry *table, *spare; /* see vertex_ids.c */
    size_t table_room;
    char *names; /* as in wm_graph */
    size_t *name_at, name_bytes, name_room;
    char *header; /* an edge list's */
} wm_graph_file;

/* Makes the word the weight of the next edges, if the caller wants weights. */
void wm_file_weigh(wm_graph_file *file, wm_word word);
void wm_file_add_edge(wm_graph_file *file, uint32_t from, uint32_t to);
/* Reads a vertex that is numbered from 1, and returns it numbered from 0. */
uint32_t wm_file_vertex(wm_graph_file *file, const char *what);

#endif
