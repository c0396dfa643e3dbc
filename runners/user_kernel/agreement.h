/* Whether a point's results agree with the expected ones: by the block's `compare`, or by tolerance. */
#ifndef WK_AGREEMENT_H
#define WK_AGREEMENT_H

#include "runners/user_kernel/operation.h"
#include "runners/user_kernel/tolerance.h"

/* The size of the terms is looked into only as far as these results need it. Where the oracle cannot
 * show that, the operation itself is run to. */
bool wk_agrees(wk_operation *operation, wk_expectations *all, wk_set set, wk_found *found,
               wk_difference *difference);

#endif
