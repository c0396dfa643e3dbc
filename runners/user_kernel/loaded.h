/* A user's compiled kernel. Each platform's folder here implements this. */
#ifndef WK_LOADED_H
#define WK_LOADED_H

#include <stddef.h>

#include "runners/common/device.h"

/* Loads the point's module. Skips the point if the device cannot launch it in this shape. */
void wk_load(wm_grid_3d shape);
/* Sets the __constant__ variable that has this place in `args`. */
void wk_set_constant(unsigned place, const void *content, size_t bytes);
/* Queues the kernel; `arguments` holds the address of each. */
void wk_launch(void **arguments);
/* Reports the resources that the kernel takes. It has been launched. */
void wk_report_resources(void);
size_t wk_free_bytes(void);

/* Host memory that the device can copy quickly, and that outlives the point. NULL if there is none. */
void *wk_transfer_alloc(size_t bytes);
void wk_transfer_free(void *memory);

#endif
