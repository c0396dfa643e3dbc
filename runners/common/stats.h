/* Summaries of repeated measurements, and seeded random numbers. */
#ifndef WM_STATS_H
#define WM_STATS_H

#include <stddef.h>
#include <stdint.h>

/* Sorts the samples. */
double wm_median(double *samples, size_t count);
/* The sample standard deviation, in percent of the mean; 0 for fewer than two samples. */
double wm_spread_percent(const double *samples, size_t count);
/* The same from the median absolute deviation, which outliers do not move. Overwrites the samples. */
double wm_mad_percent(double *samples, size_t count);

/* The next number of the SplitMix64 sequence. */
static inline uint64_t wm_random(uint64_t *state)
{
    uint64_t bits = *state += 0x9E3779B97F4A7C15u;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
    return bits ^ bits >> 31;
}

/* The same, scaled to lie below `limit`, which is at most 2^32. */
static inline uint64_t wm_random_below(uint64_t *state, uint64_t limit)
{
    return (wm_random(state) >> 32) * limit >> 32;
}

#endif
