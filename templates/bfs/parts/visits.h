#ifndef WB_VISITS_H
#define WB_VISITS_H

#include "templates/bfs/module.h"
#include "templates/platform/device.h"

/* A whole wave adds its lanes' visits to the total. */
WM_DEVICE void wb_count_visits(const wm_bfs_args *args, uint32_t visits)
{
    uint64_t sum = wm_wave_sum64(wm_full_wave(), visits);
    if (wm_lane() == 0 && sum)
        wm_add64(args->visits, sum, WM_RELAXED);
}

#endif
