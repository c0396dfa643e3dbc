/* How the host sets up a worklist and learns what became of it. */
#ifndef WM_ABI_WORKLIST_H
#define WM_ABI_WORKLIST_H

#include "templates/abi/standard.h"

typedef struct {
    uint64_t capacity;    /* items that may wait in global memory; see wl_bytes() */
    unsigned item_bytes;  /* at most 64 */
    unsigned blocks;      /* in the largest grid that will use it */
    unsigned units;       /* the card's compute units */
    unsigned never_turns; /* not 0: where it would turn to depth-first, it is out of room */
} wm_worklist_shape;

typedef enum {
    WM_WORKLIST_OK,
    WM_WORKLIST_OUT_OF_ROOM, /* some items were not run */
    WM_WORKLIST_BAD_LAUNCH,  /* the grid, block or items do not fit, or a push came too early */
    WM_WORKLIST_STOPPED,     /* a task ended the run */
} wm_worklist_status;

/* It stays current between kernels. The first status that is not OK lasts until the worklist is
 * reset, and so do the last two fields. */
typedef struct {
    uint64_t tasks;   /* that were handed over and have not been run */
    uint64_t parcels; /* that passed between blocks in the last run, modulo 2^32 */
    uint32_t status;  /* wm_worklist_status */
    uint32_t phases;  /* buckets of priorities in the last run */
    uint64_t peak;    /* the most room that was in use, in items */
    uint32_t turned;  /* not 0 if room ran low, and the order turned to depth-first */
} wm_worklist_state;

#endif
