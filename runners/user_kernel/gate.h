/* Keeps the host's time out of a sample: the device waits until the host has queued all of it. */
#ifndef WK_GATE_H
#define WK_GATE_H

#include <stdbool.h>
#include <stddef.h>

/* Whether the platform has the kernels for these. */
bool wk_has_tools(void);

void wk_gate_close(void);
void wk_gate_open(void);
/* Whether the device has stopped waiting for the host since the last call, as it does if the host
 * waits for it. All queued work must be done. */
bool wk_gate_gave_way(void);

/* Queues a read of these zeros, which pushes all else out of the cache. */
void wk_sweep_cache(char *zeros, size_t bytes);

#endif
