/* The bins and samples of a benchmark point. Its edges are whole numbers, none negative. */
#ifndef WM_HISTOGRAM_WORKLOAD_H
#define WM_HISTOGRAM_WORKLOAD_H

#include "runners/streaming/types.h"

typedef struct {
    wm_type type;
    uint32_t bins;
    int64_t lower, upper;
    int64_t width;   /* of every bin, or 0 if they differ */
    int64_t *levels; /* for `range` */
    size_t channels, active_channels, pixels;
    void *samples;
    uint64_t edition; /* equal for equal samples, and never 0 */
} wh_workload;

wh_workload wh_workload_of_point(void);
/* The same samples, with every edge higher by `by`. */
wh_workload wh_shifted(const wh_workload *work, int64_t by);

#endif
