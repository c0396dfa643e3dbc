/* The run that times each call. */
#ifndef WM_QUEUE_LATENCY_H
#define WM_QUEUE_LATENCY_H

#include "runners/queue/workload.h"

/* Repeats the workload on an empty queue for run_ms, proves conservation, and reports the
 * percentiles and the maximum of the enqueues' and the dequeues' times. */
void wm_measure_latency(wm_queue *queue, const wm_workload *work);

#endif
