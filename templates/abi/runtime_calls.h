/* What CUDA and HIP C++ on the cpu platform calls beside lane_calls.h. */
#ifndef WM_RUNTIME_CALLS_H
#define WM_RUNTIME_CALLS_H

#include "templates/abi/launch.h"

/* From host code. A launch has ended when the call returns; it is cooperative unless its blocks are
 * independent. */
const wm_device_info *wm_cpu_device(void);
void wm_cpu_run(void (*entry)(const void *args), const wm_grid_3d *shape, const void *args);
/* NULL if there is no room. */
void *wm_cpu_allocate(size_t bytes);
void wm_cpu_free(void *memory);

/* From a kernel. The first thread of each block waits here for those of all other blocks. */
void wm_cpu_grid_barrier(void);
/* Zeroed memory of the block that stands for hardware, and so is not shared memory. */
void *wm_cpu_hardware(const void *identity, size_t bytes);

#endif
