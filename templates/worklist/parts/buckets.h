/* How wide a bucket of priorities is. Only speed depends on it.
 *
 * A narrow bucket wastes time, since each costs a wait for all blocks and a reading of the deferred
 * entries. A wide one wastes tasks, which run before those that would have spared them. So a bucket
 * is given a budget of tasks that outweighs its fixed costs, and the width follows from that. */
#ifndef WL_BUCKETS_H
#define WL_BUCKETS_H

#include "templates/platform/device.h"

enum {
    WL_BUDGET_PER_THREAD = 20,
    WL_BUDGET_PER_DEFERRED = 20,
};

/* A width that the user chose, or 0. If `real`, it and the priorities are the bits of floats. */
typedef struct {
    uint32_t width;
    bool real;
} wl_width;

typedef struct {
    uint64_t budget;      /* in tasks; 0 if the width is not to change */
    uint64_t deferred;    /* entries, when it began */
    uint32_t base, limit; /* its least and greatest priority, when it began */
} wl_bucket;

WM_DEVICE uint32_t wl_last_of(uint32_t base, uint64_t width)
{
    return base + width - 1 < UINT32_MAX ? (uint32_t)(base + width - 1) : UINT32_MAX;
}

WM_DEVICE uint32_t wl_last_of_fixed(uint32_t base, wl_width fixed)
{
    float from, width;
    if (!fixed.real)
        return wl_last_of(base, fixed.width);
    WM_COPY(&from, &base, sizeof from);
    WM_COPY(&width, &fixed.width, sizeof width);
    float to = from + width;
    uint32_t limit;
    WM_COPY(&limit, &to, sizeof limit);
    return limit > base ? limit : base;
}

/* The bucket after `last`, which ran `tasks` and ended with `limit`. The `deferred` entries start at
 * the priority `base`. */
WM_DEVICE wl_bucket wl_next_bucket(wl_bucket last, uint32_t limit, uint64_t tasks,
                                   uint64_t deferred, uint32_t base, wl_width fixed)
{
    wl_bucket next = {0, deferred, base, 0};
    if (fixed.width) {
        next.limit = wl_last_of_fixed(base, fixed);
        return next;
    }
    next.budget = (uint64_t)WL_BUDGET_PER_THREAD * wm_blocks() * wm_block_size() +
                  WL_BUDGET_PER_DEFERRED * deferred;
    /* Where the deferred entries multiply, so will the tasks. */
    float growth = (float)(deferred + 1) / (float)(last.deferred + 1);
    float expected = (float)(tasks + 1) * (growth > 1 && limit == last.limit ? growth : 1);
    float slack = (float)next.budget / expected;
    /* About its square root, in eighths, from 1/4 to 4: tasks grow faster than the width. */
    unsigned eighths = 2;
    while (eighths < 32 && (float)((eighths + 1) * eighths) < 64 * slack)
        eighths++;
    if (limit < last.limit && eighths < 8)
        eighths = 8; /* it has been narrowed already */
    next.limit = wl_last_of(base, (((uint64_t)limit - last.base + 1) * eighths + 7) / 8);
    return next;
}

/* A bucket is halved for each half of its budget by which it goes over. This counts the
 * halvings that `tasks` call for. */
WM_DEVICE uint64_t wl_halvings(uint64_t budget, uint64_t tasks)
{
    return budget && tasks > budget ? (tasks - budget) / (budget / 2) : 0;
}

#endif
