#include "runners/common/stats.h"

#include <math.h>
#include <stdlib.h>

static int ascending(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double wm_median(double *samples, size_t count)
{
    qsort(samples, count, sizeof *samples, ascending);
    return (samples[(count - 1) / 2] + samples[count / 2]) / 2;
}

double wm_mad_percent(double *samples, size_t count)
{
    double median = wm_median(samples, count);
    for (size_t i = 0; i < count; i++)
        samples[i] = fabs(samples[i] - median);
    return median == 0 ? 0 : 148.26 * wm_median(samples, count) / median;
}

double wm_spread_percent(const double *samples, size_t count)
{
    double mean = 0, squares = 0;
    for (size_t i = 0; i < count; i++)
        mean += samples[i] / (double)count;
    for (size_t i = 0; i < count; i++)
        squares += (samples[i] - mean) * (samples[i] - mean);
    return count < 2 || mean == 0 ? 0 : 100 * sqrt(squares / (double)(count - 1)) / mean;
}
