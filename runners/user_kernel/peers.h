/* Checking with no reference. Each distinct result of a problem is kept, and a point's row names
 * the one that it agrees with. gen/kernel/votes.lua then accepts the majority's. */
#ifndef WK_PEERS_H
#define WK_PEERS_H

#include "runners/user_kernel/problem.h"

/* Reports the kept result that problem->found agrees with, which may be new, and returns it. */
const char *wk_join_peers(const wk_problem *problem);

#endif
