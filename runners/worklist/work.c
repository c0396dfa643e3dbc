#include "runners/worklist/work.h"

#include <inttypes.h>

#include "runners/common/device.h"
#include "runners/common/point.h"
#include "runners/common/stats.h"

const char *const wm_shape_names[WM_SHAPES] = {"narrow", "wide", "hubs", "floods", "mixed"};

enum { MIXED_STRETCH = 256 }; /* tasks between changes of shape */

/* Each power of two below 2^bits is about as likely. */
static uint32_t any_size(uint64_t *random, unsigned bits)
{
    uint32_t power = 1u << wm_random_below(random, bits);
    return power + (uint32_t)wm_random_below(random, power);
}

static uint32_t pushes_of_task(wm_work_shape shape, uint64_t *random)
{
    switch (shape) {
    case WM_NARROW: /* with ranges of 2 on average, the work neither grows nor shrinks */
        return (uint32_t)wm_random_below(random, 2);
    case WM_HUBS:
        return wm_random_below(random, 64) == 0;
    case WM_FLOODS:
        return wm_random_below(random, 64) == 0 ? any_size(random, 11) : 0;
    default:
        return (uint32_t)wm_random_below(random, 3);
    }
}

static uint32_t length_of_range(wm_work_shape shape, uint64_t *random)
{
    return shape == WM_HUBS     ? any_size(random, 16)
           : shape == WM_FLOODS ? 1
           : shape == WM_NARROW ? 1 + (uint32_t)wm_random_below(random, 3)
                                : 1 + (uint32_t)wm_random_below(random, 8);
}

static const uint32_t *upload(const uint32_t *words, size_t count)
{
    uint32_t *copy = wm_device_alloc(count * sizeof *copy);
    wm_upload(copy, words, count * sizeof *copy);
    return copy;
}

wm_work wm_work_new(wm_work_shape shape, uint32_t tasks, uint64_t seed)
{
    wm_work work = {.label = "",
                    .args = {.tasks = tasks, .priority_mask = 0xFFF, .stopper = UINT32_MAX}};
    uint32_t *first_task = wm_host_alloc(((size_t)tasks + 1) * sizeof *first_task);
    uint32_t *first_item = wm_host_alloc(((size_t)tasks + 1) * sizeof *first_item);
    uint32_t made = 0, pushes = 1 + (uint32_t)wm_random_below(&seed, 1 + tasks / 256);
    wm_work_shape now = shape == WM_MIXED ? WM_WIDE : shape;
    for (uint32_t task = 0;; task++) {
        /* The task before this one pushes more than it chose to if the work would die out. */
        for (; made < tasks && (pushes > 0 || made == task); pushes -= pushes > 0) {
            uint32_t length = length_of_range(now, &seed);
            made += length < tasks - made ? length : tasks - made;
            first_task[++work.items] = made;
        }
        first_item[task] = work.items;
        if (task == tasks)
            break;
        if (shape == WM_MIXED && task % MIXED_STRETCH == 0)
            now = (wm_work_shape)wm_random_below(&seed, WM_MIXED);
        pushes = pushes_of_task(now, &seed);
    }
    work.seeds = work.args.end_seed = first_item[0];
    work.first_task = first_task;
    work.first_item = first_item;
    work.runs = wm_host_alloc(tasks * sizeof *work.runs);
    work.args.first_task = upload(first_task, (size_t)work.items + 1);
    work.args.first_item = upload(first_item, (size_t)tasks + 1);
    work.args.runs = wm_device_alloc(tasks * sizeof *work.args.runs);
    work.args.notes = wm_device_alloc(work.items * sizeof *work.args.notes);
    work.args.totals = wm_device_alloc(WM_TOTALS * sizeof *work.args.totals);
    return work;
}

void wm_work_spoil(wm_work *work)
{
    uint8_t *copy = wm_device_alloc(work->items);
    work->stale = wm_host_alloc(work->items);
    for (uint32_t item = 0; item < work->items; item += 2)
        work->stale[item] = work->first_item[work->first_task[item]] ==
                            work->first_item[work->first_task[item + 1]];
    wm_upload(copy, work->stale, work->items);
    work->args.stale = copy;
}

void wm_work_reset(void *context)
{
    wm_work *work = context;
    wm_device_fill(work->args.runs, 0, work->args.tasks * sizeof *work->args.runs);
    wm_device_fill(work->args.notes, 0, work->items * sizeof *work->args.notes);
}

uint64_t wm_work_check(wm_work *work, bool whole)
{
    uint64_t totals[WM_TOTALS];
    wm_download(totals, work->args.totals, sizeof totals);
    wm_download(work->runs, work->args.runs, work->args.tasks * sizeof *work->runs);
    work->leapt_parcels = work->runs[0] ? totals[WM_LEAPT_PARCELS] : 0;
    if (totals[WM_GARBLED_ITEMS])
        wm_wrong("%s%" PRIu64 " tasks got an item or an index that was never pushed", work->label,
                 totals[WM_GARBLED_ITEMS]);
    if (totals[WM_STALE_NOTES])
        wm_wrong("%s%" PRIu64 " tasks did not see what was written before their push", work->label,
                 totals[WM_STALE_NOTES]);
    if (totals[WM_OVERRUNS])
        wm_wrong("%sa block went on long after the run was stopped", work->label);
    if (totals[WM_LEAKED_PAGES])
        wm_wrong("%s%" PRIu64 " pages were never freed", work->label, totals[WM_LEAKED_PAGES]);
    for (uint32_t task = 0; task < work->args.tasks; task++)
        if (work->runs[task] > 1)
            wm_wrong("%stask %u ran %u times", work->label, task, work->runs[task]);
    for (uint32_t task = 0, item = 0; whole && task < work->args.tasks; task++) {
        item += task == work->first_task[item + 1];
        if (work->runs[task] == 0 && !(work->stale && work->stale[item]))
            wm_wrong("%stask %u never ran, and no lack of room was reported", work->label, task);
    }
    return totals[WM_DROPS];
}
