/* Seeded schedules, which only the cpu platform has. */
#ifndef WM_SCHEDULE_H
#define WM_SCHEDULE_H

#include <stdbool.h>
#include <stdint.h>

/* What a load may return; see docs/weak-memory.md. */
typedef enum { WM_MEMORY_SC, WM_MEMORY_CARD, WM_MEMORY_STRICT } wm_memory_model;

typedef struct {
    uint64_t random; /* the state that every choice comes from; launches advance it */
    unsigned wave_size;
    bool lock_step;
    /* A device word that changes whenever work gets done. A launch hangs when it no longer does. */
    const uint64_t *progress;
    /* If not 0, the next launch freezes its first wave after that many of the wave's steps, until
     * the others have finished or stopped making progress. */
    uint64_t freeze_after;
    /* If not 0, only so many blocks run at a time, and any block may be the first. */
    unsigned resident_blocks;
    bool restless; /* lanes are stalled often, above all on rare paths */
    wm_memory_model memory;
    bool loose_calls; /* weak memory does not order a call after those that have ended */

    /* What happened: */
    uint64_t stale_loads; /* that did not return the newest value */
    bool outran_freeze;   /* the other waves finished while one was frozen */
    bool stuck_on_freeze; /* they could not */
    bool hung;            /* the launch was abandoned */
    char waiting[1024];   /* and its lanes were here */
} wm_schedule;

/* The memory of a trial: that of the point's setting `memory`, or else one that its seed chooses. */
wm_memory_model wm_memory_for(uint64_t seed);
/* For a trial's label, such as ", card memory". */
const char *wm_memory_words(wm_memory_model memory);

/* Runs later launches one lane at a time under `schedule`, or in the ordinary way if it is NULL.
 * False if this platform has no such scheduler. */
bool wm_use_schedule(wm_schedule *schedule);

#endif
