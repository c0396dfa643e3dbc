/* A fifo's calls on the device. Pass `item_bytes` and the flags as constants.
 *
 * A cell belongs to whoever holds its number, and a call takes effect when the number enters or
 * leaves `used`. There are as many cells as either queue holds, so giving a number always succeeds. */
#ifndef WQ_FIFO_CALLS_H
#define WQ_FIFO_CALLS_H

#include "templates/queue/fifo/layout.h"

typedef enum {
    WQ_FIFO_TRY,
    WQ_FIFO_SURE,    /* there is room, or a value, or there will be */
    WQ_FIFO_IN_LINE, /* waits, but answers WM_BUSY if it loses its place in line */
} wq_fifo_manner;

WM_DEVICE bool wq_fifo_may_pass(wq_fifo_parts parts, wq_sized_queue *queue, wm_result refusal)
{
    if (!WQ_FIFO_UNBOUNDED || refusal != WM_EXHAUSTED)
        return refusal == WM_BUSY || refusal == WM_FULL;
    wm_queue_state state = {0, 0, 0, 0};
    wq_sized_inspect(parts.log_capacity, queue, &state);
    (void)parts;
    return !state.overrun;
}

/* One call on `used` or `free`. */
WM_DEVICE wm_result wq_fifo_ask(wq_fifo_parts parts, wq_sized_queue *queue, bool enqueues,
                                wq_fifo_manner manner, uint64_t *value)
{
#ifdef WQ_SIZED_HAS_ROUNDS
    if (manner == WQ_FIFO_IN_LINE && !enqueues)
        return wq_sized_dequeue_round(parts.log_capacity, queue, value);
#endif
#if WQ_HAS_WAIT
    if (manner != WQ_FIFO_TRY)
        return enqueues ? wq_sized_enqueue(parts.log_capacity, queue, *value)
                        : wq_sized_dequeue(parts.log_capacity, queue, value);
#endif
    bool sure = manner == WQ_FIFO_SURE;
    wm_mask group = sure ? wm_active() : 0;
    wm_result result = WM_BUSY;
    wm_wait wait = wm_wait_begin();
    for (bool again = true;; wm_wait_pause(&wait, 256)) {
        if (again) {
            result = enqueues ? wq_sized_try_enqueue(parts.log_capacity, queue, *value)
                              : wq_sized_try_dequeue(parts.log_capacity, queue, value);
            again = sure && result != WM_OK && wq_fifo_may_pass(parts, queue, result);
        }
        if (!sure || !wm_any(group, again))
            break;
    }
    wm_wait_end(&wait);
    return result;
}

WM_DEVICE void wq_fifo_copy_cell(wq_fifo_parts parts, size_t item_bytes, uint64_t number,
                                 bool writes, void *item)
{
    wm_pair *cell = (wm_pair *)(parts.cells + number * wq_fifo_cell_bytes(item_bytes));
    WM_UNROLL
    for (size_t at = 0; at < item_bytes; at += sizeof *cell, cell++) {
        size_t bytes = item_bytes - at < sizeof *cell ? item_bytes - at : sizeof *cell;
        wm_pair piece = {0, 0};
        if (writes) {
            WM_COPY(&piece, (char *)item + at, bytes);
            *cell = piece;
        } else {
            piece = *cell;
            WM_COPY((char *)item + at, &piece, bytes);
        }
    }
}

/* These two stand around the use of a cell. They acquire its last holder's use, and release this
 * one to the next holder, where a relaxed queue does not. */
WM_DEVICE void wq_fifo_enter_cell(void)
{
    wm_fence(WQ_ACQUIRE == WM_RELAXED ? WM_ACQUIRE : WM_RELAXED);
}

WM_DEVICE void wq_fifo_leave_cell(void)
{
    wm_fence(WQ_RELEASE == WM_RELAXED ? WM_RELEASE : WM_RELAXED);
}

/* Once this has failed it always will, so a caller that then finds `free` empty found no cell. */
WM_DEVICE bool wq_fifo_take_fresh(wq_fifo_parts parts, uint64_t *number)
{
    uint64_t *fresh = &parts.header->fresh;
    if (wm_load64(fresh, WM_RELAXED) >> parts.log_capacity)
        return false;
    *number = wm_take_tickets(wm_peers(fresh), fresh, WM_RELAXED);
    return !(*number >> parts.log_capacity);
}

/* Lanes that stay together from step to step share their atomics. But one that has a cell must not
 * be held back for a neighbour that is further down the line. */
WM_DEVICE void wq_fifo_regroup(wm_mask group, wq_fifo_manner manner)
{
    if (manner != WQ_FIFO_IN_LINE)
        wm_wave_sync(group);
}

