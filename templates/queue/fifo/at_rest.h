/* Counting, filling and draining a fifo that nothing else is using. All threads of a grid of one
 * block of WQ_FIFO_HOST_THREADS call together, and thread 0 gets the number of items. */
#ifndef WQ_FIFO_AT_REST_H
#define WQ_FIFO_AT_REST_H

#include "templates/queue/fifo/calls.h"

#if WQ_FIFO_SIZED
/* Calls that run side by side take their places in any order. So a fill enqueues junk and then
 * writes the items over it in the queue's order, and a drain reads them in place before it dequeues. */

#ifndef WQ_SIZED_HELD_BIAS
#define WQ_SIZED_HELD_BIAS 0
#endif

/* How many threads before this one voted true; `total` gets how many did in all. */
WM_DEVICE unsigned wq_fifo_rank(bool vote, unsigned *total)
{
    WM_SHARED(unsigned, by_wave, WQ_FIFO_HOST_THREADS / WM_MIN_WAVE);
    wm_mask voters = wm_ballot(wm_full_wave(), vote);
    unsigned own = wm_thread_in_block() / wm_wave_size(), rank = wm_rank(voters);
    wm_barrier(); /* the last call's reads come before these writes */
    if (wm_lane() == 0)
        by_wave[own] = wm_count(voters);
    wm_barrier(); /* and these writes before their reads */
    *total = 0;
    for (unsigned wave = 0; wave < WQ_FIFO_HOST_THREADS / wm_wave_size(); wave++) {
        rank += wave < own ? by_wave[wave] : 0;
        *total += by_wave[wave];
    }
    return rank;
}

/* `held` is the two halves of a value, which may lie in different words. */
WM_DEVICE void wq_fifo_copy_held(wq_fifo_parts parts, size_t item_bytes, uint32_t *held,
                                 bool writes, void *item)
{
    uint64_t value = wm_load32(held, WM_RELAXED) +
                     ((uint64_t)wm_load32(held + 1, WM_RELAXED) << 32) - WQ_SIZED_HELD_BIAS;
    size_t bytes = item_bytes < sizeof value ? item_bytes : sizeof value;
    if (wq_fifo_has_cells(item_bytes)) {
        wq_fifo_copy_cell(parts, item_bytes, value, writes, item);
    } else if (writes) {
        WM_COPY(&value, item, bytes);
        value += WQ_SIZED_HELD_BIAS;
        wm_store32(held, (uint32_t)value, WM_RELAXED);
        wm_store32(held + 1, (uint32_t)(value >> 32), WM_RELAXED);
    } else {
        WM_COPY(item, &value, bytes);
    }
}

/* Writes, reads or, if `items` is NULL, only counts the first `most` items of the span. */
WM_DEVICE size_t wq_fifo_walk(wq_fifo_parts parts, size_t item_bytes, wq_sized_span span,
                              bool writes, void *items, size_t most)
{
    size_t done = 0;
    for (uint64_t start = 0; start < span.count && done < most; start += WQ_FIFO_HOST_THREADS) {
        uint64_t at = start + wm_thread_in_block();
        uint32_t *held = NULL;
        if (at < span.count)
            held = (uint32_t *)wq_sized_held_at(parts.log_capacity, parts.used, span.first + at);
        unsigned found = span.count - start < WQ_FIFO_HOST_THREADS ? (unsigned)(span.count - start)
                                                                   : (unsigned)WQ_FIFO_HOST_THREADS;
        size_t place = WQ_SIZED_HAS_GAPS ? done + wq_fifo_rank(held, &found) : at;
        if (held && items && place < most)
            wq_fifo_copy_held(parts, item_bytes, held, writes, (char *)items + place * item_bytes);
        done += found;
    }
    return done < most ? done : most;
}

WM_DEVICE wq_sized_span wq_fifo_span(wq_fifo_parts parts)
{
    wm_barrier(); /* all earlier calls come before this reading */
    wq_sized_span span = wq_sized_held_span(parts.log_capacity, parts.used);
    wm_barrier(); /* and this reading before all later calls */
    return span;
}

WM_DEVICE void wq_fifo_move_junk(wq_fifo_parts parts, size_t item_bytes, bool enqueues,
                                 size_t count)
{
    unsigned callers = (unsigned)wq_fifo_at_most(parts.log_capacity, WQ_FIFO_HOST_THREADS);
    /* Where there are gaps, the room has not been counted, and a fill goes on until it is refused. */
    bool sure = !(enqueues && WQ_SIZED_HAS_GAPS), goes_on = wm_thread() < callers;
    for (size_t i = wm_thread(); wm_any(wm_full_wave(), goes_on = goes_on && i < count);
         i += callers)
        if (goes_on)
            goes_on = wq_fifo_call(parts, item_bytes, enqueues, sure ? WQ_FIFO_SURE : WQ_FIFO_TRY,
                                   NULL) == WM_OK;
}

WM_DEVICE size_t wq_fifo_count_items(wq_fifo_parts parts)
{
    wq_sized_span span = wq_fifo_span(parts);
    return WQ_SIZED_HAS_GAPS ? wq_fifo_walk(parts, 0, span, false, NULL, span.count) : span.count;
}

WM_DEVICE size_t wq_fifo_move_items(wq_fifo_parts parts, size_t item_bytes, bool enqueues,
                                    void *items, size_t count)
{
    wq_sized_span before = wq_fifo_span(parts);
    if (!enqueues) {
        count = wq_fifo_walk(parts, item_bytes, before, false, items, count);
        wm_barrier(); /* the items are read before their places are given up */
        wq_fifo_move_junk(parts, item_bytes, false, count);
        return count;
    }
    size_t room = ((size_t)1 << parts.log_capacity) - (WQ_SIZED_HAS_GAPS ? 0 : before.count);
    wq_fifo_move_junk(parts, item_bytes, true, count < room ? count : room);
    wq_sized_span added = {before.first + before.count, wq_fifo_span(parts).count - before.count};
    return wq_fifo_walk(parts, item_bytes, added, true, items, count);
}

#else
/* Nothing is known of where this queue keeps its values, so one thread makes the calls in order. */

WM_DEVICE size_t wq_fifo_count_items(wq_fifo_parts parts)
{
    wm_queue_state state = {0, 0, 0, 0};
    if (wm_thread() == 0)
        wq_sized_inspect(parts.log_capacity, parts.used, &state);
    /* Some queues count in 32 bits. */
    int32_t length = (int32_t)(state.tail - state.head);
    return length > 0 ? (size_t)length : 0;
}

WM_DEVICE size_t wq_fifo_move_items(wq_fifo_parts parts, size_t item_bytes, bool enqueues,
                                    void *items, size_t count)
{
    size_t done = 0;
    while (wm_thread() == 0 && done < count &&
           wq_fifo_call(parts, item_bytes, enqueues, WQ_FIFO_TRY,
                        (char *)items + done * item_bytes) == WM_OK)
        done++;
    return done;
}
#endif

#endif
