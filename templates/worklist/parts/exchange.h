/* How parcels pass between blocks, and how the end is found.
 *
 * A parcel is a run of entries in a page. One 64-bit value names it, whatever the items are.
 * Parcels and requests are numbered in one word, the ledger, and those of one number are paired.
 * Both sides therefore know which came first. If the request did, the parcel goes straight to the
 * mailbox that its block is watching. Otherwise it waits in a queue. No block polls an empty queue.
 *
 * `open` rises before a parcel can be taken, and falls when the block that took it has nothing left
 * of it or of what came from it. So it is zero exactly when no work exists, and no block has to
 * have started for that to be known. */
#ifndef WL_EXCHANGE_H
#define WL_EXCHANGE_H

#include "templates/worklist/parts/pages.h"

enum {
    WL_RESERVES_PER_PARCEL = 4,
    WL_RESERVE_PAUSE_NS = 1024,
};

/* A parcel without entries means that there will be no more. */
WM_DEVICE uint64_t wl_parcel(uint32_t page, unsigned slot, unsigned entries)
{
    return (uint64_t)page << 32 | slot << 16 | entries;
}

/* clang-format off */
WM_DEVICE uint32_t wl_parcel_page(uint64_t parcel) { return (uint32_t)(parcel >> 32); }
WM_DEVICE unsigned wl_parcel_slot(uint64_t parcel) { return (uint32_t)parcel >> 16; }
WM_DEVICE unsigned wl_parcel_entries(uint64_t parcel) { return (uint16_t)parcel; }
/* clang-format on */

/* The ledger is 2^32 times the parcels, modulo 2^32, plus the backlog: parcels less requests. */
#define WL_ONE_PARCEL (((uint64_t)1 << 32) + 1)
#define WL_ONE_REQUEST UINT64_MAX

WM_DEVICE int32_t wl_backlog(uint64_t ledger)
{
    return (int32_t)(uint32_t)ledger;
}

WM_DEVICE uint32_t wl_parcels_sent(uint64_t ledger)
{
    return (uint32_t)((ledger - (uint64_t)(int64_t)wl_backlog(ledger)) >> 32);
}

WM_DEVICE uint32_t wl_requests_made(uint64_t ledger)
{
    return wl_parcels_sent(ledger) - (uint32_t)wl_backlog(ledger);
}

/* Whether a queue call that did not succeed may yet. */
WM_DEVICE bool wl_worth_retrying(wl_list *list, wm_result result)
{
    if (result != WM_BUSY && result != WM_EMPTY && result != WM_FULL)
        wl_fail(list, WM_WORKLIST_OUT_OF_ROOM);
    return !wl_is_over(list);
}

typedef enum { WL_NOWHERE, WL_TO_MAILBOX, WL_TO_QUEUE } wl_route;

/* A whole wave calls this. A mailbox or a queue is full only of parcels that blocks are about to
 * take, so the wait is short. */
WM_DEVICE void wl_deliver(wl_list *list, const wl_layout *layout, wl_route route, uint32_t number,
                          uint64_t parcel)
{
    wm_wait wait = wm_wait_begin();
    for (;; wm_wait_pause(&wait, 128)) {
        if (route == WL_TO_MAILBOX &&
            (wm_cas64(wl_mailbox_of(list, layout, number), 0, parcel, WM_RELAXED) == 0 ||
             wl_is_over(list)))
            route = WL_NOWHERE;
        wm_enter_branch(route == WL_TO_QUEUE);
        if (route == WL_TO_QUEUE) {
            /* Releases the entries, and what their tasks' parents wrote, to the parcel's taker. */
            wm_result result = wq_try_enqueue(wl_queue_of(list, layout, number), parcel);
            if (result == WM_OK || !wl_worth_retrying(list, result))
                route = WL_NOWHERE;
        }
        wm_leave_branch();
        if (!wm_any(wm_full_wave(), route != WL_NOWHERE))
            break;
    }
    wm_wait_end(&wait);
}

