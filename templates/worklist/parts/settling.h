/* What a block does when its batch is too large, or empty. */
#ifndef WL_SETTLING_H
#define WL_SETTLING_H

#include "templates/worklist/parts/phases.h"
#include "templates/worklist/parts/stack.h"

/* The most batches between a block's looks at the others. That is how it learns of a stop. */
enum { WL_PATIENCE = WL_PAGE / 2 + 2 };

enum { WL_MOST_AT_ONCE = 4 };

/* Tells the items whose tasks need not run. `is_stale` is a constant, and may be NULL. */
typedef struct {
    bool (*is_stale)(const void *context, const void *item, uint32_t priority);
    const void *context;
} wl_filter;

/* Drops, defers or adds to the batch each entry of a parcel. All threads call this. In the priority
 * order they do so often, and a thread reads and tests several small entries at once. */
WM_DEVICE void wl_admit(wl_batch batch, unsigned words, wl_filter filter, uint64_t parcel,
                        uint32_t limit)
{
    wl_local *local = wl_block();
    unsigned count = wl_parcel_entries(parcel);
    unsigned at_once = WL_BY_PRIORITY && words <= 3 ? WL_MOST_AT_ONCE : 1;
    WM_NO_UNROLL
    for (unsigned first = wm_thread_in_block(); first < count; first += at_once * WL_BLOCK_SIZE) {
        wl_entry entries[WL_MOST_AT_ONCE];
        unsigned wanted = 0;
        /* Past the end a thread takes its first entry again, which is quicker than a branch. */
        WM_UNROLL
        for (unsigned k = 0, i = first; k < at_once; k++, i += WL_BLOCK_SIZE)
            entries[k] = wl_read(local->list, &local->layout, words, wl_parcel_page(parcel),
                                 wl_parcel_slot(parcel) + (i < count ? i : first));
        WM_UNROLL
        for (unsigned k = 0, i = first; k < at_once; k++, i += WL_BLOCK_SIZE) {
            bool stale = filter.is_stale && filter.is_stale(filter.context, &entries[k].word[1],
                                                            wl_priority_in(&entries[k], words));
            wanted |= (unsigned)(i < count && !stale) << k;
        }
        WM_NO_UNROLL
        for (; wanted; wanted >>= 1) {
            if (wanted & 1) {
                if (WL_BY_PRIORITY && wl_priority_in(entries, words) > limit)
                    wl_defer(words, entries);
                else
                    wl_push_entry(batch, words, entries[0]);
            }
            WM_UNROLL
            for (unsigned k = 1; k < at_once; k++)
                entries[k - 1] = entries[k];
        }
    }
}

/* Admits the entries of the block's pile again, a page at a time. All threads call this. */
WM_DEVICE_LARGE void wl_sift(wl_batch batch, unsigned words, wl_filter filter)
{
    wl_local *local = wl_block();
    wl_outbox pile = local->phase.pile;
    uint32_t page = pile.cursor >> WL_LOW_BITS, to = pile.cursor & WL_LOW_MASK;
    wm_barrier(); /* all have read the pile, and that it is due, before those change */
    if (wl_leads_couriers()) {
        wl_empty_outbox(&local->phase.pile);
        local->phase.least = UINT32_MAX;
        local->phase.due = false;
    }
    wm_barrier(); /* those come before the first entry is deferred again */
    WM_NO_UNROLL
    for (uint32_t left = wl_unsent(pile) ? pile.opened + 1 : 0; left-- > 0; to = WL_PAGE) {
        uint32_t older = wl_older_page(local->list, &local->layout, &pile, page, left);
        unsigned from = left > 0 ? 0 : pile.sent_to & WL_LOW_MASK;
        wl_admit(batch, words, filter, wl_parcel(page, from, to - from), local->phase.limit);
        wm_barrier(); /* the reading of the page and its link comes before its release */
        if (wm_thread_in_block() == 0 && from < to)
            wl_release_slots(local->list, &local->layout, page, to - from);
        page = older;
    }
}

/* One thread of a block that has no work left calls this. */
WM_DEVICE uint64_t wl_ask(void)
{
    wl_local *local = wl_block();
    wl_list *list = local->list;
    bool finished = local->arrived;
    if (!finished) {
        /* A block that starts late must not compare its request with a name that may be very old. */
        uint64_t gate = WL_BY_PRIORITY ? wm_load64(&list->gate, WM_RELAXED) : 0;
        local->turn = wl_arrive(list, &local->layout);
        if (WL_BY_PRIORITY)
            wl_notice(gate, false);
    }
    local->arrived = true;
    if (!WL_BY_PRIORITY)
        return wl_receive(list, &local->layout, finished, local->turn, &local->saw_idle);
    /* `open` is also zero between phases, so it cannot tell that nothing was handed over. */
    return finished || list->state.tasks ? wl_receive_in_phase() : 0;
}

