/* Reads the pattern of a Matrix Market file; the entries' values are ignored. */
#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "graph.h"

#define MOST ((uint64_t)INT32_MAX) /* vertices, and entries */

typedef struct {
    const char *path;
    FILE *file;
    char *line, *next;
    size_t room, number;
} reader;

__attribute__((format(printf, 2, 3))) static _Noreturn void refuse(const reader *r,
                                                                   const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, r->number ? "%s:%zu: " : "%s: ", r->path, r->number);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    _Exit(2);
}

/* Moves to the next line that is not blank, nor a comment unless those are wanted. */
static bool next_line(reader *r, bool comments)
{
    while (getline(&r->line, &r->room, r->file) >= 0) {
        r->number++;
        r->next = r->line + (strncmp(r->line, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
        r->next += strspn(r->next, " \t\r\n");
        if (*r->next && (comments || *r->next != '%'))
            return true;
    }
    if (ferror(r->file))
        refuse(r, "%s", strerror(errno));
    return false;
}

static uint32_t read_number(reader *r, const char *what, uint64_t least, uint64_t most)
{
    char *start = r->next + strspn(r->next, " \t");
    uint64_t value = strtoull(start, &r->next, 10);
    if (!isdigit((unsigned char)*start) || (*r->next && !isspace((unsigned char)*r->next)) ||
        value < least || value > most)
        refuse(r, "%s must be a whole number from %llu to %llu, not \"%.*s\"", what,
               (unsigned long long)least, (unsigned long long)most, (int)strcspn(start, " \t\r\n"),
               start);
    return (uint32_t)value;
}

/* Whether each entry also stands for its mirror image. */
static bool read_banner(reader *r)
{
    char mark[32], object[32], form[32], field[32], symmetry[32];
    if (!next_line(r, true) ||
        sscanf(r->next, "%31s %31s %31s %31s %31s", mark, object, form, field, symmetry) != 5 ||
        strcasecmp(mark, "%%MatrixMarket") != 0)
        refuse(r, "expected plain text that starts like "
                  "\"%%%%MatrixMarket matrix coordinate pattern general\"");
    if (strcasecmp(object, "matrix") != 0 || strcasecmp(form, "coordinate") != 0)
        refuse(r, "a graph is a \"matrix coordinate\", not a \"%s %s\"", object, form);
    if (strcasecmp(symmetry, "general") == 0)
        return false;
    if (strcasecmp(symmetry, "symmetric") != 0 && strcasecmp(symmetry, "skew-symmetric") != 0 &&
        strcasecmp(symmetry, "hermitian") != 0)
        refuse(r, "unknown symmetry \"%s\"", symmetry);
    return true;
}

graph graph_read(const char *path)
{
    reader r = {.path = path, .file = fopen(path, "r")};
    if (!r.file)
        refuse(&r, "%s", strerror(errno));
    bool mirrored = read_banner(&r);
    if (!next_line(&r, false))
        refuse(&r, "the line of sizes is missing");
    uint32_t vertices = read_number(&r, "the number of rows", 1, MOST);
    if (read_number(&r, "the number of columns", 1, MOST) != vertices)
        refuse(&r, "a graph's matrix must be square");
    uint32_t entries = read_number(&r, "the number of entries", 0, MOST), count = 0;

    edge *edges = allocate((size_t)entries * (mirrored ? 2 : 1), sizeof *edges);
    for (uint32_t i = 0; i < entries; i++) {
        if (!next_line(&r, false))
            refuse(&r, "the file ends after %u of its %u entries", i, entries);
        uint32_t from = read_number(&r, "the row", 1, vertices) - 1;
        uint32_t to = read_number(&r, "the column", 1, vertices) - 1;
        edges[count++] = (edge){from, to};
        if (mirrored && from != to)
            edges[count++] = (edge){to, from};
    }
    if (next_line(&r, false))
        refuse(&r, "the file goes on after its %u entries", entries);
    graph g = graph_of_edges(vertices, edges, count);
    free(edges);
    free(r.line);
    fclose(r.file);
    return g;
}
