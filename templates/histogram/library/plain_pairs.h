/* The kernels for the usual pairs: one row, one channel, and bins that need only the short formula or
 * a table. Without the other cases, a thread has the registers to load its next pixels while it
 * adds these. */
#ifndef WH_PLAIN_PAIRS_H
#define WH_PLAIN_PAIRS_H

#include "templates/abi/kernel.h"
#include "templates/histogram/library/pairs.h"

enum { WH_PLAIN_MEANS = WH_PROVEN | WH_TABLE };

#if WH_CHANNELS == 1

/* What comes with a sample. */
typedef enum { WH_WITH_Y, WH_WITH_FLOAT, WH_WITH_DOUBLE } wh_companion;

/* A thread's pixels, a block apart, as they are in memory: converting one would wait for its load. */
typedef struct {
    wt_bits xs[8], ys[8];
    float floats[8];
    double doubles[8];
} wh_pixels;

WM_DEVICE void wh_load_pixel(const wh_pair_args *args, wh_companion with, size_t pixel,
                             wh_pixels *pixels, unsigned i)
{
    pixels->xs[i] = ((const wt_bits *)args->x.first)[pixel];
    if (with == WH_WITH_Y)
        pixels->ys[i] = ((const wt_bits *)args->y.first)[pixel];
    else if (with == WH_WITH_FLOAT)
        pixels->floats[i] = ((const float *)args->weights.first)[pixel];
    else
        pixels->doubles[i] = ((const double *)args->weights.first)[pixel];
}

/* Pixels past the end keep what they held. */
WM_DEVICE void wh_load_pixels(const wh_pair_args *args, wh_companion with, uint32_t first,
                              unsigned count, wh_pixels *pixels)
{
    WM_UNROLL
    for (unsigned i = 0; i < count; i++)
        if (first + i * WH_BLOCK_SIZE < args->width)
            wh_load_pixel(args, with, (size_t)first + i * WH_BLOCK_SIZE, pixels, i);
}

WM_DEVICE void wh_count_plain_pairs(const wh_pair_args *args, wh_companion with)
{
    const bool has_y = with == WH_WITH_Y;
    /* As many as fit the registers, beside one finder or two. */
    const bool small = WT_BYTES <= 4 && with == WH_WITH_FLOAT;
    const unsigned count = small ? (WT_FLOAT ? 6 : 8) : WT_BYTES <= (has_y ? 4 : 8) ? 4 : 2;
    uint32_t tile = count * WH_BLOCK_SIZE, stride = wm_blocks() / args->parts * tile;
    uint32_t start = wm_block() / args->parts * tile;
    wh_pixels loaded;
    __builtin_memset(&loaded, 0, sizeof loaded);
    wh_arrive(&args->result);
    wh_load_pixels(args, with, start + wm_thread_in_block(), count, &loaded);
    wh_begin_block(&args->result, wh_pair_bytes(args));
    wh_finder x_finder = wh_start_finder(&args->x_bins, WH_PLAIN_MEANS);
    wh_finder y_finder = has_y ? wh_start_finder(&args->y_bins, WH_PLAIN_MEANS) : x_finder;
    wh_window window = wh_open_window(args, &x_finder, WH_PLAIN_MEANS, has_y);
    wt_word largest = 0;
    WM_NO_UNROLL
    for (; start < args->width; start += stride) {
        uint32_t first = start + wm_thread_in_block(), indexes[8], y_bins[8] = {0};
        wt_word xs[8], ys[8];
        double weights[8];
        WM_UNROLL
        for (unsigned i = 0; i < count; i++) {
            xs[i] = loaded.xs[i];
            ys[i] = loaded.ys[i];
            weights[i] = with == WH_WITH_FLOAT ? wm_widen(loaded.floats[i]) : loaded.doubles[i];
        }
        wh_note_samples(&largest, xs, count);
        wh_find(&args->x_bins, &x_finder, WH_PLAIN_MEANS, xs, count, UINT32_MAX, indexes);
        if (has_y)
            wh_find(&args->y_bins, &y_finder, WH_PLAIN_MEANS, ys, count, UINT32_MAX, y_bins);
        WM_UNROLL
        for (unsigned i = 0; i < count; i++) {
            bool counts =
                first + i * WH_BLOCK_SIZE < args->width && (indexes[i] | y_bins[i]) != UINT32_MAX;
            indexes[i] = !counts ? UINT32_MAX
                         : has_y ? indexes[i] * args->y_bins.bins + y_bins[i]
                                 : indexes[i];
        }
        /* Any earlier, and these would not fit the registers. */
        wh_load_pixels(args, with, first + stride, count, &loaded);
        wh_add_pairs(args, window, !has_y, indexes, weights, count);
    }
    wh_end_counting(&args->result, largest);
    wh_deliver_window(&args->result, window, !has_y);
}

WM_DENSE_KERNEL(WH_BLOCK_SIZE, 1024) wh_plain_plane(wh_pair_args args)
{
    wh_count_plain_pairs(&args, WH_WITH_Y);
}
WM_ENTRY(wh_plain_plane, wh_pair_args);

WM_DENSE_KERNEL(WH_BLOCK_SIZE, 1024) wh_plain_floats(wh_pair_args args)
{
    wh_count_plain_pairs(&args, WH_WITH_FLOAT);
}
WM_ENTRY(wh_plain_floats, wh_pair_args);

WM_DENSE_KERNEL(WH_BLOCK_SIZE, 1024) wh_plain_doubles(wh_pair_args args)
{
    wh_count_plain_pairs(&args, WH_WITH_DOUBLE);
}
WM_ENTRY(wh_plain_doubles, wh_pair_args);

#endif

static inline wm_kernel wh_pair_kernel(const wh_pair_args *args)
{
    bool has_y = args->y_bins.bins > 0, weighted = args->weights.first;
#if WH_CHANNELS == 1
    if (args->rows == 1 && has_y != weighted &&
        ((args->x_bins.means | args->y_bins.means) & ~WH_PLAIN_MEANS) == 0)
        return has_y               ? WM_ENTRY_OF(wh_plain_plane)
               : args->f64_weights ? WM_ENTRY_OF(wh_plain_doubles)
                                   : WM_ENTRY_OF(wh_plain_floats);
#endif
    return !has_y     ? WM_ENTRY_OF(wh_weighted)
           : weighted ? WM_ENTRY_OF(wh_weighted_plane)
                      : WM_ENTRY_OF(wh_plane);
}

#endif
