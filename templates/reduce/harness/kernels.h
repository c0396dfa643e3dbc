/* The timed kernels: the same loads and stores around every backend. */
#ifndef WR_KERNELS_H
#define WR_KERNELS_H

#include "templates/reduce/harness/standalone.h"
#include "templates/reduce/module.h"

/* Reduces `count` rows from `first_row`. A caller outside the group loads nothing. */
WM_DEVICE void wr_rows(const wr_args *args, wm_mask group, size_t first_row, unsigned count)
{
    const wt_bits *values = (const wt_bits *)args->values + first_row * wm_wave_size() + wm_lane();
    wt_bits *results = (wt_bits *)args->results + first_row;
    wt_word rows[WR_ROWS];
    WM_UNROLL
    for (unsigned row = 0; row < count; row++)
        rows[row] = count > 1 || group >> wm_lane() & 1 ? values[(size_t)row * wm_wave_size()] : 0;
    wr_reduce(group, rows, count);
    if (wm_lane() == wm_first(group)) {
        if (count == WR_ROWS)
            results = (wt_bits *)__builtin_assume_aligned(results, 16);
        WM_UNROLL
        for (unsigned row = 0; row < count; row++)
            results[row] = (wt_bits)rows[row];
    }
}

WM_DEVICE void wr_wave(const wr_args *args, wm_mask mask, bool whole)
{
    size_t wave = (size_t)wm_block() * (WR_BLOCK_SIZE / wm_wave_size()) +
                  wm_thread_in_block() / wm_wave_size();
    size_t row = wave * WR_ROWS;
    if (!whole && !(mask >> wm_lane() & 1))
        return;
    if ((row + WR_ROWS) * wm_wave_size() <= args->count) {
        wr_rows(args, mask, row, WR_ROWS);
        return;
    }
    /* The last wave takes its rows one at a time. Lanes leave as the values end, unless the
     * backend needs them all. */
    for (; row * wm_wave_size() + (WR_TAKES_MASK ? wm_lane() : 0) < args->count; row++) {
        size_t left = args->count - row * wm_wave_size();
        wr_rows(args, left < wm_wave_size() ? mask & wm_first_lanes((unsigned)left) : mask, row, 1);
    }
}

WM_DENSE_KERNEL(WR_BLOCK_SIZE, 2048) wr_whole_waves(wr_args args)
{
    wr_wave(&args, wm_first_lanes(wm_wave_size()), true);
}
WM_ENTRY(wr_whole_waves, wr_args);

#if WR_TAKES_MASK
WM_DENSE_KERNEL(WR_BLOCK_SIZE, 2048) wr_masked(wr_args args)
{
    wr_wave(&args, (wm_mask)args.mask, false);
}
WM_ENTRY(wr_masked, wr_args);
#endif

WM_EXPORT void wm_module(wr_module *module)
{
    module->whole_waves = WM_ENTRY_OF(wr_whole_waves);
#if WR_TAKES_MASK
    module->masked = WM_ENTRY_OF(wr_masked);
#endif
}

#endif
