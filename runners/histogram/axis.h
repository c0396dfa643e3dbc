/* Bounds and levels as the library takes them (templates/histogram/library/). The first two return
 * NULL if neither doubles nor the library's own type of level hold them exactly. */
#ifndef WM_HISTOGRAM_AXIS_H
#define WM_HISTOGRAM_AXIS_H

#include "runners/histogram/edges.h"
#include "templates/abi/histogram_request.h"

const wh_axis *wh_even_axis(wm_type type, uint32_t bins, wh_number lower, wh_number upper);
/* Puts the levels on the device. */
const wh_axis *wh_range_axis(wm_type type, uint32_t bins, wh_level_source *source,
                             const void *context);
/* Levels that give any edges' counts. Integers of 64 bits or more have no level above every sample, so
 * their axis leaves out the bins that no sample reaches. */
const wh_axis *wh_axis_of_edges(wm_type type, const wh_edges *edges);

#endif
