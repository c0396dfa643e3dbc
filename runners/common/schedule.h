/* Seeded schedules, which only the cpu platform has. */
#ifndef WM_SCHEDULE_H
#define WM_SCHEDULE_H

#include <stdbool.h>
#include <stdint.h>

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

    /* What happened: */
    bool outran_freeze;   /* the other waves finished while one was frozen */
    bool stuck_on_freeze; /* they could not */
    bool hung;            /* the launch was abandoned */
    char waiting[1024];   /* and its lanes were here */
} wm_schedule;

/* Runs later launches one lane at a time under `schedule`, or in the ordinary way if it is NULL.
 * False if this platform has no such scheduler. */
bool wm_use_schedule(wm_schedule *schedule);

#endif
