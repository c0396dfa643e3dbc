/* Turns bounds into edges: for each bin, the least sample that lies in it or above it. This is the
 * only arithmetic that decides where a sample belongs, and it is exact. */
#ifndef WM_EDGES_H
#define WM_EDGES_H

#include "templates/histogram/module.h"
#include "runners/histogram/number.h"

/* Needs lower < upper. */
wh_edges wh_even_edges(wm_type type, uint32_t bins, wh_number lower, wh_number upper);

/* Gives level `index`; the levels do not descend, and the last exceeds the first. */
typedef void wh_level_source(const void *context, uint32_t index, wh_number *level);
wh_edges wh_range_edges(wm_type type, uint32_t bins, wh_level_source *source, const void *context);

#endif
