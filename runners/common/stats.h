/* Summaries of repeated measurements, and seeded random numbers. */
#ifndef WM_STATS_H
#define WM_STATS_H

#include <stddef.h>
#include <stdint.h>

#include "templates/abi/noise.h"

/* Sorts the samples. */
double wm_median(double *samples, size_t count);
/* The sample standard deviation, in percent of the mean; 0 for fewer than two samples. */
double wm_spread_percent(const double *samples, size_t count);
/* The same from the median absolute deviation, which outliers do not move. Overwrites the samples. */
double wm_mad_percent(double *samples, size_t count);

/* The same, scaled to lie below `limit`, which is at most 2^32. */
static inline uint64_t wm_random_below(uint64_t *state, uint64_t limit)
{
    return (wm_random(state) >> 32) * limit >> 32;
}

#endif
