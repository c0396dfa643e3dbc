/* A worklist's global memory: counters, mailboxes, queues, and pages of entries.
 *
 * An entry is an item with a range of indices, in whole 64-bit words. Each index is one task.
 * In the priority order, the upper half of its last word is its priority. */
#ifndef WL_LAYOUT_H
#define WL_LAYOUT_H

#include "templates/abi/results.h"
#include "templates/abi/worklist.h"
#include "templates/platform/device.h"
#include "templates/worklist/parts/buckets.h"
#include "templates/worklist/parts/standalone.h"

#define WL_BY_DEPTH (WL_ORDER == 1)
#define WL_BY_PRIORITY (WL_ORDER == 2)

enum {
    WL_MOST_ITEM_BYTES = 64,
    WL_MOST_WORDS = WL_MOST_ITEM_BYTES / 8 + 1 + WL_BY_PRIORITY,
    WL_OUTBOXES = 1 + WL_BY_PRIORITY, /* of a block; the second is its pile */
    /* Several counters of a block share a word with something else, in this many low bits. Each
     * may overshoot its limit by one for each thread. */
    WL_LOW_BITS = 12,
    WL_LOW_MASK = (1 << WL_LOW_BITS) - 1,
    WL_NO_PAGE = (1 << (32 - WL_LOW_BITS)) - 1,
    WL_LOST_PAGE = WL_NO_PAGE - 1, /* none was free */
    WL_MAILBOX_BYTES = 256,
    WL_ITEMS_PER_PARCEL = 16, /* the least, on average, that the queues are sized for */
    /* Parcels in a row that go to one queue, so that a wave's calls are served together. It divides a
     * queue's capacity, or one queue could be full below the greatest backlog. */
    WL_QUEUE_RUN = WQ_CAPACITY < 4 ? WQ_CAPACITY : 4,
    /* Once the turn to depth-first is due, each block may still run a batch and send what that pushes,
     * and then needs a stack. So much is set aside for each block, in each half of the queues and
     * past the pages at which the order turns. */
    WL_SPARE_PARCELS = 8,
    WL_SPARE_PAGES = WL_BY_DEPTH ? 0 : 5,
};
/* So many items, and the pages that blocks hold, can still be numbered. */
#define WL_MOST_CAPACITY ((uint64_t)WL_PAGE << (31 - WL_LOW_BITS))

/* The first word is the range: its first index, and above that its length. */
typedef struct {
    uint64_t word[WL_MOST_WORDS];
} wl_entry;

typedef struct {
    size_t queues_at, queue_bytes, unread_at, links_at, cursors_at, pages_at, end;
    uint32_t mailboxes, queues; /* powers of two */
    uint32_t pages, item_bytes, blocks, units;
    uint32_t stride;     /* of a search for a free page; coprime to `pages` */
    uint32_t turn_pages; /* with more in use, the order turns to depth-first */
    uint32_t never_turns;
} wl_layout;

/* Why blocks should leave. */
enum { WL_ENDED = 1, WL_FAILED = 2 };

/* What the blocks report of a phase, and how it was planned. See phases.h. */
typedef struct {
    uint64_t tasks, piles; /* `piles` is their number, above that of their entries */
    uint32_t urgency;      /* the complement of their least priority */
    uint32_t voided;       /* requests, in this run */
    uint32_t number;
    wl_bucket bucket;
} wl_phase;

typedef struct {
    wm_worklist_state state;
    wl_layout layout;
    WM_APART uint32_t over;
    WM_APART uint64_t ledger; /* see exchange.h */
    WM_APART uint32_t open;   /* parcels that wait, or whose block has not yet run out of work */
    WM_APART uint64_t gate;   /* see phases.h */
    WM_APART wl_phase phase;
    WM_APART uint32_t next_page;
    uint32_t pages_in_use;
    uint32_t arrived, departed; /* blocks of this run */
} wl_list;

WM_HOST_DEVICE unsigned wl_words(size_t item_bytes)
{
    return (unsigned)(item_bytes + (WL_BY_PRIORITY ? 4 : 0) + 7) / 8 + 1;
}

WM_DEVICE uint32_t wl_priority_in(const wl_entry *entry, unsigned words)
{
    return WL_BY_PRIORITY ? (uint32_t)(entry->word[words - 1] >> 32) : 0;
}

WM_HOST_DEVICE bool wl_are_coprime(uint32_t a, uint32_t b)
{
    for (uint32_t rest; b; a = b, b = rest)
        rest = a % b;
    return a == 1;
}

WM_HOST_DEVICE size_t wl_aligned(size_t bytes)
{
    return (bytes + WM_APART_BYTES - 1) / WM_APART_BYTES * WM_APART_BYTES;
}

WM_HOST_DEVICE bool wl_shape_fits(wm_worklist_shape shape)
{
    return shape.capacity >= 1 && shape.capacity <= WL_MOST_CAPACITY && shape.item_bytes >= 1 &&
           shape.item_bytes <= WL_MOST_ITEM_BYTES && shape.blocks >= 1 &&
           shape.blocks <= WL_MOST_BLOCKS;
}