/* Enqueues or dequeues one item. If `item` is NULL, its contents are junk or are dropped. */
WM_DEVICE wm_result wq_fifo_call(wq_fifo_parts parts, size_t item_bytes, bool enqueues,
                                 wq_fifo_manner manner, void *item)
{
    uint64_t value = 0;
    if (WQ_FIFO_HAS_RECORDS && wm_flat_thread() >= parts.threads)
        return WM_NO_RECORD;
    if (!wq_fifo_has_cells(item_bytes)) {
        size_t bytes = item_bytes < sizeof value ? item_bytes : sizeof value;
        if (item && enqueues)
            WM_COPY(&value, item, bytes);
        wm_result result = wq_fifo_ask(parts, parts.used, enqueues, manner, &value);
        if (item && !enqueues && result == WM_OK)
            WM_COPY(item, &value, bytes);
        return result;
    }
    wm_mask group = wm_active();
    wm_result result = WM_OK;
    bool has_fresh = enqueues && wq_fifo_take_fresh(parts, &value);
    wq_fifo_regroup(group, manner);
    if (enqueues && !has_fresh)
        wm_after_update(); /* the fresh cells ran out before `free` is found empty */
    if (!has_fresh)
        result = wq_fifo_ask(parts, enqueues ? parts.free : parts.used, false, manner, &value);
    wq_fifo_regroup(group, manner);
    if (result == WM_OK) {
        wq_fifo_enter_cell();
        if (item)
            wq_fifo_copy_cell(parts, item_bytes, value, enqueues, item);
        wq_fifo_leave_cell();
        wm_result given =
            wq_fifo_ask(parts, enqueues ? parts.used : parts.free, true, WQ_FIFO_SURE, &value);
        result = enqueues ? given : WM_OK;
    }
    wq_fifo_regroup(group, manner);
    return enqueues && result == WM_EMPTY ? WM_FULL : result;
}

#if WQ_HAS_WAIT
/* Lanes that wait in line keep their cells until their whole wave has some. That can be three waves:
 * the first in either line, and the one that took the last fresh cells. A fifo with too few cells for
 * that polls instead. */
WM_DEVICE wm_result wq_fifo_wait(wq_fifo_parts parts, size_t item_bytes, bool enqueues, void *item)
{
    if (!wq_fifo_has_cells(item_bytes))
        return wq_fifo_call(parts, item_bytes, enqueues, WQ_FIFO_SURE, item);
    bool has_lines = (size_t)1 << parts.log_capacity >= 4 * WM_MAX_WAVE;
    wm_result result;
    wm_wait wait = wm_wait_begin();
    do {
        wm_wait_pause(&wait, 1024);
        result = wq_fifo_call(parts, item_bytes, enqueues,
                              has_lines ? WQ_FIFO_IN_LINE : WQ_FIFO_TRY, item);
    } while (result == WM_BUSY || result == WM_FULL || result == WM_EMPTY);
    wm_wait_end(&wait);
    return result;
}

/* Between the two steps an enqueue that is refused drops its cell, so another may answer WM_FULL. */
WM_DEVICE void wq_fifo_close_parts(wq_fifo_parts parts, size_t item_bytes)
{
    wq_sized_close(parts.log_capacity, parts.used);
    if (wq_fifo_has_cells(item_bytes))
        wq_sized_close(parts.log_capacity, parts.free);
}
#endif

#if WQ_HAS_BLOCK && WQ_FIFO_SIZED
/* All threads of a block call this together. Returns how many of the thread's items moved. */
WM_DEVICE unsigned wq_fifo_block_call(wq_fifo_parts parts, size_t item_bytes, bool enqueues,
                                      void *items, unsigned count)
{
    uint64_t values[WQ_ITEMS] = {0};
    bool has_cells = wq_fifo_has_cells(item_bytes);
    size_t bytes = item_bytes < sizeof *values ? item_bytes : sizeof *values;
    count = count < WQ_ITEMS ? count : WQ_ITEMS;
    if (!enqueues) {
        count = wq_sized_block_dequeue(parts.log_capacity, parts.used, values, count);
    } else if (has_cells) {
        uint64_t *counter = &parts.header->fresh, capacity = (uint64_t)1 << parts.log_capacity;
        uint64_t first = wm_load64(counter, WM_RELAXED);
        if (first < capacity)
            first = wm_add64(counter, count, WM_RELAXED);
        unsigned fresh = first >= capacity          ? 0
                         : capacity - first < count ? (unsigned)(capacity - first)
                                                    : count;
        wm_after_update(); /* the fresh cells ran out before `free` is found empty */
        unsigned reused =
            wq_sized_block_dequeue(parts.log_capacity, parts.free, values, count - fresh);
        WM_UNROLL
        for (unsigned i = 0; i < WQ_ITEMS; i++)
            values[i] = i < reused ? values[i] : first + (i - reused);
        count = reused + fresh;
    }
    if (has_cells)
        wq_fifo_enter_cell();
    WM_UNROLL
    for (unsigned i = 0; i < WQ_ITEMS; i++) {
        char *item = (char *)items + i * item_bytes;
        if (i < count && has_cells)
            wq_fifo_copy_cell(parts, item_bytes, values[i], enqueues, item);
        else if (i < count && enqueues)
            WM_COPY(&values[i], item, bytes);
        else if (i < count)
            WM_COPY(item, &values[i], bytes);
    }
    if (has_cells)
        wq_fifo_leave_cell();
    if (enqueues)
        return wq_sized_block_enqueue(parts.log_capacity, parts.used, values, count);
    if (has_cells)
        wq_sized_block_enqueue(parts.log_capacity, parts.free, values, count);
    return count;
}
#endif

#endif
