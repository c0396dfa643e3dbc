/* One entry of an index ring, and the ticket counters. From the top, an entry holds
 *
 *     cycle | note | (spare) | final | safe | index
 *
 * Only a ring with a slow path, and so with a patience, has a note, and a marker in its counters.
 * Cycles and notes are handled shifted to the top of a word, so that they compare correctly across
 * their wrap, unless a thread stops for half of their range in laps. */
#ifndef WQ_INDEX_ENTRY_H
#define WQ_INDEX_ENTRY_H

#include "templates/platform/device.h"
#include "templates/queue/fifo/extents.h"
#include "templates/queue/parts/standalone.h"

#define WQ_RING_SIZE (2 * (uint64_t)WQ_CAPACITY)
#define WQ_INDEX_BITS (WQ_LOG_CAPACITY ? WQ_LOG_CAPACITY + 1 : 2)
#define WQ_CONSUMED (((uint64_t)1 << WQ_INDEX_BITS) - 1) /* no index: it was taken */
#define WQ_VACANT (WQ_CONSUMED - 1)                      /* no index: none came in this cycle */
#define WQ_SAFE (WQ_CONSUMED + 1) /* no taker has passed the entry while it was occupied */
#define WQ_FINAL (2 * WQ_SAFE)    /* the request that put the index here is known to be finished */

#ifdef WQ_PATIENCE
#define WQ_CYCLE_BITS ((62 - WQ_INDEX_BITS) / 2)
#define WQ_NOTE_MASK (WQ_CYCLE_MASK >> WQ_CYCLE_BITS)
#define WQ_MARKER_BITS 16
#else
#define WQ_CYCLE_BITS (62 - WQ_INDEX_BITS)
#define WQ_NOTE_MASK 0
#define WQ_MARKER_BITS 0
#endif
#define WQ_CYCLE_MASK (UINT64_MAX << (64 - WQ_CYCLE_BITS))

WM_DEVICE uint64_t wq_cycle_of(uint64_t ticket)
{
    return ticket / WQ_RING_SIZE << (64 - WQ_CYCLE_BITS);
}

WM_DEVICE bool wq_is_older(uint64_t cycle, uint64_t than)
{
    return (int64_t)(cycle - than) < 0;
}

WM_DEVICE uint64_t wq_entry_cycle(uint64_t entry)
{
    return entry & WQ_CYCLE_MASK;
}

WM_DEVICE uint64_t wq_entry_note(uint64_t entry)
{
    return (entry & WQ_NOTE_MASK) << WQ_CYCLE_BITS;
}

WM_DEVICE uint64_t wq_entry_index(uint64_t entry)
{
    return entry & WQ_CONSUMED;
}

WM_DEVICE bool wq_is_occupied(uint64_t entry)
{
    return wq_entry_index(entry) < WQ_VACANT;
}

/* `rest` is the index and the flags. The note starts level with the cycle. */
WM_DEVICE uint64_t wq_entry_new(uint64_t cycle, uint64_t rest)
{
    return cycle | (cycle >> WQ_CYCLE_BITS & WQ_NOTE_MASK) | rest;
}

/* The entry, with its note no older than `cycle`. */
WM_DEVICE uint64_t wq_entry_noted(uint64_t entry, uint64_t cycle)
{
    if (!wq_is_older(wq_entry_note(entry), cycle))
        return entry;
    return (entry & ~(uint64_t)WQ_NOTE_MASK) | (cycle >> WQ_CYCLE_BITS & WQ_NOTE_MASK);
}

/* What follows `entry` in a later cycle. */
WM_DEVICE uint64_t wq_entry_advanced(uint64_t entry, uint64_t cycle, uint64_t rest)
{
    return cycle | (wq_entry_noted(entry, cycle) & WQ_NOTE_MASK) | rest;
}

/* What a taker that finds an older entry leaves, so that no put can use it in the taker's cycle. */
WM_DEVICE uint64_t wq_entry_passed(uint64_t entry, uint64_t cycle)
{
    if (wq_is_occupied(entry))
        return entry & ~WQ_SAFE;
    return wq_entry_advanced(entry, cycle, (entry & WQ_SAFE) | WQ_FINAL | WQ_VACANT);
}

/* A counter's word is its next ticket, above the marker. */
WM_DEVICE uint64_t wq_counter_word(uint64_t ticket)
{
    return ticket << WQ_MARKER_BITS;
}

WM_DEVICE uint64_t wq_counter_read(const uint64_t *counter, wm_order order)
{
    return wm_load64(counter, order) >> WQ_MARKER_BITS;
}

#endif
