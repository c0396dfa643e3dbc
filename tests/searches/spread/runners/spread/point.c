#include "runners/common/device.h"
#include "runners/common/point.h"
#include "runners/search/timing.h"
#include "../../templates/spread/module.h"

static spread_args args;

static void reset(void *context)
{
    (void)context;
    wm_device_fill(args.tasks, 0, sizeof *args.tasks);
}

static void check(void *context)
{
    (void)context;
    uint32_t tasks;
    wm_download(&tasks, args.tasks, sizeof tasks);
    if (tasks != args.items << 5 * args.levels)
        wm_wrong("%u tasks ran", tasks);
}

void wm_run_point(void)
{
    args.tasks = wm_device_alloc(sizeof *args.tasks);
    args.items = (uint32_t)wm_number("items");
    args.levels = (uint32_t)wm_number("levels");
    args.pushes_early = wm_is("mistake", "early_push");
    args.hands_over_late = wm_is("mistake", "late_hand_over");
    wm_measure_search(&(wm_search){&args.memory, args.items, 32, NULL, reset, check});
}
