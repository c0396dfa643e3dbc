/* The depth-first order. A block's outbox is then its stack, and its batch the top of that.
 *
 * The block runs its newest WL_DIVE tasks, and leaves the rest on the stack. So the stack holds, for
 * each level of the work, at most what that many tasks push. When room is nearly gone it runs only
 * WL_KEEP at a time. It gives entries away from the bottom, where they stand for the most work, and
 * only while the queues are nearly empty, so that those add little to the room in use.
 *
 * Only its block touches a stack, with barriers between pushes and pops. A slot that is popped is
 * written again, so it counts as unread until it is sent or its whole page is given back. The block
 * asks for no parcel until its stack is empty, so its last parcel keeps `open` above zero. */
#ifndef WL_STACK_H
#define WL_STACK_H

#include "templates/worklist/parts/sharing.h"

enum {
    WL_DIVE = WL_PARCEL * 3 / 8 > WL_KEEP ? WL_PARCEL * 3 / 8 : WL_KEEP,
    WL_GIFT_ENTRIES = 32, /* in a parcel from a stack */
    WL_MOST_GIFTS = 4,    /* such parcels at a time; less than WL_SPARE_PARCELS */
};

/* One thread takes entries off the top: at most one for each thread, and all from one page. */
WM_DEVICE uint64_t wl_take_top(void)
{
    wl_local *local = wl_block();
    wl_outbox *stack = &local->outbox;
    uint32_t count = wl_unsent(*stack);
    if (count == 0)
        return 0;
    if ((stack->cursor & WL_LOW_MASK) == 0) {
        uint32_t empty = stack->cursor >> WL_LOW_BITS;
        uint32_t older = wl_older_page(local->list, &local->layout, stack, empty, stack->opened);
        stack->cursor = older << WL_LOW_BITS | WL_PAGE;
        stack->opened--;
        wl_release_slots(local->list, &local->layout, empty, WL_PAGE);
    }
    uint32_t in_page = stack->cursor & WL_LOW_MASK;
    count = count < in_page ? count : in_page;
    count = count < WL_BLOCK_SIZE ? count : WL_BLOCK_SIZE;
    stack->cursor -= count;
    return wl_parcel(stack->cursor >> WL_LOW_BITS, in_page - count, count);
}

/* One thread takes at most `most` entries off the bottom, all from one page. */
WM_DEVICE uint64_t wl_take_bottom(uint32_t most)
{
    wl_local *local = wl_block();
    wl_outbox *stack = &local->outbox;
    uint32_t count = wl_unsent(*stack) < most ? wl_unsent(*stack) : most;
    if (count == 0)
        return 0;
    if ((stack->sent_to & WL_LOW_MASK) == WL_PAGE) {
        uint32_t page = stack->cursor >> WL_LOW_BITS;
        WM_NO_UNROLL
        for (uint32_t rank = stack->opened; rank > 1; rank--)
            page = wl_older_page(local->list, &local->layout, stack, page, rank);
        stack->sent_to = page << WL_LOW_BITS;
        stack->opened--;
    }
    uint32_t slot = stack->sent_to & WL_LOW_MASK;
    count = count < WL_PAGE - slot ? count : WL_PAGE - slot;
    stack->sent_to += count;
    return wl_parcel(stack->sent_to >> WL_LOW_BITS, slot, count);
}

/* Moves entries from the stack to the batch. All threads call this after a barrier. False if the
 * stack is empty. */
WM_DEVICE bool wl_pop(wl_batch batch, unsigned words)
{
    wl_local *local = wl_block();
    if (wl_leads_couriers())
        local->popped = wl_take_top();
    wm_barrier(); /* that comes before its reading */
    uint64_t popped = local->popped;
    bool has_one = wm_thread_in_block() < wl_parcel_entries(popped);
    wl_entry entry = {{0}};
    if (has_one)
        entry =
            wl_read(local->list, &local->layout, words, wl_parcel_page(popped),
                    wl_parcel_slot(popped) + wl_parcel_entries(popped) - 1 - wm_thread_in_block());
    wm_barrier(); /* the slots are read before a push that overflows writes them again */
    if (has_one)
        wl_push_entry(batch, words, entry);
    wm_barrier(); /* those pushes come before the reading of the batch */
    return popped != 0;
}

/* How many parcels other blocks could use: the idle ones, and the reserves if there is work and
 * room for them. */
WM_DEVICE uint32_t wl_gifts_wanted(void)
{
    const wl_local *local = wl_block();
    int32_t wanted = local->idle;
    if (!local->tight && wl_unsent(local->outbox) >= WL_KEEP && wm_blocks() > local->layout.units)
        wanted += wl_backlog_for(wm_blocks() - local->layout.units);
    return wanted < 0 ? 0 : wanted < WL_MOST_GIFTS ? (uint32_t)wanted : (uint32_t)WL_MOST_GIFTS;
}

/* Leaves all of a batch but its first `kept` entries on the stack, and sends what
 * others want. All threads call this after a barrier. Returns the tasks that are left. */
WM_DEVICE unsigned wl_stack(wl_batch batch, unsigned words, unsigned kept)
{
    wl_local *local = wl_block();
    unsigned tasks = wl_spill(batch, words, kept);
    uint64_t gift = 0;
    if (wl_leads_couriers()) {
        gift = wl_take_bottom(wl_gifts_wanted() * WL_GIFT_ENTRIES);
        local->stacked = wl_unsent(local->outbox) > 0;
    }
    wm_barrier(); /* those, and the clearing of the batch, come before the next push */
    if (wl_is_courier() && (gift = wm_broadcast64(wm_full_wave(), gift)))
        wl_send_slots(local->list, &local->layout, wl_parcel_page(gift), wl_parcel_slot(gift),
                      wl_parcel_slot(gift) + wl_parcel_entries(gift), WL_GIFT_ENTRIES);
    return tasks;
}

/* Brings a batch to the size that the block should run. All threads call this after a barrier. Returns
 * its tasks, which are 0 only if the stack is empty or the run has failed. */
WM_DEVICE_LARGE unsigned wl_dive(wl_batch batch, unsigned words)
{
    wl_local *local = wl_block();
    if (wm_thread_in_block() == 0 && local->parcel) {
        wl_release_slots(local->list, &local->layout, wl_parcel_page(local->parcel),
                         wl_parcel_entries(local->parcel));
        local->parcel = 0;
    }
    if (!wl_look_around(true))
        return 0;
    unsigned most = local->tight || local->idle > 0 ? WL_KEEP : WL_DIVE;
    while (wl_tasks_in(batch) <= most / 2 && !wl_is_crowded(batch, words) && wl_pop(batch, words)) {
    }
    unsigned tasks = wl_tasks_in(batch);
    if (local->idle > 0 && !local->tight && tasks > most) /* it keeps half, and offers the rest */
        most = tasks / 2 < WL_DIVE ? tasks / 2 : (unsigned)WL_DIVE;
    unsigned kept = tasks > most ? wl_batch_owner(batch, most) : wl_entries_in(batch);
    return wl_stack(batch, words, kept == 0 && tasks > 0 ? 1 : kept);
}

#endif
