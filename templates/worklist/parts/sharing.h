/* How entries join a batch, and how a block gives them away. */
#ifndef WL_SHARING_H
#define WL_SHARING_H

#include "templates/worklist/parts/batch.h"
#include "templates/worklist/parts/exchange.h"
#include "templates/worklist/parts/local.h"

enum { WL_MOST_PIECES = 32 };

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

/* Sends the entries that overflowed, and all of a batch but its first `kept`, in parcels of about
 * `grain` tasks. All threads call this after a barrier. Returns the tasks that are left. */
WM_DEVICE_LARGE unsigned wl_share(wl_batch batch, unsigned words, unsigned kept, unsigned grain)
{
    wl_local *local = wl_block();
    unsigned tasks = wl_tasks_in(batch), kept_tasks = wl_spill(batch, words, kept);
    wl_outbox outbox = {0, 0, 0, 0, 0};
    if (wl_is_courier()) {
        outbox = local->outbox;
        wm_wave_sync(wm_full_wave()); /* its lanes have read the outbox before that is emptied */
        if (wl_leads_couriers()) {
            wl_empty_outbox(&local->outbox);
            wl_mind_room();
        }
    }
    wm_barrier(); /* those, and the clearing of the batch, come before the next push */
    if (wl_is_courier()) {
        uint32_t parcels = (tasks - kept_tasks + outbox.weight) / grain;
        uint32_t most = (wl_unsent(outbox) - 1) / (parcels ? parcels : 1) + 1;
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
