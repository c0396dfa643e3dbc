/* Runs the made-up work of module.h. */
#ifndef WM_HARNESS_TASKS_H
#define WM_HARNESS_TASKS_H

#include "templates/platform/checking.h"
#include "templates/worklist/harness/standalone.h"
#include "templates/worklist/module.h"

/* Its number, and then bytes that follow from that. */
typedef struct {
    uint8_t byte[WL_ITEM_BYTES];
} wm_item;

WM_DEVICE wm_item wm_item_of(uint32_t number)
{
    wm_item item;
    WM_UNROLL
    for (unsigned i = 0; i < WL_ITEM_BYTES; i++)
        item.byte[i] = (uint8_t)(i < 4 ? number >> 8 * i : (number + i) * 0x9E3779B1u >> 24);
    return item;
}

WM_DEVICE uint32_t wm_priority_of(const wm_worklist_args *args, uint32_t number)
{
    return WL_BY_PRIORITY ? number * 0x9E3779B1u & args->priority_mask : 0;
}

WM_DEVICE bool wm_is_stale(const void *context, const void *item, uint32_t priority)
{
    const wm_worklist_args *args = (const wm_worklist_args *)context;
    uint32_t number;
    WM_COPY(&number, item, sizeof number);
    if (!args->stale || number >= args->first_item[args->tasks])
        return false;
    if (args->counts_progress)
        wm_add64(&args->totals[WM_PROGRESS], 1, WM_RELAXED);
    if (!args->stale[number] || priority != wm_priority_of(args, number))
        return false;
    wm_add64(&args->totals[WM_DROPS], 1, WM_RELAXED);
    return true;
}

/* The chain after a stop. A block should soon notice, so past that the chain is cut and counted. */
WM_DEVICE void wm_go_on(const wm_worklist_args *args, wl_worker *worker, uint32_t link)
{
    wm_item item = wm_item_of(UINT32_MAX);
    wm_add64(&args->totals[link > 8 * WL_PATIENCE ? WM_OVERRUNS : WM_PROGRESS], 1, WM_RELAXED);
    if (link <= 8 * WL_PATIENCE)
        wl_push_range(worker, &item, link + 1, link + 2);
}

/* Moves the numbers of parcels and requests on, by whole rounds of the queues and of the mailboxes. */
WM_DEVICE void wm_leap(const wm_worklist_args *args)
{
    const wl_layout *layout = &wl_block()->layout;
    uint64_t parcels = args->leap & -(layout->queues * WL_QUEUE_RUN) & -layout->mailboxes;
    wm_add64(&wl_block()->list->ledger, parcels << 32, WM_RELAXED);
    args->totals[WM_LEAPT_PARCELS] = parcels;
}

WM_DEVICE void wm_push_items(const wm_worklist_args *args, wl_worker *worker, uint32_t first,
                             uint32_t end, uint32_t stride)
{
    for (uint32_t number = first; number < end; number += stride) {
        wm_item item = wm_item_of(number);
        args->notes[number] = ~number;
        wm_note_write(&args->notes[number]);
        wl_push_at(worker, wm_priority_of(args, number), &item, args->first_task[number],
                   args->first_task[number + 1]);
    }
}

WM_DEVICE void wm_run_task(const wm_worklist_args *args, wl_worker *worker, wm_item item,
                           uint32_t priority, uint32_t task)
{
    uint32_t number;
    WM_COPY(&number, &item, sizeof number);
    if (number == UINT32_MAX) {
        wm_go_on(args, worker, task);
        return;
    }
    wm_item whole = wm_item_of(number);
    bool garbled = task >= args->tasks || priority != wm_priority_of(args, number);
    WM_UNROLL
    for (unsigned i = 0; i < WL_ITEM_BYTES; i++)
        garbled |= item.byte[i] != whole.byte[i];
    if (garbled || number >= args->first_item[args->tasks] ||
        task - args->first_task[number] >=
            args->first_task[number + 1] - args->first_task[number]) {
        wm_add64(&args->totals[WM_GARBLED_ITEMS], 1, WM_RELAXED);
        return;
    }
    if (args->notes[number] != ~number || !wm_is_visible(&args->notes[number]))
        wm_add64(&args->totals[WM_STALE_NOTES], 1, WM_RELAXED);
    /* A task that runs again pushes nothing, so that a broken worklist's repeats come to an end. */
    if (wm_add32(&args->runs[task], 1, WM_RELAXED) > 0)
        return;
    if (args->counts_progress) {
        wm_add64(&args->totals[WM_PROGRESS], 1, WM_RELAXED);
        if (task == 0 && args->leap)
            wm_leap(args);
    }
    if (task == args->stopper) {
        wl_stop();
        wm_go_on(args, worker, 0);
    }
    wm_push_items(args, worker, args->first_item[task], args->first_item[task + 1], 1);
}

WL_KERNEL wm_seed(wm_worklist_args args)
{
    wl_worker worker;
    if (!wl_begin(&worker, args.memory.worklist, sizeof(wm_item)))
        return;
    wm_push_items(&args, &worker, args.first_seed + wm_thread(), args.end_seed,
                  wm_blocks() * WL_BLOCK_SIZE);
    wl_hand_over(&worker);
}
WM_ENTRY(wm_seed, wm_worklist_args);

WL_KERNEL wm_run(wm_worklist_args args)
{
    wl_worker worker;
    wm_item item;
    wl_filter filter = {wm_is_stale, &args};
    uint32_t priority, task;
    if (!wl_begin(&worker, args.memory.worklist, sizeof item))
        return;
    if (args.audits && wm_thread() == 0) {
        const wl_list *list = wl_list_in(args.memory.worklist);
        if (list->pages_in_use > WL_OUTBOXES * list->layout.blocks)
            args.totals[WM_LEAKED_PAGES] = list->pages_in_use - WL_OUTBOXES * list->layout.blocks;
    }
    wl_fix_buckets(args.delta, false);
    while (wl_step_with(&worker, filter))
        if (wl_take_at(&worker, &priority, &item, &task))
            wm_run_task(&args, &worker, item, priority, task);
}
WM_ENTRY(wm_run, wm_worklist_args);

WM_EXPORT void wm_module(wm_search_module *module)
{
    *module = wl_search_module(WM_ENTRY_OF(wm_seed), WM_ENTRY_OF(wm_run), sizeof(wm_item));
}

#endif
