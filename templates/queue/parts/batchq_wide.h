/* BatchQ's wide layout: a value and its turn share 16 bytes that are read and written as one. A
 * value is then published by the store that writes it, and a relaxed queue needs no fence. */

static_assert(WM_HAS_PAIR, "this target has no 128-bit atomic accesses; use layout = compact");

/* `low` is the value. `high` is the ticket that the slot awaits, plus one for its dequeuer. */
typedef struct {
    WM_APART wm_pair slot[WQ_CAPACITY];
} wq_slots;

WM_DEVICE void wq_slots_init(wq_slots *slots, wm_queue_setup setup)
{
    for (size_t i = setup.worker; i < WQ_CAPACITY; i += setup.workers)
        slots->slot[i].high = (setup.first_ticket + i) * WQ_STEP;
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
            seen[i] = wm_load_pair(&slots->slot[wq_slot_of(first, wq_place(share, i))],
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
        wm_store_pair(&slots->slot[wq_slot_of(first, wq_place(share, i))], next, WM_RELAXED);
        unserved &= ~(1u << i);
    }
    return unserved;
}

/* Polls until each of the group's tickets is served or void. */
WM_DEVICE_COLD wq_batch wq_serve_rest(wq_gates *gates, wq_slots *slots, wq_side side, bool waits,
                                      wm_mask group, uint64_t first, wq_share share,
                                      unsigned unserved, wq_batch batch)
{
    wq_watch watch = wq_watch_begin(first, batch.live);
    wm_wait wait = wm_wait_begin();
    for (unsigned polls = 0; wm_any(group, unserved != 0); polls++) {
        wm_wait_pause(&wait, WQ_BACKOFF_NS);
        batch.live = wq_keep_watch(gates, side, group, first, waits, polls, &watch);
        WM_UNROLL
        for (unsigned i = 0; i < WQ_ITEMS; i++)
            if (wq_place(share, i) >= batch.live)
                unserved &= ~(1u << i);
        unserved = wq_poll(slots, side, first, share, unserved, WQ_ITEMS, batch.value);
    }
    wm_wait_end(&wait);
    return batch;
}

/* Moves a group's values through the slots of `count` tickets, at most `most` a lane. Returns how
 * many tickets were live; those have all been served. */
WM_DEVICE unsigned wq_serve(wq_gates *gates, wq_slots *slots, wq_side side, bool waits,
                            wm_mask group, uint64_t first, unsigned count, wq_share share,
                            unsigned most, uint64_t *values)
{
    unsigned unserved = 0;
    WM_UNROLL
    for (unsigned i = 0; i < most; i++)
        unserved |= (unsigned)(i < share.count && wq_place(share, i) < count) << i;
    unserved = wq_poll(slots, side, first, share, unserved, most, values);
    WM_NO_UNROLL
    for (unsigned polls = 1; wm_any(group, unserved != 0); polls++) {
        if (polls == WQ_PATIENCE) {
            wq_batch batch = wq_pack(side, values, share.count, most);
            batch.live = count;
            batch = wq_serve_rest(gates, slots, side, waits, group, first, share, unserved, batch);
            return wq_unpack(side, &batch, share, unserved, most, values);
        }
        unserved = wq_poll(slots, side, first, share, unserved, most, values);
    }
    return count;
}

/* Each wave of a block serves its own tickets. */
#define WQ_SERVES_WHOLE_BLOCKS 0
#define wq_serve_wave_of_block wq_serve
