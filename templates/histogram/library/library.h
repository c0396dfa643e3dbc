/* The histogram's public calls. Each queues its work on the stream and returns 0, or the runtime's
 * error code. */
#ifndef WH_LIBRARY_H
#define WH_LIBRARY_H

#include "templates/histogram/library/plain_pairs.h"
#include "templates/histogram/library/single.h"

enum { WH_MOST_PAIR_PARTS = 4 };

static inline wh_array wh_array_for(const wh_calling *call, const void *first, size_t pitch,
                                    size_t pixel_bytes)
{
    wh_array array = {wh_corner(call, first, pitch, pixel_bytes), pitch};
    return array;
}

/* Shares out shared memory: the counters first, but up to a half for levels. Returns its bytes. */
static inline size_t wh_lay_out_pairs(wh_pair_args *args, const wh_calling *call,
                                      size_t block_samples)
{
    size_t room = wh_room(&call->limits), size = wh_result_size(call->request), tables = 0;
    size_t counter = args->weights.first ? 8 : 4;
    size_t spare = size * counter < room / 2 ? room - wh_in_vectors(size * counter) : room / 2;
    wh_bins *axes[] = {&args->x_bins, &args->y_bins};
    for (unsigned i = 0, count = args->y_bins.bins ? 2 : 1; i < count; i++)
        tables += wh_give_table(axes[i], tables, spare / count / 16 * 16, block_samples / 8);
    room -= tables;
    size_t parts = wh_divide_up(size * counter, room);
    args->parts = args->copies = 1;
    if (parts <= wh_min_size(WH_MOST_PAIR_PARTS, call->limits.compute_units)) {
        args->parts = (uint32_t)parts;
        args->span = (uint32_t)wh_divide_up(size, parts);
        /* Cards add a weight by compare-and-swap, so threads should rarely share a copy. */
        size_t most = wh_min_size(wh_min_size(room, args->weights.first ? 100 * 1024 : 16 * 1024),
                                  block_samples * counter);
        while (args->copies < (args->weights.first ? WH_WEIGHT_COPIES : 32) &&
               2 * args->copies * args->span * counter <= most)
            args->copies *= 2;
    }
    for (unsigned i = 0; i < 2; i++)
        axes[i]->table_offset += (uint32_t)sizeof(wh_notes) + wh_pair_bytes(args);
    return wh_pair_bytes(args) + tables;
}

static inline int wh_launch_pairs(wh_calling *call)
{
    const wh_request *request = call->request;
    wh_pair_args args;
    memset(&args, 0, sizeof args);
    args.x = wh_array_for(call, request->x.samples, request->x.pitch, WH_CHANNELS * WT_BYTES);
    args.y = wh_array_for(call, request->y.samples, request->y.pitch, WH_CHANNELS * WT_BYTES);
    args.weights =
        wh_array_for(call, request->weights, request->weight_pitch, request->f64_weights ? 8 : 4);
    args.f64_weights = request->f64_weights;
    args.rows = call->rows;
    args.width = call->width;
    wh_describe_bins(&args.x_bins, &request->x);
    if (request->y.bins > 0)
        wh_describe_bins(&args.y_bins, &request->y);
    size_t pixels = (size_t)args.rows * args.width,
           teams = pixels / ((size_t)8 * WH_BLOCK_SIZE) + 1;
    size_t bytes =
        wh_lay_out_pairs(&args, call, pixels / wh_min_size(teams, call->limits.compute_units));
    size_t blocks = wh_min_size(teams, wh_resident(&call->limits, bytes) / args.parts) * args.parts;
    /* A kernel can zero the counts only if it adds nothing to them before its end. */
    int error =
        wh_open_result(call, blocks, args.span > 0 && !request->notes_largest, &args.result);
    return error ? error : wh_start(call, wh_pair_kernel(&args), blocks, bytes, &args);
}

static inline __attribute__((unused)) int wh_histogram(const wh_request *request, wm_stream stream)
{
    bool pairs = request && (request->weights || request->y.bins > 0);
    return wh_run_request(request, stream, pairs ? wh_launch_pairs : wh_launch_single);
}

static inline wh_request wh_short_request(const void *samples, size_t count, uint32_t *counts,
                                          uint32_t bins)
{
    wh_request request;
    memset(&request, 0, sizeof request);
    request.x.samples = samples;
    request.x.bins = bins;
    request.count = count;
    request.counts = counts;
    return request;
}

/* An exported header names the samples' own type. */
#ifndef WH_SAMPLE
#define WH_SAMPLE void
#endif

static inline __attribute__((unused)) int wh_even(const WH_SAMPLE *samples, size_t count,
                                                  uint32_t *counts, uint32_t bins, double lower,
                                                  double upper, wm_stream stream)
{
    wh_request request = wh_short_request(samples, count, counts, bins);
    request.x.lower = lower;
    request.x.upper = upper;
    return wh_run_request(&request, stream, wh_launch_single);
}

static inline __attribute__((unused)) int wh_range(const WH_SAMPLE *samples, size_t count,
                                                   uint32_t *counts, uint32_t bins,
                                                   const wh_level *levels, wm_stream stream)
{
    wh_request request = wh_short_request(samples, count, counts, bins);
    request.x.spacing = WH_LEVELS;
    request.x.levels = levels;
    return wh_run_request(&request, stream, wh_launch_single);
}

#endif
