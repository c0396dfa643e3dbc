/* Turns a point's mode into the launch that is repeated. */
#ifndef WM_QUEUE_WORKLOAD_H
#define WM_QUEUE_WORKLOAD_H

#include "runners/queue/instance.h"

/* What happens to the queue, untimed, before each launch. */
typedef enum { WM_KEEP, WM_EMPTY_FIRST, WM_FILL_FIRST } wm_reset;

typedef struct {
    wm_kernel kernel;
    wm_queue_args args;
    uint64_t prefill; /* values */
    wm_reset reset;
} wm_workload;

/* Skips the point if the workload can deadlock. */
wm_workload wm_workload_of_point(const wm_queue *queue);
/* Skips the point if the workload's kernel cannot be resident and needs to be. */
void wm_require_residency(const wm_queue *queue, const wm_workload *work);

#endif
