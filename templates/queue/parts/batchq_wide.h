/* BatchQ's wide layout: a value and its turn share 16 bytes. A value is then published by the store
 * that writes it, and a relaxed queue needs no fence.
 *
 * A slot takes about a microsecond to pass from enqueuer to dequeuer and back, which limits a small
 * ring. So a small queue has spare slots. A free slot then no longer shows that an enqueue ticket is
 * covered, and the enqueuer reads the dequeue gate as well. */
#ifndef WQ_BATCHQ_WIDE_H
#define WQ_BATCHQ_WIDE_H

#include "templates/queue/fifo/extents.h"
#include "templates/queue/parts/batchq_gates.h"
#include "templates/queue/parts/batchq_shares.h"
#include "templates/queue/slots/tagged.h"

typedef struct {
    WM_APART wm_pair slot[WQ_EXTENT(WQ_SLOTS)];
} wq_slots;

#define WQ_SLOTS_GROWTH WQ_GROWTH(wm_pair, WQ_SLOTS)
#define WQ_SLOT(slots, number) WQ_PAST((slots)->slot, 0)[number]

WM_DEVICE void *wq_value_at(wq_slots *slots, size_t slot)
{
    return wq_tagged_value_at(&WQ_SLOT(slots, slot));
}

/* A slot has two turns in each lap of the ring, and their count may wrap. */
WM_DEVICE uint32_t wq_turn_of(uint64_t ticket, wq_side side)
{
    return 2 * (uint32_t)(ticket / WQ_STEP / WQ_SLOTS) + (side == WQ_DEQUEUE);
}

WM_DEVICE void wq_slots_init(wq_slots *slots, wm_queue_setup setup)
{
    for (size_t i = setup.worker; i < WQ_SLOTS; i += setup.workers) {
        uint64_t ticket = (setup.first_ticket + i) * WQ_STEP;
        WQ_SLOT(slots, wq_slot_of(ticket, 0)) = wq_tagged(wq_turn_of(ticket, WQ_ENQUEUE), 0);
    }
}

/* Reads the slots of `wanted`, a set of the lane's values. */
WM_DEVICE void wq_peek(wq_slots *slots, wq_side side, uint64_t first, wq_share share,
                       unsigned wanted, unsigned most, wm_pair *seen)
{
    WM_UNROLL
    for (unsigned i = 0; i < most; i++) {
        /* A dequeuer acquires what the enqueuer wrote before its fence. */
        if (wanted >> i & 1)
            seen[i] = wm_load_words(&WQ_SLOT(slots, wq_slot_of(first, wq_place(share, i))),
                                    side == WQ_DEQUEUE ? WQ_ACQUIRE : WM_RELAXED);
    }
}

/* Serves those of `wanted` whose slots were seen at their turn, and returns that set. */
WM_DEVICE unsigned wq_use_turns(wq_slots *slots, wq_side side, uint64_t first, wq_share share,
                                unsigned wanted, unsigned most, const wm_pair *seen,
                                uint64_t *values)
{
    unsigned served = 0;
    WM_UNROLL
    for (unsigned i = 0; i < most; i++) {
        uint32_t turn = wq_turn_of(first + (uint64_t)wq_place(share, i) * WQ_STEP, side);
        if (!(wanted >> i & 1) || !wq_is_at_turn(seen[i], turn))
            continue;
        if (side == WQ_DEQUEUE)
            values[i] = wq_untagged(seen[i]);
        wm_store_words(&WQ_SLOT(slots, wq_slot_of(first, wq_place(share, i))),
                       wq_tagged(turn + 1, values[i]), WM_RELAXED);
        served |= 1u << i;
    }
    return served;
}

/* The set of the lane's values that go with the group's first `count` tickets. */
WM_DEVICE unsigned wq_set_within(wq_share share, unsigned most, unsigned count)
{
    return (1u << wq_count_live(share, most, count)) - 1;
}

/* Whether a slot can be at its turn for a ticket that is not covered. */
WM_DEVICE bool wq_has_spare(wq_side side)
{
    return side == WQ_ENQUEUE && WQ_SLOTS > WQ_CAPACITY;
}

