/* Times a call as its caller does, by the host's clock. */
#ifndef WM_WAITING_H
#define WM_WAITING_H

#include <stddef.h>

/* Does the work once, on the buffers of that turn, and waits for the device to finish it. */
typedef void wm_waited_call(void *context, size_t turn);

/* Reports the columns of wm_measure_bandwidth(). Turns count from 2. */
void wm_measure_waiting(wm_waited_call *call, void *context, double bytes);

/* The time of a call that only queues its work, when many follow each other and the caller waits once. */
double wm_queued_us(wm_waited_call *call, void *context);

#endif
