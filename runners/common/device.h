/* The host's view of a device. runners/gpu/ implements it with HIP calls, runners/cpu/ with fibers.
 *
 * Work is queued in order on one stream. A call that fails ends the point as `crashed`, naming the
 * cause. Memory and events are released when the point ends. */
#ifndef WM_HOST_DEVICE_H
#define WM_HOST_DEVICE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "templates/abi/kernel.h"
#include "templates/abi/launch.h"

typedef struct wm_event wm_event;

unsigned wm_device_count(void);
wm_device_info wm_device_describe(unsigned index);
void wm_device_open(unsigned index);
/* The open device. */
const wm_device_info *wm_device(void);

/* Twice WM_APART_BYTES, so that the addresses of a pair of such words differ in one bit. */
enum { WM_DEVICE_ALIGNMENT = 8192 };

/* Zeroed device memory; aligned to WM_DEVICE_ALIGNMENT if it is at least half that large. */
void *wm_device_alloc(size_t bytes);
void wm_device_fill(void *to, int byte, size_t bytes);
void wm_device_copy(void *to, const void *from, size_t bytes);
/* These two wait for all queued work. */
void wm_upload(void *to, const void *from, size_t bytes);
void wm_download(void *to, const void *from, size_t bytes);

/* Queues `kernel`; its argument is copied from `args` before the call returns. */
void wm_launch(wm_kernel kernel, wm_grid grid, const void *args);
void wm_launch_3d(wm_kernel kernel, wm_grid_3d grid, const void *args);
void wm_device_wait(void);
/* How many blocks of this shape can run at once. */
unsigned wm_resident_blocks(wm_kernel kernel, wm_grid grid);

wm_event *wm_event_new(void);
/* Stamps the event when the device reaches this place in the queue. */
void wm_event_record(wm_event *event);
/* Waits for `end`. */
double wm_event_ms(const wm_event *start, const wm_event *end);

/* Only a GPU has these four. The memory that was free when this was first asked: */
__attribute__((weak)) size_t wm_device_memory_bytes(void);
/* Memory that outlives the point; NULL if there is none. */
__attribute__((weak)) void *wm_device_try_keep(size_t bytes);
__attribute__((weak)) void wm_device_free_kept(void *memory);
/* Gives back the released memory that is being held for later points. */
__attribute__((weak)) void wm_device_free_spares(void);

/* For main.c, at the ends of a point. Only a GPU has them. */
__attribute__((weak)) void wm_forget_launches(void);
__attribute__((weak)) void wm_report_timed_kernel(void);
/* Whether the device may have waited for the host in most samples since the last call, or there were none, as
 * when the host's clock does the timing. */
__attribute__((weak)) bool wm_take_host_bound(void);

#endif
