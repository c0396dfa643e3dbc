/* The launch that is checked. */
#ifndef WK_CHECK_H
#define WK_CHECK_H

#include "runners/user_kernel/problem.h"

/* Launches the kernel on these device buffers, one for each argument that is a buffer. */
void wk_launch_on(const wk_problem *problem, char *const *buffers);

/* Launches it once between guard zones, and ends the point if anything is amiss. Returns the
 * outputs that later launches must give. */
const char *wk_check_first_launch(const wk_problem *problem);
void wk_check_later_launch(const wk_problem *problem, char *const *buffers, const char *expected);

#endif
