/* Reading files, and keeping outputs for other points to be checked against. */
#ifndef WK_FILES_H
#define WK_FILES_H

#include <stdbool.h>
#include <stddef.h>

/* The file's content, until the point ends; NULL if it cannot be read. */
const char *wk_map(const char *path, size_t *bytes);

/* The kept outputs of that name, until the point ends; NULL unless there are `bytes` of them. */
const char *wk_kept_outputs(const char *folder, const char *name, size_t bytes);
/* Writes them whole or not at all. */
bool wk_keep_outputs(const char *folder, const char *name, const char *outputs, size_t bytes);

#endif
