/* Turns a point's mode into the launch that is repeated. */
#ifndef WM_QUEUE_WORKLOAD_H
#define WM_QUEUE_WORKLOAD_H

#include "runners/queue/instance.h"

typedef struct {
    wm_kernel kernel;
    wm_queue_args args;
    uint64_t prefill; /* values */
} wm_workload;

/* Skips the point if the workload must deadlock. */
wm_workload wm_workload_of_point(const wm_queue *queue);

#endif
