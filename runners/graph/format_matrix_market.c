/* Matrix Market, in coordinate form. Entry (i, j) is an edge from i to j, and its value the weight. */
#include "runners/graph/formats.h"

typedef struct {
    bool mirrored; /* each entry also stands for its mirror image */
    bool has_values;
} banner;

static banner read_banner(wm_lines *lines, bool weighted)
{
    enum { MARK, OBJECT, FORM, FIELD, SYMMETRY, WORDS };
    wm_word words[WORDS];
    for (unsigned i = 0; i < WORDS; i++)
        words[i] = wm_lines_word(lines, 0);
    if (!wm_word_among(words[MARK], "%%MatrixMarket %MatrixMarket") || !words[SYMMETRY].length)
        wm_lines_refuse(lines, "expected plain text that starts like "
                               "\"%%%%MatrixMarket matrix coordinate pattern general\"");
    if (!wm_word_among(words[OBJECT], "matrix") || !wm_word_among(words[FORM], "coordinate"))
        wm_lines_refuse(lines, "a graph is a \"matrix coordinate\", not a \"%.*s %.*s\"",
                        WM_WORD_SHOWN(words[OBJECT]), WM_WORD_SHOWN(words[FORM]));
    if (!wm_word_among(words[SYMMETRY], "general symmetric skew-symmetric hermitian"))
        wm_lines_refuse(lines, "unknown symmetry \"%.*s\"", WM_WORD_SHOWN(words[SYMMETRY]));
    if (weighted && wm_word_among(words[FIELD], "complex"))
        wm_lines_refuse(lines, "complex values are not weights");
    if (weighted && wm_word_among(words[SYMMETRY], "skew-symmetric"))
        wm_lines_refuse(lines, "a skew-symmetric matrix has negative weights; shortest paths need "
                               "0 or more");
    return (banner){!wm_word_among(words[SYMMETRY], "general"),
                    !wm_word_among(words[FIELD], "pattern")};
}

void wm_read_matrix_market(wm_graph_file *file)
{
    wm_lines *lines = &file->lines;
    banner kind = read_banner(lines, file->weighted);
    if (!wm_lines_next_filled(lines))
        wm_lines_refuse(lines, "the line of sizes is missing");
    file->vertices = (uint32_t)wm_lines_number(lines, "the number of rows", 1, WM_FILE_VERTICES);
    if (wm_lines_number(lines, "the number of columns", 1, WM_FILE_VERTICES) != file->vertices)
        wm_lines_refuse(lines, "a graph's matrix must be square");
    uint32_t entries = (uint32_t)wm_lines_number(lines, "the number of entries", 0, WM_GRAPH_LIMIT);

    for (uint32_t i = 0; i < entries; i++) {
        if (!wm_lines_next_filled(lines))
            wm_lines_refuse(lines, "the file ends after %u of its %u entries", i, entries);
        uint32_t row = wm_file_vertex(file, "the row"), column = wm_file_vertex(file, "the column");
        if (kind.has_values)
            wm_file_weigh(file, wm_lines_word(lines, 0));
        wm_file_add_edge(file, row, column);
        if (kind.mirrored && row != column)
            wm_file_add_edge(file, column, row);
    }
    if (wm_lines_next_filled(lines))
        wm_lines_refuse(lines, "the file goes on after its %u entries", entries);
}
