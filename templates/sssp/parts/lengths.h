#ifndef WS_LENGTHS_H
#define WS_LENGTHS_H

#include "templates/platform/device.h"
#include "templates/sssp/module.h"

/* A whole sum that overflows is the distance of a vertex that is not reached, so it never wins. */
WM_DEVICE uint32_t ws_sum(const wm_sssp_args *args, uint32_t a, uint32_t b)
{
    float x, y;
    uint32_t real;
    WM_COPY(&x, &a, sizeof x);
    WM_COPY(&y, &b, sizeof y);
    x += y;
    WM_COPY(&real, &x, sizeof real);
    return args->real ? real : a + b < a ? UINT32_MAX : a + b;
}

WM_DEVICE uint32_t ws_distance(const wm_sssp_args *args, uint32_t vertex)
{
    return ~wm_load32(&args->nearness[vertex], WM_RELAXED);
}

/* True if that is less than the vertex had. */
WM_DEVICE bool ws_lower(const wm_sssp_args *args, uint32_t vertex, uint32_t distance)
{
    return wm_max32(&args->nearness[vertex], ~distance, WM_RELAXED) < ~distance;
}

/* A whole wave adds its lanes' visits to the total. */
WM_DEVICE void ws_count_visits(const wm_sssp_args *args, uint32_t visits)
{
    uint64_t sum = wm_wave_sum64(wm_full_wave(), visits);
    if (wm_lane() == 0 && sum)
        wm_add64(&args->totals->visits, sum, WM_RELAXED);
}

#endif
