/* The launches that are checked. */
#ifndef WK_CHECK_H
#define WK_CHECK_H

#include "runners/user_kernel/expectation.h"
#include "runners/user_kernel/operation.h"

typedef struct {
    wk_expectations *expected; /* of later launches */
    /* Its trials took longer than the setting far_ms, so it was tried on the noise alone. */
    bool is_far_behind;
} wk_checked;

/* Tries the operation on every set of inputs, and ends the point if anything is amiss. */
wk_checked wk_check(wk_operation *operation);
/* Both are for a launch on the noise, in these device buffers. The second ends the point if it is wrong. */
bool wk_launch_agrees(wk_operation *operation, char *const *buffers, wk_expectations *expected);
void wk_check_later_launch(wk_operation *operation, char *const *buffers,
                           wk_expectations *expected);

#endif
