/* How entries join a batch, and how a block gives them away. */
#ifndef WL_SHARING_H
#define WL_SHARING_H

#include "templates/worklist/parts/batch.h"
#include "templates/worklist/parts/exchange.h"
#include "templates/worklist/parts/local.h"

enum {
    WL_MOST_PIECES = 32,
    WL_SMALL_PARCEL = WL_PARCEL / 4 > WL_KEEP ? WL_PARCEL / 4 : WL_KEEP,
    WL_IDLE_UNKNOWN = INT32_MIN,
};

/* Cuts a range into pieces. Those that are still too long, or find no room, leave the block; the
 * block that takes them cuts them again. */
WM_DEVICE_LARGE void wl_push_pieces(wl_batch batch, unsigned words, wl_entry entry)
{
    wl_local *local = wl_block();
    uint32_t first = (uint32_t)entry.word[0], left = (uint32_t)(entry.word[0] >> 32);
    uint32_t most = left <= WL_MOST_PIECES * WL_LONGEST ? (uint32_t)WL_LONGEST
                                                        : (left - 1) / WL_MOST_PIECES + 1;
    WM_NO_UNROLL
    for (uint32_t length; (length = left < most ? left : most); first += length, left -= length) {
        if (length <= WL_LONGEST && wl_batch_add(batch, words, &entry, first, length))
            continue;
        entry.word[0] = wl_range(first, length);
        wl_write(local->list, &local->layout, &local->outbox, words, &entry);
        wm_local_add(&local->outbox.weight, length < WL_PARCEL ? length : WL_PARCEL);
        wm_local_store(&wl_map_of(batch)->overflowed, 1);
    }
}

WM_DEVICE_LARGE void wl_push_entry(wl_batch batch, unsigned words, wl_entry entry)
{
    uint32_t first = (uint32_t)entry.word[0], length = (uint32_t)(entry.word[0] >> 32);
    if (WM_RARELY(length > WL_LONGEST) || !wl_batch_add(batch, words, &entry, first, length))
        wl_push_pieces(batch, words, entry);
}

/* Writes all of a batch but its first `kept` entries to the outbox, the last first. All threads call
 * this after a barrier. Returns the tasks that are left. */
WM_DEVICE unsigned wl_spill(wl_batch batch, unsigned words, unsigned kept)
{
    wl_local *local = wl_block();
    unsigned entries = wl_entries_in(batch);
    unsigned kept_tasks = kept < entries ? wl_batch_start(batch, kept) : wl_tasks_in(batch);
    WM_NO_UNROLL
    for (unsigned i = wm_thread_in_block(); kept + i < entries; i += WL_BLOCK_SIZE) {
        wl_entry entry = wl_batch_entry(batch, words, wl_dives() ? entries - 1 - i : kept + i);
        wl_write(local->list, &local->layout, &local->outbox, words, &entry);
    }
    /* This also orders the cursors before the courier's takes, and the batch's reading before its clearing. */
    wm_barrier(); /* every thread's entries come before the courier's enqueues */
    if (kept == 0)
        wl_map_clear(wl_map_of(batch), wm_thread_in_block());
    return kept_tasks;
}

/* How many parcels of at least `grain` tasks there can be, if at most `wanted`. */
WM_DEVICE int32_t wl_parcels_of(uint32_t tasks, uint32_t grain, int32_t wanted)
{
    return (int32_t)(tasks / grain) < wanted ? (int32_t)(tasks / grain) : wanted;
}

/* How many parcels to send `tasks` in. Each has WL_PARCEL tasks, but for three cases:
 *
 * - While the backlog is less than the reserves they are smaller, which spreads growing work sooner.
 *   With priorities that costs more in order than it gains.
 * - They are larger if the queues would pass half full, were all blocks to send as many. A block that
 *   takes one too large splits it, which is why two are always allowed.
 * - They are as small as WL_KEEP to give each idle block one. */
WM_DEVICE uint32_t wl_parcels_for(uint32_t tasks, int32_t idle)
{
    if (tasks < 2 * WL_KEEP) /* narrow work need not wait for the rest */
        return 1;
    const wl_local *local = wl_block();
    int32_t blocks = (int32_t)wm_blocks(), reserves = blocks - (int32_t)local->layout.units;
    int32_t parcels = (int32_t)(tasks / WL_PARCEL);
    if (!WL_BY_PRIORITY && local->arrived && parcels < idle + reserves)
        parcels = wl_parcels_of(tasks, WL_SMALL_PARCEL, idle + reserves);
    int32_t room = wl_most_backlog(&local->layout) / 2 + idle;
    if (parcels > 2 && (int64_t)parcels * blocks > room)
        parcels = room > 2 * blocks ? room / blocks : 2;
    if (parcels < idle)
        parcels = wl_parcels_of(tasks, WL_KEEP, idle);
    return parcels > 1 ? (uint32_t)parcels : 1;
}

/* Sends the entries that overflowed, and all of a batch but its first `kept`. `idle` is as from
 * wl_idle_blocks(), or WL_IDLE_UNKNOWN. All threads call this after a barrier. Returns the tasks that
 * are left. */
WM_DEVICE_LARGE unsigned wl_share(wl_batch batch, unsigned words, unsigned kept, int32_t idle)
{
    wl_local *local = wl_block();
    bool looks = idle == WL_IDLE_UNKNOWN;
    if (looks && wl_leads_couriers())
        idle = wl_idle_blocks(local->list); /* the spill hides this load's latency */
    unsigned tasks = wl_tasks_in(batch), kept_tasks = wl_spill(batch, words, kept);
    wl_outbox outbox = {0, 0, 0, 0, 0};
    if (wl_is_courier()) {
        outbox = local->outbox;
        wm_wave_sync(wm_full_wave()); /* its lanes have read the outbox before that is emptied */
        if (wl_leads_couriers()) {
            wl_empty_outbox(&local->outbox);
            local->backlog = looks ? -idle : local->backlog;
            wl_mind_room();
        }
    }
    wm_barrier(); /* those, and the clearing of the batch, come before the next push */
    if (wl_is_courier()) {
        idle = (int32_t)wm_shuffle32(wm_full_wave(), (uint32_t)idle, 0);
        uint32_t parcels = wl_parcels_for(tasks - kept_tasks + outbox.weight, idle);
        uint32_t most = parcels == 1 ? wl_unsent(outbox) : (wl_unsent(outbox) - 1) / parcels + 1;
        int32_t backlog = wl_send(local->list, &local->layout, outbox,
                                  most < wl_room(words) ? most : wl_room(words));
        if (wl_leads_couriers()) {
            local->saw_idle = backlog < 0;
            local->backlog = backlog;
        }
    }
    return kept_tasks;
}

#endif
