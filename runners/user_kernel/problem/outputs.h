/* All results of one run, in one piece of memory, which is also how a file holds them. */
#ifndef WK_OUTPUTS_H
#define WK_OUTPUTS_H

#include "runners/user_kernel/problem/operands.h"

typedef struct {
    uint64_t bytes;                                             /* of the whole piece */
    double seconds;                                             /* that a reference took over it */
    uint64_t counts[WK_MAX_OPERANDS], offsets[WK_MAX_OPERANDS]; /* in the problem's order */
} wk_outputs;

static inline char *wk_result_in(const wk_outputs *outputs, unsigned result)
{
    return (char *)outputs + outputs->offsets[result];
}

/* Describes room for these operands' results, without the room. */
wk_outputs wk_layout_of(const wk_operands *operands);

/* Zeroed host memory that outlives the point. */
void *wk_new_pages(size_t bytes);
void wk_free_pages(void *pages, size_t bytes);

/* What these three return outlives the point, until it is freed. */
wk_outputs *wk_outputs_new(const wk_operands *operands);
/* NULL if there is no such file, or it is not whole. */
wk_outputs *wk_outputs_read(const char *path);
void wk_outputs_free(wk_outputs *outputs);

/* The file's content, until the point ends. */
void *wk_read_file(const char *path, size_t *bytes);
/* Writes the file whole or not at all. errno tells why not. */
bool wk_write_file(const char *path, const void *content, size_t bytes);

#endif
