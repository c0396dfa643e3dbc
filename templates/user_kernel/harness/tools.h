/* The kernels with which the runner feeds and times a user's. */
#ifndef WK_HARNESS_TOOLS_H
#define WK_HARNESS_TOOLS_H

#include "templates/abi/recipe.h"
#include "templates/platform/device.h"
#include "templates/platform/vector.h"
#include "templates/user_kernel/module.h"

WM_KERNEL(WK_TOOL_THREADS) wk_make(wk_make_args args)
{
    for (size_t i = wm_thread(); i < args.count; i += (size_t)wm_blocks() * WK_TOOL_THREADS) {
        double value = wk_real_at(&args.recipe, i);
        if (args.item_bytes == sizeof value)
            ((double *)args.items)[i] = value;
        else
            ((float *)args.items)[i] = (float)value;
    }
}
WM_ENTRY(wk_make, wk_make_args);

/* Holds up the work behind it until the host has queued all of that. */
WM_KERNEL(1) wk_hold(wk_hold_args args)
{
    uint64_t start = wm_ticks();
    while (args.gate->opened < args.turn) {
        if (wm_ticks() - start > args.most_ticks) {
            args.gate->given_up = args.turn;
            return;
        }
    }
}
WM_ENTRY(wk_hold, wk_hold_args);

/* Fills the cache with lines that are clean, so that the next kernel has none to write back. */
WM_KERNEL(WK_TOOL_THREADS) wk_sweep(wk_sweep_args args)
{
    const wm_vector *vectors = (const wm_vector *)args.zeros;
    uint32_t seen = 0;
    for (size_t i = wm_thread(); i < args.bytes / sizeof *vectors;
         i += (size_t)wm_blocks() * WK_TOOL_THREADS) {
        wm_vector vector = vectors[i];
        seen |= vector.words[0] | vector.words[1] | vector.words[2] | vector.words[3];
    }
    if (seen)
        args.zeros[0] = 0;
}
WM_ENTRY(wk_sweep, wk_sweep_args);

#endif
