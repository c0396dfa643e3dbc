/* An edge list, as SNAP's, KONECT's or a spreadsheet's: an edge a line, between ids or names. */
#include <inttypes.h>
#include <string.h>

#include "runners/graph/edge_columns.h"
#include "runners/graph/edge_doubts.h"
#include "runners/graph/formats.h"
#include "runners/graph/vertex_ids.h"

/* Until all are known, the ids of a bipartite graph's second side are this much too large. */
#define SECOND_SIDE ((uint64_t)1 << 62)

typedef struct {
    wm_graph_file *file;
    wm_edge_columns columns;
    wm_edge_pattern pattern;
    size_t skipped;   /* cells at the start of each row, which the header leaves out */
    bool by_name;     /* the first row has a vertex that is not a number */
    bool has_weights; /* the first row has one */
    bool later_names; /* so has a later row */
    size_t header_line;
    uint32_t suspects; /* the first vertices: those of a header that may be an edge */
    bool suspect_recurs;
} list;

/* Between tabs, "2 000" may be one id or two numbers. */
static void refuse_thousands(wm_lines *lines)
{
    const char *line = lines->at, *space = strchr(line, ' ');
    if (space && strchr(line, '\t') && space[-1] >= '0' && space[-1] <= '9' &&
        strspn(space + 1, "0123456789") == 3 && space[4] != '.')
        wm_lines_refuse(lines, "among tabs, a space before three digits may mark thousands; "
                               "remove it, or make it a tab");
}

/* A spreadsheet saves an empty row as its delimiters. */
static bool is_empty_row(const wm_lines *lines)
{
    return (*lines->at < '0' || *lines->at > '9') &&
           !lines->at[strspn(lines->at, WM_DELIMITERS "\" \t\r")];
}

static char row_delimiter(const list *edges)
{
    const wm_edge_columns *columns = &edges->columns;
    if (edges->by_name ||
        (columns->delimiter && (columns->from + columns->to > 1 || edges->skipped)))
        return columns->delimiter;
    return wm_delimiter_after_id(edges->file->lines.at);
}

static bool is_name(wm_word cell)
{
    return cell.length && !wm_word_is_number(cell) &&
           strspn(cell.text, "0123456789,. \t") < cell.length;
}

/* Settles, from the first row, what the header leaves open. */
static void plan(list *edges)
{
    wm_lines *lines = &edges->file->lines;
    wm_edge_columns *columns = &edges->columns;
    const char *start = lines->at;
    if (!columns->cells)
        columns->delimiter = wm_delimiter_in(start);
    char delimiter = (char)(wm_delimiter_in(start) ? columns->delimiter : 0);
    /* R's write.table() starts each row with its quoted name, and gives that column none. */
    edges->skipped =
        columns->cells && *start == '"' && wm_count_cells(lines, delimiter) == columns->cells + 1;
    bool plain_start = columns->from + columns->to == 1 && !edges->skipped;
    if (plain_start && wm_word_is_number((wm_word){start, strcspn(start, WM_DELIMITERS " \t")}))
        delimiter = wm_delimiter_after_id(start);
    for (size_t i = 0; !wm_lines_at_end(lines); i++) {
        wm_word cell = wm_lines_word(lines, delimiter);
        if (i == columns->from + edges->skipped || i == columns->to + edges->skipped)
            edges->by_name |= is_name(cell) && !edges->file->states.konect;
    }
    lines->at = start;
    if (!columns->cells && !edges->file->states.unweighted)
        columns->weight = 2;
}

static uint32_t vertex_of(list *edges, wm_word cell, bool is_end, uint64_t *id)
{
    wm_graph_file *file = edges->file;
    const char *what = is_end ? "the edge's end" : "the edge's start";
    if (edges->by_name) {
        if (!cell.length)
            wm_lines_refuse(&file->lines, "%s is missing", what);
        uint32_t vertex = wm_file_mention_name(file, cell);
        edges->later_names |= edges->pattern.rows > 0 && is_name(cell);
        edges->suspect_recurs |= vertex < edges->suspects;
        return vertex;
    }
    bool sided = file->states.bipartite;
    *id = wm_lines_value(&file->lines, cell, what, 0, sided ? SECOND_SIDE - 1 : UINT64_MAX);
    return wm_file_mention(file, *id + (sided && is_end ? SECOND_SIDE : 0));
}

/* NetworkX's write_edgelist() ends a line with {'weight': 2.5}. */
static wm_word weight_attribute(const char *line)
{
    static const char KEY[] = "'weight': ";
    const char *at = strstr(line, KEY);
    return at ? (wm_word){at + strlen(KEY), strcspn(at + strlen(KEY), ",}")} : (wm_word){line, 0};
}

static void weigh(list *edges, wm_word weight, bool has_more_numbers)
{
    wm_graph_file *file = edges->file;
    const wm_edge_columns *columns = &edges->columns;
    if (edges->pattern.rows == 0)
        edges->has_weights = weight.length || (columns->cells && columns->weight != WM_NO_COLUMN);
    if (edges->has_weights)
        wm_file_weigh(file, weight);
    else if (weight.length)
        wm_lines_refuse(&file->lines, "this edge has a weight, but that of line %zu has none",
                        edges->pattern.first.line);
    else if (columns->cells && has_more_numbers)
        wm_lines_refuse(&file->lines, "a further column has numbers; name it \"weight\" if they "
                                      "are weights, or else remove it");
}

static void count_number(wm_edge_row *row, wm_word cell)
{
    bool is_zero = strspn(cell.text, "0.e+") >= cell.length;
    row->is_zero_there |= row->numbers == row->zero_at && is_zero;
    row->only_bits &=
        is_zero || (*cell.text == '1' && strspn(cell.text + 1, ".0e+") + 1 >= cell.length &&
                    (cell.length == 1 || cell.text[1] == '.'));
    row->numbers++;
}

