/* The inputs and the expected outputs. Points share them, so they outlive the point. */
#ifndef WK_PROBLEM_H
#define WK_PROBLEM_H

#include "runners/user_kernel/arguments.h"

typedef struct {
    wk_arguments arguments;
    char *content[WK_MAX_ARGUMENTS]; /* of each argument before the launch; NULL for an output */
    char *
        expected; /* the checked buffers, each at its offset; NULL if nothing says what to expect */
    char *found;  /* room for the same */
    char *scratch; /* room for any input */
} wk_problem;

const wk_problem *wk_problem_of_point(const wk_arguments *arguments);

/* Calls the user's reference with the address of each argument's content. It is generated, and
 * linked in only if there is a reference. */
__attribute__((weak)) void wk_call_reference(void **arguments);

#endif
