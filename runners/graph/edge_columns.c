#include "runners/graph/edge_columns.h"

#include <string.h>

static const char STARTS[] = "source src from fromnodeid source_id from_id node1 node_1 id1 id_1 u";
static const char ENDS[] =
    "target dst dest destination to tonodeid target_id to_id node2 node_2 id2 id_2 v";
static const char WEIGHTS[] = "weight weights w cost length distance dist";
static const char ROW_NUMBERS[] = "id index row edge edge_id edgeid eid";

/* A comma further on may be a weight's. */
char wm_delimiter_after_id(const char *line)
{
    while ((*line >= '0' && *line <= '9') || *line == '"')
        line++;
    if (*line == '.' || *line == 'e' || *line == 'E')
        line += strspn(line, "0123456789.eE+-\"");
    while (*line == ' ' || *line == '\t')
        line++;
    return (char)(*line && strchr(WM_DELIMITERS, *line) ? *line : 0);
}

/* Braces hold NetworkX's attributes. */
char wm_delimiter_in(const char *line)
{
    for (bool quoted = false; *line && (quoted || *line != '{'); line++) {
        quoted ^= *line == '"';
        if (!quoted && strchr(WM_DELIMITERS "\t", *line))
            return *line;
    }
    return 0;
}

size_t wm_count_cells(wm_lines *lines, char delimiter)
{
    const char *start = lines->at;
    size_t cells = 0;
    for (; !wm_lines_at_end(lines); cells++)
        wm_lines_word(lines, delimiter);
    lines->at = start;
    return cells;
}

static void find(size_t *column, size_t cell, wm_word name, const char *names)
{
    if (*column == WM_NO_COLUMN && wm_word_among(name, names))
        *column = cell;
}

bool wm_read_edge_header(wm_lines *lines, wm_edge_columns *columns)
{
    const char *start = lines->at;
    wm_edge_columns found = {.from = WM_NO_COLUMN,
                             .to = WM_NO_COLUMN,
                             .weight = WM_NO_COLUMN,
                             .delimiter = wm_delimiter_in(start)};
    bool has_number = false;
    for (; !wm_lines_at_end(lines); found.cells++) {
        wm_word name = wm_lines_word(lines, found.delimiter);
        has_number |= wm_word_is_number(name) ||
                      (found.cells == 0 && name.length && strchr("0123456789", *name.text));
        find(&found.from, found.cells, name, STARTS);
        find(&found.to, found.cells, name, ENDS);
        find(&found.weight, found.cells, name, WEIGHTS);
        found.numbers_rows |=
            found.cells == 0 && (!name.length || wm_word_among(name, ROW_NUMBERS));
    }
    lines->at = start;
    found.named = found.from != WM_NO_COLUMN && found.to != WM_NO_COLUMN;
    if (!found.named) {
        if (has_number)
            return false;
        if (found.numbers_rows && found.cells > 2)
            wm_lines_refuse(lines,
                            "the first column seems to number the rows, or those of a matrix; "
                            "name the columns of the edges' ends source and target");
        found.from = 0;
        found.to = 1;
        found.weight = found.weight > 1 ? found.weight : WM_NO_COLUMN;
    }
    *columns = found;
    return true;
}
