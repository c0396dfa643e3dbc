/* The runner's own kernels (templates/user_kernel/harness/), which only a GPU has. */
#ifndef WK_TOOLS_H
#define WK_TOOLS_H

#include <stdbool.h>
#include <stddef.h>

#include "templates/abi/recipe.h"
#include "templates/abi/scan.h"

bool wk_has_tools(void);

/* The gate keeps the host's time out of a sample: the device waits until the host has queued all of it. */
void wk_gate_close(void);
void wk_gate_open(void);
/* Whether the device has stopped waiting for the host since the last call, as it does if the host
 * waits for it. All queued work must be done. */
bool wk_gate_gave_way(void);

/* Queues a read of these zeros, which pushes all else out of the cache. */
void wk_sweep_cache(char *zeros, size_t bytes);

/* Queues it. */
void wk_make_on_device(wk_make_args args);
/* Waits for the outcome; `args.outcome` need not be set. */
wk_scan_outcome wk_scan_on_device(wk_scan_args args);

#endif
