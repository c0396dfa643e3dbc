/* Making inputs and checking outputs quickly: on every core, in memory that is already mapped. */
#ifndef WM_HOST_WORK_H
#define WM_HOST_WORK_H

#include <stddef.h>
#include <stdint.h>

#include "runners/common/stats.h"

/* Those that this process may use. */
size_t wm_host_cores(void);

/* Works on [first, end). Returns `end`, or the index at which it found a fault. */
typedef size_t wm_slice_work(const void *context, size_t first, size_t end);

/* Splits [0, count) among threads, giving each at least `grain`. Returns the lowest fault, or
 * `count` if there is none. The work may not end the point. */
size_t wm_in_slices(wm_slice_work *work, const void *context, size_t count, size_t grain);

typedef enum { WM_STAGED_INPUT, WM_STAGED_OUTPUT, WM_STAGED_COUNT } wm_staged;

/* Uninitialized host memory, which the next call for the same role takes over. It outlives the
 * point, because mapping it afresh would take longer than the measurement. */
void *wm_staging(wm_staged role, size_t bytes);

#endif
