/* A user's host function, which launches the kernels itself. */
#ifndef WK_LAUNCHER_H
#define WK_LAUNCHER_H

#include <stdbool.h>
#include <stddef.h>

#include "templates/user_kernel/module.h"

typedef struct {
    wk_module module;
    bool makes_streams;
} wk_launcher;

/* Loads a copy of the library that nothing has called yet, since a launcher may remember addresses
 * and sizes from its first call. It lasts until the point ends. */
wk_launcher *wk_launcher_load(const char *path);
/* These end the point if the function fails. */
void wk_launcher_call(const wk_launcher *launcher, void **arguments);
void wk_launcher_set_constant(const wk_launcher *launcher, unsigned place, const void *content,
                              size_t bytes);

#endif
