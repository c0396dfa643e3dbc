/* How a group's values are laid out on its tickets. */
#ifndef WQ_BATCHQ_SHARES_H
#define WQ_BATCHQ_SHARES_H

#include "templates/queue/fifo/extents.h"
#include "templates/queue/parts/batchq_gates.h"

/* The ring may have more slots than the queue holds values; see batchq_wide.h. */
#if defined(WQ_WIDE_SLOTS) && WQ_WIDE && !WQ_RUN_TIME
#define WQ_SLOTS WQ_WIDE_SLOTS
#else
#define WQ_SLOTS WQ_CAPACITY
#endif

/* One lane's part: its value i goes with the group's ticket number offset + i * stride. */
typedef struct {
    unsigned count, offset, stride;
} wq_share;

WM_DEVICE unsigned wq_place(wq_share share, unsigned i)
{
    return share.offset + i * share.stride;
}

WM_DEVICE unsigned wq_slot_of(uint64_t first, unsigned place)
{
    return ((unsigned)(first / WQ_STEP) + place) % WQ_SLOTS;
}

/* How many of the lane's values go with the group's first `live` tickets. */
WM_DEVICE unsigned wq_count_live(wq_share share, unsigned most, unsigned live)
{
    unsigned count = 0;
    WM_UNROLL
    for (unsigned i = 0; i < most; i++)
        count += i < share.count && wq_place(share, i) < live;
    return count;
}

/* Lays a wave's values out, and counts them. Lanes that all have a whole batch take turns, so that
 * their accesses coalesce; otherwise each lane's values lie together. */
WM_DEVICE wq_share wq_share_out(wm_mask wave, unsigned count, unsigned *total)
{
    wq_share share = {count, wm_lane(), wm_count(wave)};
    *total = WQ_ITEMS * wm_count(wave);
    if (!wm_any(wave, count != WQ_ITEMS))
        return share;
    share.offset = *total = 0;
    share.stride = 1;
    WM_UNROLL
    for (unsigned bit = 1; bit <= WQ_ITEMS; bit *= 2) {
        wm_mask holders = wm_ballot(wave, count & bit);
        share.offset += bit * wm_rank(holders);
        *total += bit * wm_count(holders);
    }
    return share;
}

#endif
