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

WM_DEVICE void wm_push_items(const wm_worklist_args *args, wl_worker *worker, uint32_t first,
                             uint32_t end, uint32_t stride)
{
    for (uint32_t number = first; number < end; number += stride) {
        wm_item item = wm_item_of(number);
        args->notes[number] = ~number;
        wm_note_write(&args->notes[number]);
        wl_push_range(worker, &item, args->first_task[number], args->first_task[number + 1]);
    }
}

WM_DEVICE void wm_run_task(const wm_worklist_args *args, wl_worker *worker, wm_item item,
                           uint32_t task)
{
    uint32_t number;
    WM_COPY(&number, &item, sizeof number);
    wm_item whole = wm_item_of(number);
    bool garbled = task >= args->tasks;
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
    if (args->counts_progress)
        wm_add64(&args->totals[WM_PROGRESS], 1, WM_RELAXED);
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
    uint32_t task;
    if (!wl_begin(&worker, args.memory.worklist, sizeof item))
        return;
    while (wl_step(&worker))
        if (wl_take(&worker, &item, &task))
            wm_run_task(&args, &worker, item, task);
}
WM_ENTRY(wm_run, wm_worklist_args);

WM_EXPORT void wm_module(wm_search_module *module)
{
    *module = wl_search_module(WM_ENTRY_OF(wm_seed), WM_ENTRY_OF(wm_run), sizeof(wm_item));
}

#endif
