/* The `fifo` mode: rounds of tagged values, each accounted for. */
#ifndef WM_QUEUE_FIFO_H
#define WM_QUEUE_FIFO_H

#include "runners/queue/workload.h"

/* Reports the usual counters and the four kinds of fault. Any fault makes the point `wrong`. */
void wm_measure_fifo(wm_queue *queue, const wm_workload *work);

#endif
