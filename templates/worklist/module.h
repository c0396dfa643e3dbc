/* What the worklist runner and a generated worklist source share. */
#ifndef WM_WORKLIST_MODULE_H
#define WM_WORKLIST_MODULE_H

#include <stdint.h>

#include "templates/abi/search.h"

/* Made-up work. Item i has the tasks from first_task[i] up to first_task[i + 1]. Task t pushes the
 * items from first_item[t] up to first_item[t + 1]. The items below first_item[0] are the seeds. */
typedef struct {
    wm_search_memory memory;
    const uint32_t *first_task, *first_item;
    const uint8_t *stale; /* by item, or NULL: the worklist may drop it */
    uint32_t *runs;       /* by task */
    uint32_t *notes;      /* by item: written just before its push, with a plain store */
    uint64_t *totals;
    uint32_t tasks;
    uint32_t first_seed, end_seed; /* the seeds to hand over */
    uint32_t counts_progress;      /* for the seeded scheduler, which must tell a hang */
    uint32_t priority_mask, delta;
    uint32_t stopper; /* the task that stops the run, and begins a chain of tasks that has no end */
    uint32_t leap;    /* about so many parcels seem to pass while task 0 runs, as in a long run */
    uint32_t audits;  /* the worklist is empty, so count the pages that it has not freed */
} wm_worklist_args;

enum {
    WM_PROGRESS,
    WM_GARBLED_ITEMS,
    WM_STALE_NOTES,
    WM_DROPS,
    WM_OVERRUNS, /* of a run that was stopped */
    WM_LEAKED_PAGES,
    WM_LEAPT_PARCELS,
    WM_TOTALS
};

#endif