/* A whole wave sends slots `from` to `to` of a page, in even parcels of at most `most` entries.
 * Returns the backlog after them. */
WM_DEVICE int32_t wl_send_slots(wl_list *list, const wl_layout *layout, uint32_t page,
                                unsigned from, unsigned to, unsigned most)
{
    unsigned parcels = (to - from + most - 1) / most;
    uint64_t ledger = 0;
    if (wm_lane() == 0) {
        wm_add32(&list->open, parcels, WM_RELAXED);
        ledger = wm_add64(&list->ledger, parcels * WL_ONE_PARCEL, WM_RELAXED);
    }
    wm_wave_sync(wm_full_wave()); /* `open` has risen before any lane's delivery */
    /* Releases that, the entries, and what their tasks' parents wrote, to the mailboxes' takers. */
    wm_fence(WM_RELEASE);
    ledger = wm_broadcast64(wm_full_wave(), ledger);
    int32_t backlog = wl_backlog(ledger);
    if (backlog + (int32_t)parcels > wl_most_backlog(layout)) {
        wl_fail(list, WM_WORKLIST_OUT_OF_ROOM);
        return backlog;
    }
    WM_NO_UNROLL
    for (unsigned done = 0; done < parcels; done += wm_wave_size()) {
        unsigned mine = done + wm_lane();
        unsigned begin = (to - from) * mine / parcels, end = (to - from) * (mine + 1) / parcels;
        wl_route route = mine >= parcels               ? WL_NOWHERE
                         : backlog + (int32_t)mine < 0 ? WL_TO_MAILBOX
                                                       : WL_TO_QUEUE;
        wl_deliver(list, layout, route, wl_parcels_sent(ledger) + mine,
                   wl_parcel(page, from + begin, end - begin));
    }
    return backlog + (int32_t)parcels;
}

/* A whole wave sends an outbox's entries, from the newest page back to the oldest. Returns the
 * backlog after them. */
WM_DEVICE_LARGE int32_t wl_send(wl_list *list, const wl_layout *layout, wl_outbox outbox,
                                unsigned most)
{
    uint32_t page = outbox.cursor >> WL_LOW_BITS;
    unsigned to = outbox.cursor & WL_LOW_MASK;
    int32_t backlog = 0;
    if (page == WL_LOST_PAGE)
        return 0;
    WM_NO_UNROLL
    for (uint32_t left = outbox.opened + 1; left-- > 0; to = WL_PAGE) {
        /* Once a page is sent it may be used again, so every lane reads its link before. */
        uint32_t older = wl_older_page(list, layout, &outbox, page, left);
        unsigned from = left > 0 ? 0 : outbox.sent_to & WL_LOW_MASK;
        if (from < to)
            backlog = wl_send_slots(list, layout, page, from, to, most);
        page = older;
    }
    return backlog;
}

/* Blocks that wait for a parcel, less parcels that wait for a block. Only a hint. */
WM_DEVICE int32_t wl_idle_blocks(wl_list *list)
{
    return -wl_backlog(wm_load64(&list->ledger, WM_RELAXED));
}

/* A block in reserve shares its compute unit with another, and would slow that one down. It asks
 * only when parcels pile up: the later its `turn`, the higher. */
WM_DEVICE int32_t wl_backlog_for(unsigned turn)
{
    return (int32_t)((turn + WL_RESERVES_PER_PARCEL - 1) / WL_RESERVES_PER_PARCEL);
}

/* False at the end. */
WM_DEVICE bool wl_wait_for_backlog(wl_list *list, unsigned turn)
{
    int32_t enough = wl_backlog_for(turn);
    bool over;
    wm_wait wait = wm_wait_begin();
    for (;; wm_wait_pause(&wait, WL_RESERVE_PAUSE_NS)) {
        int32_t backlog = -wl_idle_blocks(list);
        if ((over = wl_is_over(list)) || backlog >= enough)
            break;
    }
    wm_wait_end(&wait);
    return !over;
}

