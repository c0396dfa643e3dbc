/* Whether results are close enough to the expected ones. docs/checks.md gives the rule. */
#ifndef WK_TOLERANCE_H
#define WK_TOLERANCE_H

#include "runners/user_kernel/expectation.h"
#include "runners/user_kernel/found.h"

typedef struct {
    bool is_final; /* larger terms would not excuse it */
    char text[600];
} wk_difference;

typedef struct {
    const wk_operands *operands;
    const wk_expectations *all;
    wk_set set;
    bool is_oracles;  /* an item that is not finite in an unusual set then demands nothing */
    bool knows_terms; /* no more rounds will come */
} wk_standard;

/* Describes the worst item of the first result that differs, if one does. */
bool wk_is_close(wk_standard standard, wk_found *found, wk_difference *difference);

#endif
