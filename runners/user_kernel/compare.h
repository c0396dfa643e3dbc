/* Holds a kernel's outputs against others, within each argument's tolerance. */
#ifndef WK_COMPARE_H
#define WK_COMPARE_H

#include "runners/user_kernel/arguments.h"

typedef struct {
    char text[400];
} wk_difference;

/* Both hold the checked buffers, each at its offset. Describes the first difference, if any. */
bool wk_outputs_agree(const wk_arguments *arguments, const char *found, const char *expected,
                      wk_difference *difference);

/* The first item that holds poison, or with `is_poison` false the first that does not; else the
 * argument's count. */
size_t wk_find_poison(const wk_argument *argument, const char *items, bool is_poison);

/* The first byte at which the two differ; else `bytes`. */
size_t wk_first_change(const char *a, const char *b, size_t bytes);

#endif
