/* Made-up work for the worklist, and the check that each task ran exactly once. */
#ifndef WM_WORK_H
#define WM_WORK_H

#include <stdbool.h>

#include "templates/worklist/module.h"

typedef enum { WM_NARROW, WM_WIDE, WM_HUBS, WM_FLOODS, WM_MIXED, WM_SHAPES } wm_work_shape;

extern const char *const wm_shape_names[WM_SHAPES];

typedef struct {
    wm_worklist_args args;
    uint32_t items, seeds;
    uint32_t *first_task, *first_item; /* the host's copies */
    uint8_t *stale;                    /* likewise */
    uint32_t *runs;                    /* room on the host */
    uint64_t leapt_parcels;            /* in the run that was last checked */
    const char *label;                 /* starts each complaint */
} wm_work;

wm_work wm_work_new(wm_work_shape shape, uint32_t tasks, uint64_t seed);
/* Lets the worklist drop some of the items whose tasks push nothing. */
void wm_work_spoil(wm_work *work);
/* Queues the clearing of its results. */
void wm_work_reset(void *work);
/* Ends the point if a task got a wrong item or ran twice, or, if `whole`, did not run.
 * Returns how many items have been dropped so far. */
uint64_t wm_work_check(wm_work *work, bool whole);

#endif
