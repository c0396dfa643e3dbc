/* Matrix Market, in coordinate form. Entry (i, j) is an edge from i to j, whatever its value. */
#include "runners/bfs/formats.h"

/* Whether each entry also stands for its mirror image. */
static bool read_banner(wm_lines *lines)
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
    return !wm_word_among(words[SYMMETRY], "general");
}

void wm_read_matrix_market(wm_graph_file *file)
{
    wm_lines *lines = &file->lines;
    bool mirrored = read_banner(lines);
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
        wm_file_add_edge(file, row, column);
        if (mirrored && row != column)
            wm_file_add_edge(file, column, row);
    }
    if (wm_lines_next_filled(lines))
        wm_lines_refuse(lines, "the file goes on after its %u entries", entries);
}