static void read_row(list *edges)
{
    wm_graph_file *file = edges->file;
    wm_lines *lines = &file->lines;
    wm_edge_columns columns = edges->columns;
    char delimiter = row_delimiter(edges);
    if (!delimiter && !edges->by_name)
        refuse_thousands(lines);
    wm_edge_row row = {.third = UINT64_MAX,
                       .line = lines->number,
                       .zero_at = edges->pattern.rows,
                       .only_bits = true};
    wm_word from = {0}, to = {0}, weight = {0};
    bool has_more_numbers = false;
    if (edges->skipped)
        wm_lines_word(lines, delimiter);
    for (size_t i = 0; i <= columns.from || i <= columns.to || !wm_lines_at_end(lines); i++) {
        if (i > columns.from && i > columns.to && *lines->at == '{') {
            weight = weight_attribute(lines->at);
            break;
        }
        wm_word cell = wm_lines_word(lines, delimiter);
        from = i == columns.from ? cell : from;
        to = i == columns.to ? cell : to;
        weight = i == columns.weight ? cell : weight;
        if (wm_word_is_numeric(cell)) {
            count_number(&row, cell);
            has_more_numbers |=
                i != columns.from && i != columns.to && (i > 0 || !columns.numbers_rows);
        }
        if (i == 2 && cell.length && cell.length < 19 &&
            strspn(cell.text, "0123456789") >= cell.length)
            row.third = wm_lines_value(lines, cell, "a number", 0, UINT64_MAX);
    }
    uint32_t start = vertex_of(edges, from, false, &row.from),
             end = vertex_of(edges, to, true, &row.to);
    if (file->weighted)
        weigh(edges, weight, has_more_numbers);
    wm_add_edge_row(&edges->pattern, row);
    if (!columns.cells && !file->states.konect && !edges->by_name)
        wm_doubt_uneven(lines, &edges->pattern, row);
    wm_file_add_edge(file, start, end);
    if (file->states.undirected && start != end)
        wm_file_add_edge(file, end, start);
}

/* Above named vertices, a line without numbers is an edge if one of its vertices comes again. */
static void take_header_as_edge(list *edges)
{
    wm_graph_file *file = edges->file;
    wm_lines *lines = &file->lines;
    const char *at = lines->at;
    size_t number = lines->number;
    lines->at = file->header;
    lines->number = edges->header_line;
    edges->columns.cells = 0;
    edges->columns.weight = 2;
    read_row(edges);
    edges->suspects = file->vertices;
    lines->at = at;
    lines->number = number;
}

static void raise_doubts(const list *edges)
{
    wm_lines *lines = &edges->file->lines;
    const wm_edge_pattern *pattern = &edges->pattern;
    wm_graph_states states = edges->file->states;
    if (states.edges && pattern->rows != states.edges)
        wm_lines_refuse(lines,
                        "the file lists %" PRIu64 " edges, but its second line gives %" PRIu64,
                        pattern->rows, states.edges);
    if (states.konect)
        return;
    if (!edges->columns.named)
        wm_doubt_matrix(lines, pattern);
    lines->number = pattern->first.line;
    if (edges->suspects && !edges->suspect_recurs)
        wm_lines_refuse(lines, "this may be a header or an edge; name the columns of the edges' "
                               "ends source and target");
    if (edges->by_name && !edges->later_names && pattern->rows > 2)
        wm_lines_refuse(lines, "this line has a name, but all later vertices are numbers");
    if (!edges->columns.cells && !edges->by_name)
        wm_doubt_counts(lines, pattern);
    if (!edges->by_name && !edges->skipped && !edges->columns.named)
        wm_doubt_row_numbers(lines, pattern);
}

/* The second side's ids follow the first's. */
static void join_sides(wm_graph_file *file)
{
    uint64_t last_of_first = 0;
    for (uint32_t v = 0; file->ids && v < file->vertices; v++) {
        if (file->ids[v] < SECOND_SIDE)
            last_of_first = file->ids[v];
        else
            file->ids[v] += last_of_first - SECOND_SIDE;
    }
}

/* Whether the line, which comes before any edge, is a header. One that names the ends may follow a
 * title. */
static bool takes_header(list *edges)
{
    wm_graph_file *file = edges->file;
    wm_edge_columns columns;
    if (edges->columns.named || file->states.konect ||
        !wm_read_edge_header(&file->lines, &columns) || (edges->columns.cells && !columns.named))
        return false;
    size_t bytes = strlen(file->lines.at) + 1;
    file->header =
        memcpy(wm_lines_resize(&file->lines, file->header, bytes, 1), file->lines.at, bytes);
    edges->header_line = file->lines.number;
    edges->columns = columns;
    return true;
}

void wm_read_edge_list(wm_graph_file *file)
{
    wm_lines *lines = &file->lines;
    list edges = {.file = file, .columns = {.to = 1, .weight = WM_NO_COLUMN}};
    do {
        if (is_empty_row(lines))
            continue;
        if (!edges.pattern.rows) {
            if (strncmp(lines->at, "sep=", 4) == 0 || takes_header(&edges))
                continue;
            plan(&edges);
            if (edges.by_name && edges.columns.cells && !edges.columns.named &&
                edges.columns.weight == WM_NO_COLUMN && !edges.skipped)
                take_header_as_edge(&edges);
        }
        read_row(&edges);
    } while (wm_lines_next_filled(lines));
    if (!edges.pattern.rows)
        wm_lines_refuse(lines, "the file lists no edges");
    raise_doubts(&edges);
    if (!edges.by_name)
        wm_file_order_ids(file);
    if (file->states.bipartite)
        join_sides(file);
}
