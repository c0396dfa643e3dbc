/* Named ranges for profilers, through NVTX on NVIDIA cards and ROCTX elsewhere. They are made only
 * if RANGES is 1 in the environment; the point ends as `crashed` if the library is then missing. */
#ifndef WM_RANGES_H
#define WM_RANGES_H

#include "runners/common/point.h"

void wm_range_begin(const char *format, ...) WM_PRINTF(1);
/* Waits for the device, so that the range covers the work that was queued in it. */
void wm_range_end(void);

#endif
