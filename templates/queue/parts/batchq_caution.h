/* Whether a block's try calls are wary: after a refusal, they read the gates before taking tickets.
 *
 * This is only a hint. It starts as junk, and all queues share it. Even reading it is an atomic update,
 * so that a race checker has nothing to report in a user's program. */
#ifndef WQ_BATCHQ_CAUTION_H
#define WQ_BATCHQ_CAUTION_H

#include "templates/platform/shared_words.h"
#include "templates/queue/parts/batchq_gates.h"

#ifndef WQ_CAUTION
#define WQ_CAUTION 128
#endif

/* The complement of the last wq_finding that refused one of the block's lanes of this number, less how
 * often they have found room since. A word for each lets a wave update them all in one access. */
WM_DEVICE uint32_t *wq_hint(wq_side side)
{
    WM_SHARED(uint32_t, hints, 2 * WM_MIN_WAVE);
    return &hints[side * WM_MIN_WAVE + wm_lane() % WM_MIN_WAVE];
}

WM_DEVICE uint32_t wq_read_hint(wq_side side)
{
    return WQ_CAUTION > 0 ? wm_local_or(wq_hint(side), 0) : 0;
}

WM_DEVICE bool wq_is_wary(uint32_t hint)
{
    return ~hint < (uint32_t)WQ_CAUTION + WQ_FOUND_SPENT;
}

WM_DEVICE bool wq_expects_stop(uint32_t hint)
{
    return ~hint == WQ_FOUND_STOP;
}

WM_DEVICE void wq_note_refusal(wq_side side, wq_finding finding)
{
    if (WQ_CAUTION > 0)
        wm_local_exchange(wq_hint(side), ~(uint32_t)finding);
}

WM_DEVICE void wq_note_room(wq_side side)
{
    wm_local_add(wq_hint(side), ~0u);
}

#endif
