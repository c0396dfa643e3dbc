/* The worklist: irregular work inside one kernel, which runs until none is left.
 *
 * A block runs a batch of tasks, one for each thread and step, and collects the items that they push
 * as its next batch, all in shared memory. It gives work away only if it has more than WL_KEEP tasks
 * while other blocks are idle, or more than it can hold. What it gives away is run oldest first.
 * That is the order `fifo`; parts/stack.h adds `depth`, and parts/phases.h `priority`.
 *
 * Progress: blocking, but only on blocks that have started, so they need not be resident together.
 * Order: what a task wrote before a push is visible to the tasks of that item. No other is kept.
 * Room: when half is in use, the order turns to depth-first. If it still runs out, some items are
 * dropped, the kernel ends, and the state says so. */
#ifndef WL_BLOCKWISE_H
#define WL_BLOCKWISE_H

#include "templates/worklist/parts/settling.h"

enum { WL_STEPS_ALONE = 4 }; /* that a wave takes between barriers, in the oldest-first order */

/* A thread's. */
typedef struct {
    wl_batch running, filling, cleared;
    unsigned item_bytes;  /* a constant */
    unsigned thread;      /* in its block */
    unsigned done, tasks; /* of the running batch, before this step and in all */
    unsigned place;       /* of the entry that holds the thread's task */
    unsigned patience;    /* batches until the block looks around, whatever their size */
    uint32_t limit;       /* the greatest priority that a push does not defer */
    uint32_t ran;         /* tasks of the block that wl_settle() has not been told of */
    uint64_t pushed;
} wl_worker;

/* All threads of a kernel call this first, and leave if it says false. `item_bytes` is a constant. */
WM_DEVICE bool wl_begin(wl_worker *worker, void *memory, unsigned item_bytes)
{
    wl_list *list = wl_list_in(memory);
    /* The shuffle changes nothing, but makes the compiler keep the number in a register. */
    unsigned thread = wm_shuffle32(wm_active(), wm_thread_in_block(), wm_lane());
    wl_worker fresh = {wl_batch_at(0),
                       wl_batch_at(1),
                       wl_batch_at(2),
                       item_bytes,
                       thread,
                       0,
                       0,
                       0,
                       1,
                       UINT32_MAX,
                       0,
                       0};
    *worker = fresh;
    if (wm_flat_block_size() != WL_BLOCK_SIZE || wm_block_size() != WL_BLOCK_SIZE ||
        wm_blocks() > list->layout.blocks || wm_blocks_along(WM_Y) * wm_blocks_along(WM_Z) != 1 ||
        item_bytes != list->layout.item_bytes) {
        if (wm_flat_thread() == 0)
            wl_fail(list, WM_WORKLIST_BAD_LAUNCH);
        return false;
    }
    wl_map_clear(wl_map_of(worker->filling), thread);
    wl_map_clear(wl_map_of(worker->cleared), thread);
    if (wl_leads_couriers())
        wl_open_block(list);
    wm_barrier(); /* those come before the first push */
    return true;
}

/* Fixes the width of the buckets of priorities, which otherwise adapts. All threads call this alike,
 * before wl_step(). If `real`, the width and all priorities are the bits of floats from 0 up. */
WM_DEVICE void wl_fix_buckets(uint32_t width, bool real)
{
    wl_width fixed = {width, real};
    if (wl_leads_couriers())
        wl_block()->fixed = fixed;
}

/* Adds a task for each index from `first` up to `end`, all with a copy of the item. A task may
 * call it any number of times, and so may any thread of a kernel that ends with wl_hand_over().
 * In the priority order, lower priorities run roughly first; the others ignore them. */
WM_DEVICE void wl_push_at(wl_worker *worker, uint32_t priority, const void *item, uint32_t first,
                          uint32_t end)
{
    unsigned words = wl_words(worker->item_bytes);
    wl_entry entry = {{wl_range(first, end - first)}};
    if (first >= end)
        return;
    WM_COPY(&entry.word[1], item, worker->item_bytes);
    worker->pushed += end - first;
    if (WL_BY_PRIORITY)
        entry.word[words - 1] |= (uint64_t)priority << 32;
    if (!WL_BY_PRIORITY || priority <= worker->limit)
        wl_push_entry(worker->filling, words, entry);
    else if (WM_RARELY(wl_defer(words, &entry)) && wl_is_half_full(&wl_block()->phase.pile))
        wm_local_store(&wl_map_of(worker->filling)->overflowed, 1); /* so that the block turns */
}

WM_DEVICE void wl_push_range(wl_worker *worker, const void *item, uint32_t first, uint32_t end)
{
    wl_push_at(worker, 0, item, first, end);
}

WM_DEVICE void wl_push(wl_worker *worker, const void *item)
{
    wl_push_range(worker, item, 0, 1);
}

/* Moves on to the block's next tasks, for wl_take(). All threads of the block call it together,
 * until it says false: then no work is left anywhere. Items that have waited in global memory are
 * dropped if the filter calls them stale. */
