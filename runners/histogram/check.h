/* The host's own histogram of a benchmark point. It shares nothing with the edges or the kernels:
 * since the levels are whole numbers, it rounds each sample down and divides, or bisects. */
#ifndef WM_HISTOGRAM_CHECK_H
#define WM_HISTOGRAM_CHECK_H

#include "runners/histogram/workload.h"

uint32_t *wh_expected_counts(const wh_workload *work);

/* Ends the point as `wrong` unless the counts are equal. */
void wh_check_exact(const wh_workload *work, const uint32_t *expected, const uint32_t *found);
/* For a library that rounds: returns the fewest misplaced samples that explain the difference.
 * Ends the point as `wrong` if no rounding can explain it. */
uint64_t wh_check_rounded(const wh_workload *work, const uint32_t *expected, const uint32_t *found);

#endif
