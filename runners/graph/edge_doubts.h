/* Other things that would pass for an edge list, told by the pattern of their rows. */
#ifndef WM_EDGE_DOUBTS_H
#define WM_EDGE_DOUBTS_H

#include "runners/graph/file_lines.h"

typedef struct {
    uint64_t from, to, third; /* `third` is the next cell, or UINT64_MAX unless that is whole */
    size_t numbers, line;
    size_t zero_at; /* set by the caller: the number, from 0, that `is_zero_there` is about */
    bool is_zero_there, only_bits;
} wm_edge_row;

/* Zero it, and add each row in turn. */
typedef struct {
    wm_edge_row first;
    uint64_t rows;
    uint64_t numbers, largest_id; /* of the rows after the first */
    bool uneven, off_diagonal, past_bits, uncounted, branches;
} wm_edge_pattern;

void wm_add_edge_row(wm_edge_pattern *pattern, wm_edge_row row);

/* Each refuses the file if it looks so. */
void wm_doubt_uneven(wm_lines *lines, const wm_edge_pattern *pattern, wm_edge_row row);
void wm_doubt_counts(wm_lines *lines, const wm_edge_pattern *pattern);
void wm_doubt_matrix(wm_lines *lines, const wm_edge_pattern *pattern);
void wm_doubt_row_numbers(wm_lines *lines, const wm_edge_pattern *pattern);

#endif
