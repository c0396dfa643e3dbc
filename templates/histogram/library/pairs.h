/* The kernels for samples that come with something else: a weight, a second coordinate, or both.
 * The arrays need not be aligned alike, so they are read an element at a time.
 *
 * If shared memory cannot hold all counters, the blocks form teams, in which each counts one part of
 * the bins. Beyond a few parts, global atomics are faster. */
#ifndef WH_PAIRS_H
#define WH_PAIRS_H

#include "templates/histogram/library/finder.h"
#include "templates/histogram/library/result.h"

enum { WH_ANY_MEANS = WH_PROVEN | WH_CHECKED | WH_TABLE | WH_LADDER };

typedef struct {
    const char *first;
    size_t pitch;
} wh_array;

typedef struct {
    wh_array x, y, weights;
    bool f64_weights;
    uint32_t rows, width;         /* in pixels */
    uint32_t parts, span, copies; /* a span of 0 stands for global atomics */
    wh_result result;
    wh_bins x_bins, y_bins;
} wh_pair_args;

WM_HOST_DEVICE uint32_t wh_pair_bytes(const wh_pair_args *args)
{
    return (uint32_t)wh_in_vectors((size_t)args->span * args->copies *
                                   (args->weights.first ? 8 : 4));
}

enum { WH_WEIGHT_COPIES = 128 };

/* The indexes that a block counts in shared memory. */
typedef struct {
    uint32_t first, span, copies;
    bool alone; /* it has no team, so it adds the others to the result directly */
} wh_window;

/* Where the elements of `count` pixels lie, in elements from the array's first. */
WM_DEVICE void wh_locate(const wh_pair_args *args, size_t pitch, unsigned per_pixel,
                         const uint32_t *pixels, unsigned count, size_t *places)
{
    WM_UNROLL
    for (unsigned i = 0; i < count; i++)
        places[i] = pixels[i] * per_pixel;
    if (args->rows > 1) {
        WM_UNROLL
        for (unsigned i = 0; i < count; i++)
            places[i] += pixels[i] / args->width * (pitch - args->width * per_pixel);
    }
}

WM_DEVICE void wh_gather_samples(const wh_pair_args *args, wh_array array, const uint32_t *pixels,
                                 unsigned count, unsigned channel, wt_word *samples)
{
    size_t places[8];
    wh_locate(args, array.pitch / WT_BYTES, WH_CHANNELS, pixels, count, places);
    WM_UNROLL
    for (unsigned i = 0; i < count; i++)
        samples[i] = ((const wt_bits *)array.first + channel)[places[i]];
}

WM_DEVICE void wh_gather_weights(const wh_pair_args *args, const uint32_t *pixels, unsigned count,
                                 double *weights)
{
    size_t places[8];
    wh_locate(args, args->weights.pitch >> (args->f64_weights ? 3 : 2), 1, pixels, count, places);
    if (args->f64_weights) {
        WM_UNROLL
        for (unsigned i = 0; i < count; i++)
            weights[i] = ((const double *)args->weights.first)[places[i]];
    } else {
        WM_UNROLL
        for (unsigned i = 0; i < count; i++)
            weights[i] = wm_widen(((const float *)args->weights.first)[places[i]]);
    }
}

/* A caller that asks for the largest sample does not know how many of its bins are in use. A look at
 * some samples lets the block spend its memory on copies of those. */
WM_DEVICE wh_window wh_narrow_window(const wh_pair_args *args, const wh_finder *finder,
                                     unsigned means, wh_window window)
{
    uint32_t bin, pixel = (uint32_t)((uint64_t)args->rows * args->width * wm_thread_in_block() /
                                     WH_BLOCK_SIZE);
    wt_word sample;
    wh_gather_samples(args, args->x, &pixel, 1, 0, &sample);
    wh_find(&args->x_bins, finder, means, &sample, 1, 0, &bin);
    uint32_t *most = &wh_block_notes()->most, room = window.span * window.copies;
    if (bin > wm_shared_load32(most))
        wm_shared_apply32(WM_MAX, most, bin);
    wm_barrier(); /* every thread's bin comes before the read of the highest */
    window.span = wh_min(window.span, *most + *most / 4 + 2);
    while (window.copies < WH_WEIGHT_COPIES && 2 * window.copies * window.span <= room)
        window.copies *= 2;
    return window;
}

/* The whole block calls this. */
WM_DEVICE wh_window wh_open_window(const wh_pair_args *args, const wh_finder *x_finder,
                                   unsigned means, bool has_y)
{
    wh_window window = {wm_block() % args->parts * args->span, args->span, args->copies,
                        args->parts == 1};
    if (WH_NOTES_LARGEST && WH_ACTIVE == 1 && !has_y && args->result.notes_largest &&
        window.alone && args->rows * args->width > 0)
        return wh_narrow_window(args, x_finder, means, window);
    return window;
}