WM_HOST_DEVICE wl_layout wl_layout_of(wm_worklist_shape shape)
{
    wl_layout layout;
    layout.item_bytes = shape.item_bytes;
    layout.blocks = shape.blocks;
    layout.units = shape.units;
    layout.never_turns = shape.never_turns;
    /* Each outbox has a page that is partly written and one partly read. A block also has one that
     * it reads, and one to start its stack with. */
    layout.pages =
        (uint32_t)((shape.capacity + WL_PAGE - 1) / WL_PAGE) + (2 * WL_OUTBOXES + 2) * shape.blocks;
    layout.turn_pages = layout.pages / 2;
    if (layout.pages < layout.turn_pages + WL_SPARE_PAGES * shape.blocks)
        layout.pages = layout.turn_pages + WL_SPARE_PAGES * shape.blocks;
    layout.stride = 1;
    uint64_t parcels =
        shape.capacity / WL_ITEMS_PER_PARCEL + 2 * WL_SPARE_PARCELS * (uint64_t)shape.blocks;
    for (layout.queues = 1; (uint64_t)layout.queues * WQ_CAPACITY < parcels;)
        layout.queues *= 2;
    layout.queue_bytes = wl_aligned(wq_bytes(shape.blocks * WL_BLOCK_SIZE));
    for (layout.mailboxes = 1; layout.mailboxes < shape.units && layout.mailboxes < shape.blocks;)
        layout.mailboxes *= 2;
    layout.queues_at = sizeof(wl_list) + wl_aligned((size_t)layout.mailboxes * WL_MAILBOX_BYTES);
    layout.unread_at = layout.queues_at + layout.queues * layout.queue_bytes;
    layout.links_at = layout.unread_at + layout.pages * sizeof(uint32_t);
    layout.cursors_at = layout.links_at + layout.pages * sizeof(uint32_t);
    layout.pages_at = wl_aligned(layout.cursors_at + sizeof(uint32_t) * WL_OUTBOXES * shape.blocks);
    layout.end = layout.pages_at + (size_t)layout.pages * WL_PAGE * wl_words(shape.item_bytes) * 8;
    return layout;
}

/* The memory that a worklist needs, at any alignment; 0 if the shape is past a limit.
 *
 * Blocks keep what they can in shared memory, and the capacity is for the rest. Toward it a range
 * counts as one item for every 32 of its indices, or part of 32. */
WM_HOST_DEVICE size_t wl_bytes(wm_worklist_shape shape)
{
    return wl_shape_fits(shape) ? wl_layout_of(shape).end + WM_APART_BYTES : 0;
}

/* How many of its first bytes must be zero before wl_init(). */
WM_HOST_DEVICE size_t wl_zeroed_bytes(wm_worklist_shape shape)
{
    return wl_shape_fits(shape) ? wl_layout_of(shape).links_at + WM_APART_BYTES : 0;
}

WM_HOST_DEVICE wl_list *wl_list_in(void *memory)
{
    return (wl_list *)((char *)memory + (0 - (uintptr_t)memory) % WM_APART_BYTES);
}

/* The address of its wm_worklist_state, for the host to copy. */
WM_HOST_DEVICE void *wl_state_in(void *memory)
{
    return wl_list_in(memory);
}

WM_DEVICE uint32_t *wl_table(wl_list *list, size_t at)
{
    return (uint32_t *)((char *)list + at);
}

WM_DEVICE uint64_t *wl_mailbox_of(wl_list *list, const wl_layout *layout, uint32_t parcel)
{
    return (uint64_t *)((char *)(list + 1) +
                        (size_t)(parcel & (layout->mailboxes - 1)) * WL_MAILBOX_BYTES);
}

WM_DEVICE wq_queue *wl_queue_at(wl_list *list, const wl_layout *layout, size_t which)
{
    return (wq_queue *)((char *)list + layout->queues_at + which * layout->queue_bytes);
}

/* Parcels take turns over the queues, so that their number, unlike a queue's size, is free. */
WM_DEVICE wq_queue *wl_queue_of(wl_list *list, const wl_layout *layout, uint32_t parcel)
{
    return wl_queue_at(list, layout, parcel / WL_QUEUE_RUN & (layout->queues - 1));
}

WM_DEVICE int32_t wl_most_backlog(const wl_layout *layout)
{
    return (int32_t)(layout->queues * WQ_CAPACITY);
}

/* The first word of an entry in a page. Its other words follow WL_PAGE apart. */
WM_DEVICE uint64_t *wl_slot(wl_list *list, const wl_layout *layout, unsigned words, uint32_t page,
                            unsigned slot)
{
    return (uint64_t *)((char *)list + layout->pages_at) + (size_t)page * WL_PAGE * words + slot;
}

/* Makes an empty worklist. All threads of a kernel of any size call it. */
WM_DEVICE void wl_init(void *memory, wm_worklist_shape shape)
{
    wl_list *list = wl_list_in(memory);
    wl_layout layout = wl_layout_of(shape);
    wm_queue_setup setup = {shape.blocks * WL_BLOCK_SIZE, wm_thread(),
                            wm_blocks() * wm_block_size(), 0};
    if (setup.worker == 0) {
        for (layout.stride = layout.pages * 5 / 13; !wl_are_coprime(layout.pages, layout.stride);)
            layout.stride++;
        list->layout = layout;
    }
    for (unsigned box = setup.worker; box < WL_OUTBOXES * shape.blocks; box += setup.workers)
        wl_table(list, layout.cursors_at)[box] = (uint32_t)WL_NO_PAGE << WL_LOW_BITS | WL_PAGE;
    for (unsigned queue = 0; queue < layout.queues; queue++)
        wq_init(wl_queue_at(list, &layout, queue), setup);
}

/* Makes every block leave when it next looks. */
WM_DEVICE void wl_fail(wl_list *list, wm_worklist_status status)
{
    wm_fence(
        WM_ACQUIRE); /* an earlier failure's status, if `over` has shown it, comes before this one */
    wm_cas32(&list->state.status, WM_WORKLIST_OK, status, WM_RELAXED);
    wm_or32(&list->over, WL_FAILED, WM_RELEASE); /* releases the status */
}

WM_DEVICE bool wl_is_over(wl_list *list)
{
    return wm_load32(&list->over, WM_RELAXED) != 0;
}

#endif
