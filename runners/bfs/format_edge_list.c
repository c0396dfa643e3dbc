/* An edge list, as SNAP's or a spreadsheet's: a directed edge a line, between any two ids. */
#include <string.h>

#include "runners/bfs/formats.h"
#include "runners/bfs/vertex_ids.h"

#define DELIMITERS ",;|"
enum { WEIGHTED = 3 }; /* numbers on a line */

typedef struct {
    unsigned from, to;
    char delimiter; /* the header's, where the first cell need not be an id */
} columns;

typedef struct {
    uint64_t from, to;
    size_t numbers, line;
} row;

/* What follows the first cell, or 0 for blanks. A comma further on may be a weight's. */
static char delimiter_of(const char *line)
{
    while ((*line >= '0' && *line <= '9') || *line == '"')
        line++;
    if (*line == '.' || *line == 'e' || *line == 'E')
        line += strspn(line, "0123456789.eE+-\"");
    while (*line == ' ' || *line == '\t')
        line++;
    return (char)(*line && strchr(DELIMITERS, *line) ? *line : 0);
}

/* Takes the line as a header if none of its cells is a number. */
static bool read_header(wm_lines *lines, columns *ends)
{
    const char *start = lines->at, *mark = strpbrk(start, DELIMITERS "\t");
    char delimiter = (char)(mark ? *mark : 0);
    int from = -1, to = -1, cells = 0;
    bool numbers_rows = false;
    for (; !wm_lines_at_end(lines); cells++) {
        wm_word name = wm_lines_word(lines, delimiter);
        if (wm_word_is_numeric(name)) {
            lines->at = start;
            return false;
        }
        from = from < 0 && wm_word_among(name, "source src from fromnodeid") ? cells : from;
        to = to < 0 && wm_word_among(name, "target dst dest destination to tonodeid") ? cells : to;
        numbers_rows |= cells == 0 && (!name.length || wm_word_among(name, "id index"));
    }
    if (from >= 0 && to >= 0)
        *ends = (columns){(unsigned)from, (unsigned)to, (char)(from + to > 1 ? delimiter : 0)};
    else if (numbers_rows && cells > 2)
        wm_lines_refuse(lines, "the first column seems to number the rows; name the columns of "
                               "the edges' ends source and target");
    return true;
}

/* Between tabs, "2 000" may be one id or two numbers. */
static void refuse_thousands(wm_lines *lines)
{
    const char *line = lines->at, *space = strchr(line, ' ');
    if (space && strchr(line, '\t') && space[-1] >= '0' && space[-1] <= '9' &&
        strspn(space + 1, "0123456789") == 3 && space[4] != '.')
        wm_lines_refuse(lines, "among tabs, a space before three digits may mark thousands; "
                               "remove it, or make it a tab");
}

static row read_row(wm_lines *lines, columns ends)
{
    char delimiter = (char)(ends.delimiter ? ends.delimiter : delimiter_of(lines->at));
    if (!delimiter)
        refuse_thousands(lines);
    row read = {.line = lines->number};
    for (size_t i = 0; i <= ends.from || i <= ends.to || !wm_lines_at_end(lines); i++) {
        wm_word cell = wm_lines_word(lines, delimiter);
        if (i == ends.from)
            read.from = wm_lines_value(lines, cell, "the edge's start", 0, UINT64_MAX);
        else if (i == ends.to)
            read.to = wm_lines_value(lines, cell, "the edge's end", 0, UINT64_MAX);
        else if (!wm_word_is_numeric(cell) && i > ends.from && i > ends.to)
            break;
        read.numbers++;
    }
    return read;
}

/* A spreadsheet saves an empty row as its delimiters. */
static bool is_empty_row(const wm_lines *lines)
{
    return (*lines->at < '0' || *lines->at > '9') &&
           !lines->at[strspn(lines->at, DELIMITERS "\" \t\r")];
}

/* Some formats start with counts of vertices and edges, which would pass for an edge. */
static void refuse_counts(wm_graph_file *file, row first, uint64_t numbers, uint64_t largest_id)
{
    uint64_t others = file->edge_count - 1;
    file->lines.number = first.line;
    if (largest_id > first.from || others < 3)
        return;
    if (first.from == others && numbers == 2 * first.to)
        wm_lines_refuse(&file->lines, "this looks like METIS's header; name such a file *.graph, "
                                      "or put the line \"source target\" above an edge list");
    if (first.to == others && first.to > first.from)
        wm_lines_refuse(&file->lines,
                        "this looks like counts of vertices and edges; remove it, "
                        "or put the line \"source target\" above it if it is an edge");
}

void wm_read_edge_list(wm_graph_file *file)
{
    wm_lines *lines = &file->lines;
    columns ends = {0, 1, 0};
    bool has_header = false;
    row first = {0};
    uint64_t numbers = 0, largest_id = 0; /* of the rows after the first */
    do {
        if (is_empty_row(lines) || (!first.line && strncmp(lines->at, "sep=", 4) == 0))
            continue;
        if (!first.line && !has_header && (has_header = read_header(lines, &ends)))
            continue;
        row next = read_row(lines, ends);
        if (!first.line) {
            first = next;
        } else {
            numbers += next.numbers;
            largest_id = next.from > largest_id ? next.from : largest_id;
            largest_id = next.to > largest_id ? next.to : largest_id;
        }
        if (!has_header && next.numbers != first.numbers &&
            (next.numbers > WEIGHTED || first.numbers > WEIGHTED))
            wm_lines_refuse(lines,
                            "this line has %zu numbers and line %zu has %zu, but an edge list has "
                            "one edge a line; a METIS file must be named *.graph",
                            next.numbers, first.line, first.numbers);
        uint32_t from = wm_file_mention(file, next.from);
        wm_file_add_edge(file, from, wm_file_mention(file, next.to));
    } while (wm_lines_next_filled(lines));
    if (!first.line)
        wm_lines_refuse(lines, "the file lists no edges");
    if (!has_header)
        refuse_counts(file, first, numbers, largest_id);
    wm_file_order_ids(file);
}