/* Whole waves call this, with UINT32_MAX for no index. */
WM_DEVICE void wh_add_pairs(const wh_pair_args *args, wh_window window, bool weighted,
                            const uint32_t *indexes, const double *weights, unsigned count)
{
    wm_mask wave = wm_whole_wave(WH_BLOCK_SIZE);
    uint32_t copy = wm_thread_in_block() & (window.copies - 1);
    bool left_over = false;
    WM_UNROLL
    for (unsigned i = 0; i < count; i++) {
        uint32_t own = indexes[i] - window.first, counter = own * window.copies + copy;
        left_over |= own >= window.span && indexes[i] != UINT32_MAX;
        if (own < window.span && weighted)
            wm_shared_add_double((double *)wh_block_counters() + counter, weights[i]);
        else if (own < window.span)
            wm_shared_apply32(WM_ADD, (uint32_t *)wh_block_counters() + counter, 1);
        if (weighted)
            wm_wave_sync(wave); /* orders nothing, but joins lanes that had to try again */
    }
    if (!window.alone || !left_over)
        return;
    WM_UNROLL
    for (unsigned i = 0; i < count; i++) {
        if (indexes[i] < window.span || indexes[i] == UINT32_MAX)
            continue;
        if (weighted)
            wm_bump_double((double *)args->result.counts + indexes[i], weights[i]);
        else
            wh_deliver(&args->result, indexes[i], 1);
    }
}

/* A thread adds up to 32 copies of a counter, each thread starting at another. */
WM_DEVICE_LARGE void wh_deliver_window(const wh_result *result, wh_window window, bool weighted)
{
    uint32_t each = wh_min(window.copies, 32), thread = wm_thread_in_block();
    uint32_t runs = wh_min(window.span, result->size - window.first) * (window.copies / each);
    for (uint32_t run = thread; run < runs; run += WH_BLOCK_SIZE) {
        uint32_t index = window.first + run / (window.copies / each), count = 0;
        double sum = 0;
        for (uint32_t i = 0; i < each; i++) {
            uint32_t counter = run * each + ((i + thread) & (each - 1));
            if (weighted)
                sum += ((const double *)wh_block_counters())[counter];
            else
                count += ((const uint32_t *)wh_block_counters())[counter];
        }
        if (sum != 0)
            wm_bump_double((double *)result->counts + index, sum);
        if (count > 0)
            wh_deliver(result, index, count);
    }
}

WM_DEVICE void wh_count_pairs(const wh_pair_args *args, bool has_y, bool weighted)
{
    const unsigned count = WT_BYTES > 8 ? 2 : has_y && (weighted || WT_BYTES > 4) ? 4 : 8;
    wh_arrive(&args->result);
    wh_begin_block(&args->result, wh_pair_bytes(args));
    wh_finder x_finder = wh_start_finder(&args->x_bins, WH_ANY_MEANS);
    wh_finder y_finder = has_y ? wh_start_finder(&args->y_bins, WH_ANY_MEANS) : x_finder;
    wh_window window = wh_open_window(args, &x_finder, WH_ANY_MEANS, has_y);
    uint32_t end = args->rows * args->width, tile = count * WH_BLOCK_SIZE;
    wt_word largest = 0;
    WM_NO_UNROLL
    for (uint32_t start = wm_block() / args->parts * tile; start < end;
         start += wm_blocks() / args->parts * tile) {
        WM_NO_UNROLL
        for (unsigned channel = 0; channel < WH_ACTIVE; channel++) {
            uint32_t pixels[8], indexes[8], y_bins[8] = {0}, next = start + wm_thread_in_block();
            wt_word xs[8], ys[8];
            double weights[8] = {0};
            /* Pixels past the end repeat the last. */
            WM_UNROLL
            for (unsigned i = 0; i < count; i++)
                pixels[i] = wh_min(next + i * WH_BLOCK_SIZE, end - 1);
            wh_gather_samples(args, args->x, pixels, count, channel, xs);
            if (has_y)
                wh_gather_samples(args, args->y, pixels, count, channel, ys);
            if (weighted)
                wh_gather_weights(args, pixels, count, weights);
            wh_note_samples(&largest, xs, count);
            wh_find(&args->x_bins, &x_finder, WH_ANY_MEANS, xs, count, UINT32_MAX, indexes);
            if (has_y)
                wh_find(&args->y_bins, &y_finder, WH_ANY_MEANS, ys, count, UINT32_MAX, y_bins);
            WM_UNROLL
            for (unsigned i = 0; i < count; i++) {
                bool counts =
                    next + i * WH_BLOCK_SIZE < end && (indexes[i] | y_bins[i]) != UINT32_MAX;
                uint32_t row = channel * args->x_bins.bins + indexes[i];
                indexes[i] = !counts ? UINT32_MAX
                             : has_y ? row * args->y_bins.bins + y_bins[i]
                                     : row;
            }
            wh_add_pairs(args, window, weighted, indexes, weights, count);
        }
    }
    wh_end_counting(&args->result, largest);
    wh_deliver_window(&args->result, window, weighted);
}

WM_DENSE_KERNEL(WH_BLOCK_SIZE, 1024) wh_weighted(wh_pair_args args)
{
    wh_count_pairs(&args, false, true);
}
WM_ENTRY(wh_weighted, wh_pair_args);

WM_DENSE_KERNEL(WH_BLOCK_SIZE, 1024) wh_plane(wh_pair_args args)
{
    wh_count_pairs(&args, true, false);
}
WM_ENTRY(wh_plane, wh_pair_args);

WM_DENSE_KERNEL(WH_BLOCK_SIZE, 1024) wh_weighted_plane(wh_pair_args args)
{
    wh_count_pairs(&args, true, true);
}
WM_ENTRY(wh_weighted_plane, wh_pair_args);

#endif
