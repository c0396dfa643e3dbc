/* Happens-before: which earlier accesses are ordered before the running thread's next one.
 *
 * Time advances at each barrier, sync and fence, and whenever another block runs, so a time also tells the
 * block. Barriers and syncs need only the time of the last one. Fences and flags pass on clocks. */
#ifndef WR_ORDER_H
#define WR_ORDER_H

#include "runners/user_kernel/races/streams.h"
#include "runners/user_kernel/races/threads.h"
#include "templates/abi/race_calls.h"

typedef struct {
    uint32_t now;
    uint32_t launched; /* of this launch, or of its last barrier across the grid */
    uint32_t
        horizon; /* all before it is ordered; up to `launched`, all but other streams' work is */
    uint32_t *block_at; /* the block's number, by time */
} wr_timeline;

extern wr_timeline wr_time;

static inline wr_record wr_record_here(wr_site site)
{
    return (wr_record)wr_time.now << 32 | site << (WR_THREAD_BITS + WR_FLAG_BITS) |
           wr_self->place.thread_in_block << WR_FLAG_BITS;
}

/* clang-format off */
static inline uint32_t wr_time_of(wr_record record) { return (uint32_t)(record >> 32); }
static inline wr_site wr_site_of(wr_record record) { return (uint32_t)record >> (WR_THREAD_BITS + WR_FLAG_BITS); }
static inline unsigned wr_thread_of(wr_record record) { return record >> WR_FLAG_BITS & (WR_MAX_BLOCK_SIZE - 1); }
static inline unsigned wr_block_of(wr_record record) { return wr_time.block_at[wr_time_of(record)]; }
static inline unsigned wr_warp_of(wr_record record) { return wr_thread_of(record) >> (wr_the_plan.wave_size == 64 ? 6 : 5); }
/* clang-format on */

/* Whether a clock holds an access. */
bool wr_covers(wr_clock clock, wr_record record);
bool wr_is_learnt(wr_record record, bool bypasses_caches);

/* `bypasses_caches` is true of stores and of strong loads. Those need no fence after the flag that they
 * have waited for, as in the last-block reduction of CUDA's programming guide. */
static inline bool wr_is_ordered(wr_record record, bool bypasses_caches)
{
    uint32_t time = wr_time_of(record);
    if (time < wr_time.horizon)
        return true;
    if (time < wr_time.launched)
        return !wr_is_concurrent(time);
    const wr_thread *self = wr_self;
    if (wr_time.block_at[time] == self->block->number) {
        unsigned thread = wr_thread_of(record), own = self->place.thread_in_block;
        if (time < self->block->passed || thread == own)
            return true;
        unsigned lane = thread - (own - self->place.lane);
        const wr_warp *warp = self->warp;
        if (lane < self->place.wave_size &&
            (time < warp->synced || (warp->met && time < warp->met[self->place.lane][lane])))
            return true;
    }
    return (self->view.has_listened || self->block->view.has_listened) &&
           wr_is_learnt(record, bypasses_caches);
}

/* Starts a new time, which belongs to this block. */
uint32_t wr_tick(const wr_block *block);
/* Orders all that this stream has done before all that it will: at a launch, or a barrier across the grid. */
void wr_order_all(wr_block *const *resident, size_t count);
void wr_order_block(wr_block *block);
void wr_order_lanes(wr_warp *warp, uint64_t lanes);

/* The running thread has read a word by a strong access, or is writing it. The order and the scope are the
 * access's own. Taking a lock orders nothing until a fence follows. */
void wr_observe(const void *word, int order, wr_scope scope, bool takes_lock);
void wr_publish(const void *word, int order, wr_scope scope);

#endif
