/* Checking with no reference. Each distinct result of a problem is kept, and a point's row names
 * the one that it agrees with. gen/kernel/judge.lua then sees whether all points agree. */
#ifndef WK_PEERS_H
#define WK_PEERS_H

#include "runners/user_kernel/expectation.h"
#include "runners/user_kernel/operation.h"

/* Reports the kept result that the operation agrees with on every set, which may be new, and returns
 * it. `found` holds its results on the noise. */
wk_expectations *wk_join_peers(wk_operation *operation, wk_found *found);
/* The problem's kept result, if it has exactly one; its key is its name. */
wk_expectations *wk_only_peer(const wk_operands *operands);

#endif
