/* The memory of a fifo: a queue of items of any size, with a capacity that is chosen at run time.
 *
 * An item of up to 8 bytes travels through `used` as the value. A larger one lies in a cell, whose
 * number travels, and comes back through `free`. */
#ifndef WQ_FIFO_LAYOUT_H
#define WQ_FIFO_LAYOUT_H

#include "templates/abi/results.h"
#include "templates/platform/device.h"
#include "templates/queue/fifo/standalone.h"

enum {
    WQ_FIFO_ALIGNMENT = 2 * WM_APART_BYTES,
    WQ_FIFO_HOST_THREADS = 512, /* in the block that fills, drains and counts for the host */
    WQ_FIFO_STAGED = 16384,     /* items on their way to or from the host, at most */
};

typedef struct wq_fifo_header wq_fifo_header;

typedef struct {
    wq_fifo_header *header;
    wq_sized_queue *used, *free;
    char *cells;
    unsigned log_capacity, threads;
} wq_fifo_parts;

struct wq_fifo_header {
    wq_fifo_parts parts;
    size_t answer; /* to the host's last call */
    WM_APART uint64_t
        fresh; /* cells from this one on have never been used, and are not in `free` */
};

/* Offsets from the header. Memory before `cells` starts zeroed. */
typedef struct {
    size_t used, free, cells, staged, end;
    unsigned log_capacity, threads;
} wq_fifo_plan;

/* An unbounded queue may reserve values, and the number of cells is what bounds it. */
WM_HOST_DEVICE bool wq_fifo_has_cells(size_t item_bytes)
{
    return item_bytes > sizeof(uint64_t) || WQ_FIFO_UNBOUNDED;
}

WM_HOST_DEVICE size_t wq_fifo_round_up(size_t bytes, size_t unit)
{
    return (bytes + unit - 1) / unit * unit;
}

WM_HOST_DEVICE size_t wq_fifo_cell_bytes(size_t item_bytes)
{
    return wq_fifo_has_cells(item_bytes) ? wq_fifo_round_up(item_bytes, sizeof(wm_pair)) : 0;
}

WM_HOST_DEVICE size_t wq_fifo_at_most(unsigned log_capacity, size_t count)
{
    return (size_t)1 << log_capacity < count ? (size_t)1 << log_capacity : count;
}

/* `end` is 0 if the queue does not take this capacity or this many threads. */
WM_HOST_DEVICE wq_fifo_plan wq_fifo_plan_for(size_t item_bytes, size_t capacity, size_t max_threads)
{
    wq_fifo_plan plan = {0, 0, 0, 0, 0, WQ_FIFO_SIZED ? 0 : WQ_LOG_CAPACITY, (unsigned)max_threads};
    if (capacity - 1 >= WQ_FIFO_MOST_CAPACITY || max_threads - 1 >= WQ_FIFO_MOST_THREADS)
        return plan;
    if (WQ_FIFO_THREADS_NEED_ROOM && capacity < max_threads)
        capacity = max_threads;
    while ((size_t)1 << plan.log_capacity < capacity)
        plan.log_capacity++;
    size_t for_host = wq_fifo_at_most(plan.log_capacity, WQ_FIFO_HOST_THREADS);
    if (WQ_FIFO_SIZED && plan.threads < for_host)
        plan.threads = (unsigned)for_host;
    /* The host reckons with the wide layout. A backend that falls back on a compact one needs less
     * for each value, but has one more array. */
    size_t queue =
        wq_fifo_round_up(wq_sized_bytes(plan.log_capacity, plan.threads), WQ_FIFO_ALIGNMENT) +
        WQ_FIFO_ALIGNMENT;
    plan.used = wq_fifo_round_up(sizeof(wq_fifo_header), WQ_FIFO_ALIGNMENT);
    plan.free = plan.used + queue;
    plan.cells = plan.free + (wq_fifo_has_cells(item_bytes) ? queue : 0);
    plan.staged =
        wq_fifo_round_up(plan.cells + (wq_fifo_cell_bytes(item_bytes) << plan.log_capacity), 256);
    plan.end = plan.staged + item_bytes * wq_fifo_at_most(plan.log_capacity, WQ_FIFO_STAGED);
    return plan;
}

/* With room to align it in. */
WM_HOST_DEVICE size_t wq_fifo_bytes_of(wq_fifo_plan plan)
{
    return plan.end ? plan.end + WQ_FIFO_ALIGNMENT : 0;
}

WM_HOST_DEVICE wq_fifo_header *wq_fifo_header_in(void *memory)
{
    return (wq_fifo_header *)((char *)memory + (0 - (uintptr_t)memory) % WQ_FIFO_ALIGNMENT);
}

WM_HOST_DEVICE wq_fifo_parts wq_fifo_parts_in(void *memory, wq_fifo_plan plan)
{
    char *start = (char *)wq_fifo_header_in(memory);
    wq_fifo_parts parts = {(wq_fifo_header *)start,
                           (wq_sized_queue *)(start + plan.used),
                           (wq_sized_queue *)(start + plan.free),
                           start + plan.cells,
                           plan.log_capacity,
                           plan.threads};
    return parts;
}

/* Any threads run this side by side, as they do wq_init(). */
WM_DEVICE void wq_fifo_init(wq_fifo_parts parts, size_t item_bytes, wm_queue_setup setup)
{
    setup.max_threads = parts.threads;
    if (setup.worker == 0)
        parts.header->parts = parts;
    wq_sized_init(parts.log_capacity, parts.used, setup);
    if (wq_fifo_has_cells(item_bytes))
        wq_sized_init(parts.log_capacity, parts.free, setup);
}

#endif
