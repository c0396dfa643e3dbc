/* What a block does when its batch is too large, or empty. */
#ifndef WL_SHARING_H
#define WL_SHARING_H

#include "templates/worklist/parts/batch.h"
#include "templates/worklist/parts/exchange.h"

enum { WL_MOST_PIECES = 32 };

/* A block's. */
typedef struct {
    wl_list *list;
    wl_layout layout;
    wl_outbox outbox;
    uint64_t parcel; /* the last that it took */
    uint32_t turn;   /* its place among the reserves, or 0 */
    int32_t idle;    /* the last answer of wl_idle_blocks() */
    bool saw_idle;   /* there were idle blocks when it last sent or took a parcel */
} wl_local;

WM_DEVICE wl_local *wl_block(void)
{
    WM_SHARED(wl_local, local, 1);
    return local;
}

/* The last wave is the likeliest to have no task, so it deals with other blocks. */
WM_DEVICE bool wl_is_courier(void)
{
    return wm_thread_in_block() >= WL_BLOCK_SIZE - wm_wave_size();
}

WM_DEVICE bool wl_leads_couriers(void)
{
    return wm_thread_in_block() == WL_BLOCK_SIZE - wm_wave_size();
}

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

/* Sends the entries that overflowed, and all of a batch but its first `kept`, in parcels of about
 * `grain` tasks. All threads call this after a barrier. Returns the tasks that are left. */
WM_DEVICE_LARGE unsigned wl_share(wl_batch batch, unsigned words, unsigned kept, unsigned grain)
{
    wl_local *local = wl_block();
    unsigned entries = wl_map_of(batch)->fill & WL_LOW_MASK,
             tasks = wl_map_of(batch)->fill >> WL_LOW_BITS;
    unsigned kept_tasks = kept < entries ? wl_batch_start(batch, kept) : tasks;
    WM_NO_UNROLL
    for (unsigned place = kept + wm_thread_in_block(); place < entries; place += WL_BLOCK_SIZE) {
        wl_entry entry = wl_batch_entry(batch, words, place);
        wl_write(local->list, &local->layout, &local->outbox, words, &entry);
    }
    wm_barrier(); /* every thread's entries come before the courier's enqueues */
    wl_outbox outbox = {0, 0, 0, 0};
    if (wl_is_courier()) {
        outbox = local->outbox;
        wm_wave_sync(wm_full_wave()); /* its lanes have read the outbox before that is emptied */
        wl_outbox empty = {outbox.cursor, outbox.cursor, 0, 0};
        if (wl_leads_couriers())
            local->outbox = empty;
    }
    if (kept == 0)
        wl_map_clear(wl_map_of(batch), wm_thread_in_block());
    wm_barrier(); /* those come before the next push */
    if (wl_is_courier()) {
        uint32_t parcels = (tasks - kept_tasks + outbox.weight) / grain;
        uint32_t most = (wl_unsent(outbox) - 1) / (parcels ? parcels : 1) + 1;
        bool idle = wl_send(local->list, &local->layout, outbox,
                            most < wl_room(words) ? most : wl_room(words));
        if (wl_leads_couriers())
            local->saw_idle = idle;
    }
    return kept_tasks;
}

/* Waits for a parcel, and adds its entries to an empty batch. False at the end. */
WM_DEVICE_LARGE bool wl_refill(wl_batch batch, unsigned words)
{
    wl_local *local = wl_block();
    uint64_t last = local->parcel;
    wm_barrier(); /* all have read that, and the empty batch, before they change */
    if (wm_thread_in_block() == 0 && last)
        wl_release_slots(local->list, &local->layout, wl_parcel_page(last),
                         wl_parcel_entries(last));
    if (wl_is_courier()) {
        wm_enter_branch(wl_leads_couriers());
        if (wl_leads_couriers()) {
            if (!last)
                local->turn = wl_arrive(local->list, &local->layout);
            local->parcel =
                wl_receive(local->list, &local->layout, last != 0, local->turn, &local->saw_idle);
        }
        wm_leave_branch();
    }
    wm_barrier(); /* the courier's dequeue comes before every thread's reading of the entries */
    uint64_t parcel = local->parcel;
    WM_NO_UNROLL
    for (unsigned i = wm_thread_in_block(); i < wl_parcel_entries(parcel); i += WL_BLOCK_SIZE)
        wl_push_entry(batch, words,
                      wl_read(local->list, &local->layout, words, wl_parcel_page(parcel),
                              wl_parcel_slot(parcel) + i));
    wm_barrier(); /* those pushes come before the reading of the batch */
    return parcel != 0;
}

/* The block's page stays its own for the next kernel. */
WM_DEVICE void wl_save_cursor(void)
{
    wl_local *local = wl_block();
    wl_table(local->list, local->layout.cursors_at)[wm_block()] = local->outbox.cursor;
}

/* All threads call this, and get the same answer. */
WM_DEVICE int32_t wl_look_around(void)
{
    wl_local *local = wl_block();
    if (wl_leads_couriers())
        local->idle = wl_idle_blocks(local->list);
    wm_barrier(); /* that comes before its reading */
    return local->idle;
}

/* Why a batch needs attention. */
typedef enum { WL_MIDWAY, WL_FINISHED, WL_RECEIVED } wl_occasion;

/* Gives away what the block should not run itself, and, unless it is midway through another batch,
 * gets work if none is left. All threads call this after a barrier. Returns the tasks of the batch,
 * which unless midway are 0 only at the end. */
WM_DEVICE_LARGE unsigned wl_settle(wl_batch batch, unsigned words, wl_occasion occasion)
{
    for (;; occasion = WL_RECEIVED) {
        unsigned entries = wl_map_of(batch)->fill & WL_LOW_MASK,
                 tasks = wl_map_of(batch)->fill >> WL_LOW_BITS;
        unsigned kept = 0, grain = WL_PARCEL;
        bool overflowed = wl_map_of(batch)->overflowed;
        if (occasion == WL_RECEIVED) {
            kept = tasks <= WL_MOST_TASKS ? entries : 0;
        } else if (occasion == WL_FINISHED && !overflowed && tasks > 0) {
            /* Work that grows slowly is halved. Work that grows quickly is all sent, or the part
             * that is kept would run far ahead of the rest. */
            bool halves = tasks <= 2 * WL_KEEP;
            int32_t idle = halves && wl_block()->saw_idle ? 1 : wl_look_around();
            kept = idle <= 0 && tasks <= WL_PARCEL ? entries : halves ? (entries + 1) / 2 : 0;
            if (idle > 0 && !halves) {
                grain = tasks / (unsigned)idle;
                grain = grain < WL_KEEP ? WL_KEEP : grain < WL_PARCEL ? grain : WL_PARCEL;
            }
        }
        if (overflowed || kept < entries)
            tasks = wl_share(batch, words, kept, grain);
        if (tasks > 0 || occasion == WL_MIDWAY)
            return tasks;
        if (!wl_refill(batch, words))
            break;
    }
    if (wl_leads_couriers()) {
        wl_save_cursor();
        wl_depart(wl_block()->list);
    }
    return 0;
}

#endif
