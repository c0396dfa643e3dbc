/* Which cells of an edge list's rows hold what. */
#ifndef WM_EDGE_COLUMNS_H
#define WM_EDGE_COLUMNS_H

#include "runners/graph/file_lines.h"

#define WM_DELIMITERS ",;|"
#define WM_NO_COLUMN SIZE_MAX

typedef struct {
    size_t from, to, weight;
    size_t cells;      /* of the header; 0 if there is none */
    char delimiter;    /* the header's, or 0 for blanks */
    bool named;        /* the header says which columns are the ends */
    bool numbers_rows; /* its first column does, by its name */
} wm_edge_columns;

/* What parts the cells of a line that starts with an id, or of any line; 0 for blanks. */
char wm_delimiter_after_id(const char *line);
char wm_delimiter_in(const char *line);

/* How many cells are left of the line. It does not move on. */
size_t wm_count_cells(wm_lines *lines, char delimiter);

/* Reads the line as a header, if it names the ends' columns or has no number. It does not move on. */
bool wm_read_edge_header(wm_lines *lines, wm_edge_columns *columns);

#endif
