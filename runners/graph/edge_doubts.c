#include "runners/graph/edge_doubts.h"

enum { WEIGHTED = 3 }; /* numbers on a line */

void wm_add_edge_row(wm_edge_pattern *pattern, wm_edge_row row)
{
    if (pattern->rows == 0) {
        pattern->first = row;
    } else {
        uint64_t larger = row.from > row.to ? row.from : row.to;
        pattern->numbers += row.numbers;
        pattern->largest_id = larger > pattern->largest_id ? larger : pattern->largest_id;
    }
    pattern->uneven |= row.numbers != pattern->first.numbers;
    pattern->off_diagonal |= !row.is_zero_there;
    pattern->past_bits |= !row.only_bits;
    pattern->uncounted |=
        row.from != pattern->first.from + pattern->rows || row.third == UINT64_MAX;
    pattern->branches |= row.to != row.from + 1 && row.to != pattern->first.from;
    pattern->rows++;
}

void wm_doubt_uneven(wm_lines *lines, const wm_edge_pattern *pattern, wm_edge_row row)
{
    wm_edge_row first = pattern->first;
    if (row.numbers != first.numbers && (row.numbers > WEIGHTED || first.numbers > WEIGHTED))
        wm_lines_refuse(lines,
                        "this line has %zu numbers and line %zu has %zu, but an edge list has one "
                        "edge a line; a METIS file must be named *.graph",
                        row.numbers, first.line, first.numbers);
}

static _Noreturn void refuse(wm_lines *lines, const wm_edge_pattern *pattern, const char *doubt)
{
    lines->number = pattern->first.line;
    wm_lines_refuse(lines, "%s, or put the line \"source target\" above an edge list", doubt);
}

void wm_doubt_counts(wm_lines *lines, const wm_edge_pattern *pattern)
{
    wm_edge_row first = pattern->first;
    uint64_t others = pattern->rows - 1;
    if (others < 2)
        return;
    if (first.third == others && first.from == first.to && pattern->largest_id <= first.from)
        refuse(lines, pattern, "this looks like Matrix Market's line of sizes; add its banner");
    if (others < 3 || pattern->largest_id > first.from)
        return;
    if (first.from == others && pattern->numbers == 2 * first.to)
        refuse(lines, pattern, "this looks like METIS's header; name such a file *.graph");
    if (first.to == others || (2 * first.to == others && pattern->largest_id + 1 >= first.from))
        refuse(lines, pattern, "this looks like counts of vertices and edges; remove it");
}

void wm_doubt_matrix(wm_lines *lines, const wm_edge_pattern *pattern)
{
    if (pattern->rows >= 3 && pattern->rows == pattern->first.numbers && !pattern->uneven &&
        (pattern->rows > 4 || !pattern->off_diagonal || !pattern->past_bits))
        refuse(lines, pattern, "this looks like an adjacency matrix; save it as Matrix Market");
}

/* The starts of a weighted path or ring count its rows too. */
void wm_doubt_row_numbers(wm_lines *lines, const wm_edge_pattern *pattern)
{
    if (pattern->rows >= 3 && pattern->first.from <= 1 && !pattern->uncounted && pattern->branches)
        refuse(lines, pattern, "the first column seems to number the rows; remove it");
}