WM_DEVICE bool wl_step_with(wl_worker *worker, wl_filter filter)
{
    wl_batch next = worker->filling;
    unsigned words = wl_words(worker->item_bytes), thread = worker->thread;
    /* Within a batch each wave goes at its own pace. Pushes that find no room overflow. */
    if (WM_RARELY((worker->done += WL_BLOCK_SIZE) < worker->tasks)) {
        worker->place = wl_batch_owner(worker->running, worker->done + thread);
        /* Oldest first, a long batch must not hold back what it has pushed while later work runs. */
        if (!WL_BY_PRIORITY && worker->done / WL_BLOCK_SIZE % WL_STEPS_ALONE == 0 && !wl_dives()) {
            bool full = wm_local_load(&wl_map_of(next)->overflowed) ||
                        (wm_local_load(&wl_map_of(next)->fill) & WL_LOW_MASK) + WL_BLOCK_SIZE >
                            wl_room(words);
            if (!wm_barrier_all(!full)) /* these steps' pushes come before their sending */
                wl_share(next, words, 0, WL_IDLE_UNKNOWN);
        }
        return true;
    }
    wm_barrier(); /* this batch's pushes, and their tasks' writes, come before the next batch */
    unsigned tasks = wl_tasks_in(next);
    worker->patience--;
    bool unsettled =
        (tasks - 1 >= WL_KEEP) | (wl_map_of(next)->overflowed != 0) | (worker->patience == 0);
    worker->place = wl_batch_owner(next, thread);
    if (WM_RARELY(unsettled)) {
        if (WL_BY_PRIORITY && wl_leads_couriers())
            wl_block()->phase.ran += worker->ran;
        worker->ran = 0;
        if ((tasks = wl_settle(next, words, filter, &worker->patience)) == 0)
            return false;
        if (WL_BY_PRIORITY)
            worker->limit = wl_dives() ? UINT32_MAX : wl_block()->phase.limit;
        worker->place = wl_batch_owner(next, thread);
    }
    worker->filling.map = worker->cleared.map;
    worker->filling.words = worker->running.words;
    worker->cleared = worker->running;
    wl_map_clear(wl_map_of(worker->cleared), thread);
    worker->running = next;
    worker->done = 0;
    worker->tasks = tasks;
    worker->ran += tasks;
    return true;
}

WM_DEVICE bool wl_step(wl_worker *worker)
{
    wl_filter none = {NULL, NULL};
    return wl_step_with(worker, none);
}

/* Gives the calling thread its task of this step, if it has one. Only the priority order keeps
 * priorities; in the others they are 0. */
WM_DEVICE bool wl_take_at(const wl_worker *worker, uint32_t *priority, void *item, uint32_t *index)
{
    /* A thread without a task loads some entry too, which is quicker than a branch. */
    unsigned task = worker->done + worker->thread, words = wl_words(worker->item_bytes);
    unsigned place = worker->place < wl_room(words) ? worker->place : 0;
    wl_entry entry = wl_batch_entry(worker->running, words, place);
    *index = (uint32_t)entry.word[0] + (task - wl_batch_start(worker->running, place));
    WM_COPY(item, &entry.word[1], worker->item_bytes);
    *priority = wl_priority_in(&entry, words);
    return task < worker->tasks;
}

WM_DEVICE bool wl_take(const wl_worker *worker, void *item, uint32_t *index)
{
    uint32_t priority;
    return wl_take_at(worker, &priority, item, index);
}

/* Ends the run soon, whatever work is left. Any task may call it. */
WM_DEVICE void wl_stop(void)
{
    wl_fail(wl_block()->list, WM_WORKLIST_STOPPED);
}

/* Whether the block has few tasks, so that latency, not throughput, limits it. A task may then do
 * well to load early what it might need. */
WM_DEVICE bool wl_is_narrow(const wl_worker *worker)
{
    return worker->tasks <= WL_BLOCK_SIZE;
}

/* Ends a kernel that only pushes, for a later one to run. All threads of each block call it. */
WM_DEVICE void wl_hand_over(wl_worker *worker)
{
    uint64_t pushed = wm_wave_sum64(wm_full_wave(), worker->pushed);
    if (wm_lane() == 0 && pushed)
        wm_add64(&wl_block()->list->state.tasks, pushed, WM_RELAXED);
    wm_barrier(); /* every push comes before the reading of the batch */
    /* Small parcels start many blocks at once, but the queues have no room for a worklist full of
     * them. So the kernel as a whole makes about one for each mailbox. */
    wl_share(worker->filling, wl_words(worker->item_bytes), 0,
             (int32_t)(wl_block()->layout.mailboxes / wm_blocks()));
    if (wl_leads_couriers()) {
        wl_list *list = wl_block()->list;
        /* A run that has begun, in this kernel or another, may have ended without these items. */
        if (wm_load32(&list->arrived, WM_RELAXED))
            wl_fail(list, WM_WORKLIST_BAD_LAUNCH);
        wl_close_block();
    }
}

#endif
