/* A user's compiled kernel. Each platform's folder here implements this. */
#ifndef WK_LOADED_H
#define WK_LOADED_H

#include <stddef.h>

#include "runners/common/device.h"

typedef struct wk_loaded wk_loaded;

/* It lasts until the point ends. Skips the point if the device cannot launch it in this shape. A
 * shape that is not `independent` is a cooperative launch. */
wk_loaded *wk_load(const char *path, wm_grid_3d shape);
/* Sets the __constant__ variable that has this place in `args`, from 0. */
void wk_set_constant(wk_loaded *loaded, unsigned place, const void *content, size_t bytes);
/* Queues the kernel; `arguments` holds the address of each. */
void wk_launch(wk_loaded *loaded, void **arguments);
/* Reports the resources that the kernel takes. It has been launched. */
void wk_report_resources(wk_loaded *loaded);
/* Only nvidia has these two. The first skips the point if no such cluster fits the device. The second
 * has all later work on any stream wait for all earlier work, on the device, if the driver can. */
__attribute__((weak)) void wk_set_cluster(wk_loaded *loaded, const unsigned blocks[3]);
__attribute__((weak)) bool wk_order_streams(void);
size_t wk_free_bytes(void);
/* Whether a kernel that has gone wrong may have damaged this process's own memory. */
bool wk_shares_host_memory(void);

/* Host memory that the device can copy quickly, and that outlives the point. NULL if there is none. */
void *wk_transfer_alloc(size_t bytes);
void wk_transfer_free(void *memory);

#endif
