/* BatchQ's wide layout: a value and its turn share 16 bytes that are read and written as one. A
 * value is then published by the store that writes it, and a relaxed queue needs no fence. */
#ifndef WQ_BATCHQ_WIDE_H
#define WQ_BATCHQ_WIDE_H

#include "templates/queue/fifo/extents.h"
#include "templates/queue/parts/batchq_gates.h"
#include "templates/queue/parts/batchq_shares.h"

static_assert(WM_HAS_PAIR, "this target has no 128-bit atomic accesses; use layout = compact");

/* `low` is the value. `high` is the ticket that the slot awaits, plus one for its dequeuer. */
typedef struct {
    WM_APART wm_pair slot[WQ_EXTENT(WQ_CAPACITY)];
} wq_slots;

#define WQ_SLOTS_GROWTH WQ_GROWTH(wm_pair, WQ_CAPACITY)
#define WQ_SLOT(slots, number) WQ_PAST((slots)->slot, 0)[number]
#define WQ_VALUE(slots, number) WQ_SLOT(slots, number).low

WM_DEVICE void wq_slots_init(wq_slots *slots, wm_queue_setup setup)
{
    for (size_t i = setup.worker; i < WQ_CAPACITY; i += setup.workers)
        WQ_SLOT(slots, i).high = (setup.first_ticket + i) * WQ_STEP;
}

/* Comes before wq_serve(), and best while the tickets are on their way. */
WM_DEVICE void wq_prepare(wq_side side)
{
    /* Releases the enqueuer's earlier writes to whoever reads the slots that it goes on to store. */
    if (side == WQ_ENQUEUE)
        wm_fence(WQ_RELEASE);
}

/* Polls the slots of `unserved`, a set of the lane's values, serves those whose turn has come, and
 * returns the rest. */
WM_DEVICE unsigned wq_poll(wq_slots *slots, wq_side side, uint64_t first, wq_share share,
                           unsigned unserved, unsigned most, uint64_t *values)
{
    wm_pair seen[WQ_ITEMS];
    WM_UNROLL
    for (unsigned i = 0; i < most; i++) {
        /* A dequeuer acquires what the enqueuer wrote before its fence. */
        if (unserved >> i & 1)
            seen[i] = wm_load_pair(&WQ_SLOT(slots, wq_slot_of(first, wq_place(share, i))),
                                   side == WQ_DEQUEUE ? WQ_ACQUIRE : WM_RELAXED);
    }
    WM_UNROLL
    for (unsigned i = 0; i < most; i++) {
        uint64_t ticket = first + (uint64_t)wq_place(share, i) * WQ_STEP;
        if (!(unserved >> i & 1) || seen[i].high != ticket + (side == WQ_DEQUEUE))
            continue;
        if (side == WQ_DEQUEUE)
            values[i] = seen[i].low;
        wm_pair next = {values[i], ticket + (side == WQ_DEQUEUE ? WQ_LAP : 1)};
        wm_store_pair(&WQ_SLOT(slots, wq_slot_of(first, wq_place(share, i))), next, WM_RELAXED);
        unserved &= ~(1u << i);
    }
    return unserved;
}

/* Moves a group's values through the slots of `count` tickets, at most `most` a lane. Returns how
 * many tickets were live; those have all been served. */
WM_DEVICE_LARGE unsigned wq_serve(wq_gates *gates, wq_slots *slots, wq_side side, bool waits,
                                  wm_mask group, uint64_t first, unsigned count, wq_share share,
                                  unsigned most, uint64_t *values)
{
    unsigned unserved = (1u << wq_count_live(share, most, count)) - 1;
    unserved = wq_poll(slots, side, first, share, unserved, most, values);
    if (!WM_RARELY(wm_any(group, unserved != 0)))
        return count;
    wq_watch watch = wq_watch_begin(first, count);
    wm_wait wait = wm_wait_begin();
    unsigned polls = 1;
    do {
        unsigned live = wq_keep_watch(gates, side, group, first, waits, polls++, &watch);
        unserved &= (1u << wq_count_live(share, most, live)) - 1;
        wm_wait_pause(&wait, WQ_BACKOFF_NS);
        unserved = wq_poll(slots, side, first, share, unserved, most, values);
    } while (wm_any(group, unserved != 0));
    wm_wait_end(&wait);
    return watch.live;
}

/* Blocks gain nothing from more than this many threads on a compute unit. */
#define WQ_RESIDENT_THREADS 1024

/* Each wave of a block serves its own tickets. */
#define WQ_SERVES_WHOLE_BLOCKS 0

#endif