/* Why a batch needs attention. */
typedef enum { WL_FINISHED, WL_OVERDUE, WL_RECEIVED, WL_NO_MORE } wl_occasion;

/* Waits for work, and adds it to an empty batch. */
WM_DEVICE_LARGE wl_occasion wl_refill(wl_batch batch, unsigned words, wl_filter filter)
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
            if (WL_BY_PRIORITY)
                wl_mind_room();
            local->parcel = wl_ask();
        }
        wm_leave_branch();
    }
    wm_barrier(); /* the courier's dequeue comes before every thread's reading of the entries */
    uint64_t parcel = local->parcel;
    if (!parcel) {
        if (!WL_BY_PRIORITY || !local->phase.due)
            return WL_NO_MORE;
        wl_sift(batch, words, filter);
        return WL_FINISHED;
    }
    uint64_t gate = WL_BY_PRIORITY ? wm_load64(&local->list->gate, WM_RELAXED) : 0;
    wl_admit(batch, words, filter, parcel, wl_dives() ? UINT32_MAX : (uint32_t)gate);
    if (WL_BY_PRIORITY && wl_leads_couriers())
        wl_notice(gate, true);
    /* Those pushes come before the reading of the batch, the parcel's reading before its release, and
     * the phase's limit before its use. */
    wm_barrier();
    return WL_RECEIVED;
}

/* Gives away what the block should not run itself, in the oldest-first order. All threads call this
 * after a barrier. Returns the tasks that are left, or 0 if the run has failed. */
WM_DEVICE unsigned wl_trim(wl_batch batch, unsigned words, wl_occasion occasion)
{
    wl_local *local = wl_block();
    unsigned entries = wl_entries_in(batch), tasks = wl_tasks_in(batch);
    unsigned kept = 0;
    int32_t idle = WL_IDLE_UNKNOWN;
    bool overflowed = wl_map_of(batch)->overflowed, halves = tasks <= 2 * WL_KEEP;
    if (WM_RARELY(occasion == WL_OVERDUE) && !wl_look_around(false))
        return 0;
    if (occasion == WL_RECEIVED) {
        kept = tasks <= WL_MOST_TASKS ? entries : 0;
    } else if (!overflowed && tasks <= WL_KEEP) {
        kept = entries;
    } else if (!overflowed && (halves || tasks <= WL_PARCEL)) {
        /* Work that grows slowly is halved. Work that grows quickly is all sent, or the part that
         * is kept would run far ahead of the rest. */
        bool knows = halves && local->saw_idle;
        if (!knows && occasion != WL_OVERDUE && !wl_look_around(false))
            return 0;
        idle = knows ? 1 : local->idle;
        kept = idle <= 0 && tasks <= WL_PARCEL ? entries : halves ? (entries + 1) / 2 : 0;
    }
    return overflowed || kept < entries ? wl_share(batch, words, kept, idle) : tasks;
}

/* Brings a batch to a size that the block should run, and gets work if none is left. All threads call
 * this after a barrier, and always in their first step. Returns the tasks of the batch, which are 0
 * only at the end. It must be called again within `patience` batches, which it renews. */
WM_DEVICE_LARGE unsigned wl_settle(wl_batch batch, unsigned words, wl_filter filter,
                                   unsigned *patience)
{
    wl_local *local = wl_block();
    wl_occasion occasion = *patience ? WL_FINISHED : WL_OVERDUE;
    bool pushed_early = false;
    if (occasion == WL_OVERDUE)
        *patience = WL_PATIENCE;
    do {
        unsigned tasks = 0;
        /* Narrow work waits for each test here, so the usual case has only one. */
        if (!WM_RARELY(!local->arrived | wl_dives())) {
            tasks = wl_trim(batch, words, occasion);
        } else if (local->arrived) {
            tasks = wl_dive(batch, words);
            *patience = local->stacked ? 1 : *patience;
        } else {
            /* `open` does not count what was pushed before the first step, so that must not run. */
            pushed_early = wl_tasks_in(batch) || wl_map_of(batch)->overflowed;
        }
        if (tasks > 0)
            return tasks;
    } while (!pushed_early && !local->failed &&
             (occasion = wl_refill(batch, words, filter)) != WL_NO_MORE);
    if (wl_leads_couriers()) {
        if (local->turned)
            wm_store32(&local->list->state.turned, 1, WM_RELAXED);
        if (pushed_early || (WL_BY_PRIORITY && wl_unsent(local->phase.pile)))
            wl_fail(local->list, WM_WORKLIST_BAD_LAUNCH); /* unless it has failed already */
        wl_close_block();
        wl_depart(local->list);
    }
    return 0;
}

#endif
