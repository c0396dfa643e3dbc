/* Times an operation that has passed its checks. */
#ifndef WK_TIMED_H
#define WK_TIMED_H

#include "runners/user_kernel/expectation.h"
#include "runners/user_kernel/operation.h"

/* The time of a launch in ms. It reports how that was taken, and checks the last launch. What was
 * allocated since `mark` may be released. */
double wk_time(wk_operation *operation, wk_expectations *expected, size_t mark);

/* The device's rate of copying in GB/s, reads and writes together; 0 if it has no room to tell. */
double wk_copy_rate(void);

#endif