/* Blocks that share a mailbox may take each other's parcels. */
WM_DEVICE uint64_t wl_watch_mailbox(wl_list *list, uint64_t *mailbox)
{
    uint64_t parcel;
    wm_wait wait = wm_wait_begin();
    for (;; wm_wait_pause(&wait, 0)) {
        bool over = wl_is_over(list);
        /* Acquires the entries, and what their tasks' parents wrote. */
        if ((parcel = wm_exchange64(mailbox, 0, WM_ACQUIRE)) || over)
            break;
    }
    wm_wait_end(&wait);
    return parcel;
}

/* The parcel has been counted, but may still be on its way into the queue. */
WM_DEVICE uint64_t wl_take_from_queue(wl_list *list, wq_queue *queue)
{
    uint64_t parcel = 0;
    wm_result result;
    wm_wait wait = wm_wait_begin();
    /* Acquires the entries, and what their tasks' parents wrote. */
    while ((result = wq_try_dequeue(queue, &parcel)) != WM_OK && wl_worth_retrying(list, result))
        wm_wait_pause(&wait, 128);
    wm_wait_end(&wait);
    return result == WM_OK ? parcel : 0;
}

/* One thread of a block that has no work left calls this. `finished` is 1 if the block had taken a
 * parcel, and `turn` is 0 unless it is in reserve. `waited` tells whether no parcel was ready. */
WM_DEVICE_LARGE uint64_t wl_receive(wl_list *list, const wl_layout *layout, unsigned finished,
                                    unsigned turn, bool *waited)
{
    uint32_t open = wm_add32(&list->open, 0 - finished, WM_RELAXED) - finished;
    uint64_t ledger = turn ? 0 : wm_add64(&list->ledger, WL_ONE_REQUEST, WM_RELAXED);
    bool over = wl_is_over(list);
    if (open == 0)
        wm_or32(&list->over, WL_ENDED, WM_RELAXED);
    if (open == 0 || over || (turn && !wl_wait_for_backlog(list, turn)))
        return 0;
    if (turn)
        ledger = wm_add64(&list->ledger, WL_ONE_REQUEST, WM_RELAXED);
    uint32_t number = wl_requests_made(ledger);
    *waited = wl_backlog(ledger) <= 0;
    return *waited ? wl_watch_mailbox(list, wl_mailbox_of(list, layout, number))
                   : wl_take_from_queue(list, wl_queue_of(list, layout, number));
}

/* A block's place among the reserves, or 0. The first blocks of a grid go to different compute
 * units. The first to arrive is never in reserve, since the others may not be resident. */
WM_DEVICE unsigned wl_arrive(wl_list *list, const wl_layout *layout)
{
    bool first = wm_add32(&list->arrived, 1, WM_RELAXED) == 0;
    return first || wm_block() < layout->units ? 0 : wm_block() - layout->units + 1;
}

/* The last block to leave makes the worklist ready for more work. */
WM_DEVICE void wl_depart(wl_list *list)
{
    /* Releases this block's use of the counters, and acquires that of all the others. */
    if (wm_add32(&list->departed, 1, WM_ACQ_REL) != wm_blocks() - 1)
        return;
    /* Only work that was never handed over can outlive the end. */
    if (list->open && !(list->over & WL_FAILED))
        wl_fail(list, WM_WORKLIST_BAD_LAUNCH);
    list->state.tasks = 0;
    list->state.parcels = wl_parcels_sent(list->ledger);
    if (WL_BY_PRIORITY) {
        wl_phase none = {0, 0, 0, 0, 0, {0, 0, 0, 0}};
        list->state.parcels = wl_parcels_sent(list->ledger) - list->phase.voided;
        list->state.phases = list->phase.number + 1;
        list->phase = none;
        list->gate = 0;
    }
    list->over &= WL_FAILED;
    list->ledger = list->arrived = list->departed = 0;
}

#endif
