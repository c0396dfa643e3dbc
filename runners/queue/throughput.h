/* The timed run. */
#ifndef WM_QUEUE_THROUGHPUT_H
#define WM_QUEUE_THROUGHPUT_H

#include "runners/queue/workload.h"

/* Warms up, repeats the workload for run_ms, proves conservation, and reports the rates. */
void wm_measure_throughput(wm_queue *queue, const wm_workload *work);

#endif