/* Serves one ticket a lane if all their slots are ready, and otherwise none. */
WM_DEVICE bool wq_serve_at_once(wq_gates *gates, wq_slots *slots, wq_side side, wm_mask group,
                                uint64_t first, unsigned rank, uint64_t *value)
{
    wq_share share = {1, rank, 0};
    wm_pair seen;
    bool reads_head = wq_has_spare(side) && rank == 0;
    /* Ahead of the slot's load, which its ordering would otherwise wait for. */
    uint64_t head = reads_head ? wq_read_other(gates, side) : 0;
    wq_peek(slots, side, first, share, 1, 1, &seen);
    /* Releases the enqueuer's earlier writes to whoever reads its slot. The loads are on their way. */
    if (side == WQ_ENQUEUE)
        wm_fence(WQ_RELEASE);
    unsigned count = wm_count(group);
    uint32_t turn = wq_turn_of(first + (uint64_t)rank * WQ_STEP, side);
    bool uncovered =
        reads_head && wq_count_covered(side, first, wq_watch_begin(first, count), head) < count;
    if (WM_RARELY(wm_ballot(group, uncovered || !wq_is_at_turn(seen, turn))))
        return false;
    if (wq_has_spare(side))
        wm_wave_sync(group); /* the leader's reading of the gate comes before each lane's return */
    if (side == WQ_DEQUEUE)
        *value = wq_untagged(seen);
    wm_store_words(&WQ_SLOT(slots, wq_slot_of(first, rank)), wq_tagged(turn + 1, *value),
                   WM_RELAXED);
    return true;
}

/* Keeps an enqueuer that is laps from its turn off the dequeue gate, where its polls would delay the
 * adds that it waits for. A lap takes two trips to the cache, and it sleeps for about one. The whole
 * group calls this, since a lane that sleeps alone is woken early. */
WM_DEVICE void wq_doze(uint64_t first, uint64_t head)
{
    enum { LAP_NS = 300, MOST_LAPS = 32 };
    int64_t laps = (int64_t)(first - wq_reach(WQ_ENQUEUE, head)) / (int64_t)WQ_LAP - 1;
    if (laps > 0 && !(head & WQ_FLAGS))
        wm_pause(LAP_NS * (unsigned)(laps < MOST_LAPS ? laps : MOST_LAPS));
}

/* Polls the slots of `unserved`, serves those that it can, and returns the rest. */
WM_DEVICE unsigned wq_poll(wq_gates *gates, wq_slots *slots, wq_side side, wm_mask group,
                           uint64_t first, wq_watch watch, wq_share share, unsigned unserved,
                           unsigned most, uint64_t *values, bool is_first)
{
    wm_pair seen[WQ_ITEMS];
    bool has_spare = wq_has_spare(side);
    uint64_t head = has_spare && wm_leads(group) ? wq_read_other(gates, side) : 0;
    wq_peek(slots, side, first, share, unserved, most, seen);
    /* Releases the enqueuer's earlier writes to whoever reads the slots that it goes on to store.
     * The loads are on their way meanwhile. */
    if (side == WQ_ENQUEUE && is_first)
        wm_fence(WQ_RELEASE);
    unsigned wanted = unserved;
    if (has_spare) {
        unsigned covered = wq_count_covered(side, first, watch, head);
        wm_wave_sync(group); /* the leader's reading of the gate comes before each lane's return */
        covered = wm_shuffle32(group, covered, wm_first(group));
        wanted &= wq_set_within(share, most, covered);
        if (covered == 0 && watch.live > 0)
            wq_doze(first, wm_shuffle64(group, head, wm_first(group)));
    }
    return unserved & ~wq_use_turns(slots, side, first, share, wanted, most, seen, values);
}

/* Moves a group's values through the slots of `count` tickets, at most `most` a lane. Returns how
 * many tickets were live; those have all been served. */
WM_DEVICE_LARGE unsigned wq_serve(wq_gates *gates, wq_slots *slots, wq_side side, bool waits,
                                  wm_mask group, uint64_t first, unsigned count, wq_share share,
                                  unsigned most, uint64_t *values)
{
    wq_watch watch = wq_watch_begin(first, count);
    unsigned unserved = wq_set_within(share, most, count);
    unserved =
        wq_poll(gates, slots, side, group, first, watch, share, unserved, most, values, true);
    if (!WM_RARELY(wm_any(group, unserved != 0)))
        return count;
    wm_wait wait = wm_wait_begin();
    unsigned polls = 1;
    do {
        unsigned live = wq_keep_watch(gates, side, group, first, waits, polls++, &watch);
        unserved &= wq_set_within(share, most, live);
        wm_wait_pause(&wait, WQ_BACKOFF_NS);
        unserved =
            wq_poll(gates, slots, side, group, first, watch, share, unserved, most, values, false);
    } while (wm_any(group, unserved != 0));
    wm_wait_end(&wait);
    return watch.live;
}

/* Blocks gain nothing from more than this many threads on a compute unit. */
#define WQ_RESIDENT_THREADS 1024

/* Each wave of a block serves its own tickets. */
#define WQ_SERVES_WHOLE_BLOCKS 0

#endif
