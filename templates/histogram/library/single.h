/* Choosing and launching the kernels for one array of samples, without weights. */
#ifndef WH_SINGLE_H
#define WH_SINGLE_H

#include "templates/histogram/library/call.h"
#include "templates/histogram/library/few_bins.h"
#if WT_BYTES > 1
#include "templates/histogram/library/many_bins.h"
#include "templates/histogram/library/many_sum.h"
#endif

enum {
    /* Copies cost time to zero and to add up, which only narrow samples win back. */
    WH_COPIES_BYTES = (WT_BYTES == 1   ? 140
                       : WT_BYTES == 2 ? 96
                                       : 16) *
                      1024,
    /* One block reads this much in the time that it takes to have the counts zeroed for several. */
    WH_ALONE_BYTES = 16 * 1024,
    WH_ALONE_BYTES_NO_GATE = 48 * 1024,
    /* Teams of more blocks are slower than global atomics. */
    WH_MOST_PARTS = 12,
    /* A search among levels in global memory takes as long as this many passes with them in shared. */
    WH_SEARCH_PASSES = 16,
    /* With a guide it takes this many. Writing the guide takes as long as this many samples a block. */
    WH_GUIDED_PASSES = WT_BYTES <= 4 ? 4 : 3,
    WH_GUIDE_SAMPLES = 1 << 17,
};

static inline wh_layout wh_layout_for(const wh_calling *call)
{
    const wh_axis *x = &call->request->x;
    return wh_layout_of(wh_corner(call, x->samples, x->pitch, WH_CHANNELS * WT_BYTES), x->pitch,
                        call->rows, call->width * WH_CHANNELS);
}

/* So many that each thread has something to read. */
static inline size_t wh_useful_blocks(const wh_layout *layout)
{
    size_t reads = (size_t)layout->rows * (layout->body + wh_loose_in_row(layout));
    return reads > 0 ? wh_divide_up(reads, WH_BLOCK_SIZE) : 1;
}

/* Whether a word for each bin fits shared memory, along with any levels. */
static inline bool wh_bins_are_few(const wh_axis *axis, const wm_limits *limits)
{
    size_t table = axis->spacing == WH_EVEN ? 0 : wh_table_bytes(axis->bins, 64);
    return WH_BY_BYTE || (wh_few_bytes(axis->bins + 1, 1) + table <= wh_room(limits) &&
                          (table == 0 || axis->bins <= WH_TABLE_MOST_BINS));
}

/* The cells of a guide to many levels. 0 if there are none, or too few samples to pay for one. */
static inline size_t wh_cells_for(const wh_axis *axis, size_t samples)
{
    if (!axis->levels || samples < (size_t)axis->bins / 4)
        return 0;
    size_t ample = wh_min_size(4 * (size_t)axis->bins, wh_max_size(axis->bins, samples / 8));
    return wh_divide_up(wh_min_size(ample, WH_GUIDE_MOST_CELLS), 4) * 4;
}

static inline size_t wh_guide_bytes(size_t cells)
{
    return cells > 0 ? sizeof(wh_guide_head) + cells * sizeof(uint32_t) : 0;
}

/* The same, but also 0 if the guide does not fit the scratch memory. */
static inline size_t wh_cells_within(const wh_axis *axis, size_t samples, size_t scratch_bytes)
{
    size_t cells = wh_cells_for(axis, samples);
    return WH_SCRATCH_HEAD + wh_guide_bytes(cells) <= scratch_bytes ? cells : 0;
}

/* In how many passes over the samples the bins are counted in shared memory, each pass taking a run of
 * them. 0 if the kernels for many bins are faster. */
static inline size_t wh_passes_for(const wh_axis *axis, size_t samples, const wm_limits *limits,
                                   size_t scratch_bytes)
{
    if (wh_bins_are_few(axis, limits))
        return 1;
    /* A bin has counters, a level, and half a cell of the guide. */
    size_t run = (wh_room(limits) - 1024) / (sizeof(uint32_t) * WH_ACTIVE + sizeof(wh_level) + 1);
    size_t passes = wh_divide_up(axis->bins, wh_min_size(run, WH_TABLE_MOST_BINS));
    /* A block builds its table in the time of about three samples for each bin. */
    size_t work = passes * samples + (size_t)3 * axis->bins * limits->compute_units;
    size_t search = WH_SEARCH_PASSES * samples;
    if (wh_cells_within(axis, samples, scratch_bytes) > 0)
        search = WH_GUIDED_PASSES * samples + (size_t)WH_GUIDE_SAMPLES * limits->compute_units;
    return axis->levels && work < search ? passes : 0;
}

/* Counts the bins from `first` up to `end`, which are all of them unless there are levels. */
static inline int wh_launch_few(wh_calling *call, uint32_t first, uint32_t end)
{
    wh_few_args args;
    memset(&args, 0, sizeof args);
    args.layout = wh_layout_for(call);
    wh_axis run = call->request->x;
    args.first_bin = first;
    args.later_bins = run.bins - end;
    run.bins = end - first;
    run.closed = run.closed && args.later_bins == 0;
    if (run.levels)
        run.levels = (const char *)run.levels + first * wh_level_bytes(run.spacing);
    wh_describe_bins(&args.bins, &run);
    size_t samples = (size_t)args.layout.rows * args.layout.length, room = wh_room(&call->limits);
    size_t alone = call->scratch || call->zeroed ? WH_ALONE_BYTES : WH_ALONE_BYTES_NO_GATE;
    size_t blocks = samples * WT_BYTES <= alone ? 1 : wh_useful_blocks(&args.layout);
    size_t block_samples = samples / wh_min_size(blocks, call->limits.compute_units);
    size_t table =
        args.bins.means == WH_LADDER && !WH_BY_BYTE ? wh_table_bytes(args.bins.bins, 64) : 0;

    args.slots = WH_BY_BYTE ? 256 : args.bins.bins + 1;
    size_t most_words = wh_min_size(WH_COPIES_BYTES / 4, block_samples);
    args.copies = 32;
    while (args.copies > 1 && ((size_t)WH_ACTIVE * args.slots * args.copies > most_words ||
                               wh_few_bytes(args.slots, args.copies) > room - table))
        args.copies /= 2;
    args.slot_bytes = args.copies * (uint32_t)sizeof(uint32_t);
    size_t bytes = wh_few_bytes(args.slots, args.copies);
    /* Writing a list takes as long as searching for that many samples. */
    if (WT_BYTES == 2 && run.levels && block_samples >= (size_t)3 * WH_LISTED_VALUES &&
        bytes + table + WH_LIST_BYTES <= room) {
        args.list_offset = (uint32_t)(sizeof(wh_notes) + bytes);
        bytes += WH_LIST_BYTES;
    }
    if (table > 0)
        bytes += wh_give_table(&args.bins, sizeof(wh_notes) + bytes, room - bytes, block_samples);
    blocks = wh_min_size(blocks, wh_resident(&call->limits, bytes));
    int error = wh_open_result(call, blocks, true, &args.result);
    return error ? error : wh_start(call, wh_few_kernel(args.bins.means), blocks, bytes, &args);
}

#if WT_BYTES > 1

/* Given levels get a wh_search and its marks in shared memory, after the counters. */
static inline size_t wh_mark_bytes(const wh_request *request)
{
    return request->x.levels ? WH_SEARCH_BYTES : 0;
}

/* Has no teams where packed counters cannot pay for being zeroed and added up. */
static inline wh_split wh_split_for(const wh_request *request, size_t samples,
                                    const wm_limits *limits, bool guided, unsigned bits)
{
    wh_split split = {0, 0, 0};
    size_t size = wh_result_size(request), in_vector = 128 / bits;
    size_t room = wh_room(limits) - WH_SPARE_BYTES - wh_mark_bytes(request);
    size_t parts = wh_divide_up(size, room / 16 * in_vector);
    /* Every part repeats the search among levels. Only the guide's kernel can find that they are even. */
    if (parts >
        (request->x.levels && !guided ? 1 : wh_min_size(WH_MOST_PARTS, limits->compute_units)))
        return split;
    size_t teams = wh_min_size(limits->compute_units / parts, WH_MOST_TEAMS);
    if (samples < teams * size / 16 || samples < (size_t)4 * teams * WH_BLOCK_SIZE * WH_CHANNELS)
        return split;
    split.teams = (uint32_t)teams;
    split.parts = (uint32_t)parts;
    split.span = (uint32_t)(wh_divide_up(size, parts * in_vector) * in_vector);
    return split;
}

static inline wh_packing wh_packing_for(const wh_request *request, size_t samples,
                                        const wm_limits *limits, bool guided)
{
    wh_packing packing = {wh_split_for(request, samples, limits, guided, 8), {0, 0, 0}, NULL, NULL};
    wh_split narrow = wh_split_for(request, samples, limits, guided, 4);
    /* Four bits must save a part, and rarely wrap on even samples. */
    if (narrow.parts < packing.of_8_bits.parts &&
        samples <= 6 * wh_result_size(request) * narrow.teams)
        packing.of_4_bits = narrow;
    return packing;
}

static inline size_t wh_blocks_of(wh_split split)
{
    return (size_t)split.teams * split.parts;
}

static inline size_t wh_packed_bytes(const wh_packing *packing)
{
    return wh_max_size(wh_blocks_of(packing->of_8_bits) * packing->of_8_bits.span,
                       wh_blocks_of(packing->of_4_bits) * packing->of_4_bits.span / 2);
}

static inline int wh_launch_sum(const wh_calling *call, const wh_many_args *many)
{
    wh_sum_args args = {many->result, many->packing};
    wm_grid grid = {(unsigned)wh_divide_up(args.result.size, (size_t)16 * WH_SUM_WIDTH),
                    WH_SUM_BLOCK, WH_SUM_SHARED_BYTES, true};
    return wm_stream_launch(call->stream, &call->limits, WM_ENTRY_OF(wh_sum_packed), grid, &args);
}

/* The guide comes first in scratch memory, after its head. */
static inline int wh_launch_guide(const wh_calling *call, size_t cells, wh_bins *bins)
{
    size_t blocks = wh_min_size(wh_resident(&call->limits, 0), WH_MOST_GUIDE_BLOCKS);
    wh_guide guide = {(wh_guide_head *)(call->scratch + WH_SCRATCH_HEAD), (uint32_t)cells,
                      (uint32_t)wh_min_size(blocks, wh_divide_up(cells / 4, WH_BLOCK_SIZE))};
    bins->guide = guide;
    return wh_start(call, WM_ENTRY_OF(wh_many_guide), guide.blocks, 0, bins);
}

static inline int wh_launch_many(wh_calling *call)
{
    wh_many_args args;
    memset(&args, 0, sizeof args);
    args.layout = wh_layout_for(call);
    wh_describe_bins(&args.bins, &call->request->x);
    size_t samples = (size_t)args.layout.rows * args.layout.length,
           marks = wh_mark_bytes(call->request);
    size_t cells = wh_cells_within(&call->request->x, samples, call->scratch_bytes);
    size_t taken = WH_SCRATCH_HEAD + wh_guide_bytes(cells);
    wh_packing *packing = &args.packing;
    *packing = wh_packing_for(call->request, samples, &call->limits, cells > 0);
    size_t blocks = wh_max_size(wh_blocks_of(packing->of_8_bits), wh_blocks_of(packing->of_4_bits));
    if (blocks > 0 && call->scratch_bytes >= taken + wh_packed_bytes(packing)) {
        packing->bits = (uint32_t *)(call->scratch + sizeof(wh_gate));
        packing->vectors = (wm_vector *)(call->scratch + taken);
    }
    bool large = samples / call->limits.compute_units >= 4 << WH_LARGE_CACHE_BITS &&
                 wh_cache_bytes(WH_LARGE_CACHE_BITS) + marks <= wh_room(&call->limits);
    args.cache_bits = large ? WH_LARGE_CACHE_BITS : WH_SMALL_CACHE_BITS;
    size_t bytes =
        wh_max_size(packing->of_8_bits.span, packing->of_4_bits.span / 2) + WH_SPARE_BYTES;
    bytes = wh_max_size(bytes, wh_cache_bytes(args.cache_bits));
    args.bins.means = marks > 0 ? WH_SEARCHED : args.bins.means;
    args.bins.table_offset = (uint32_t)(sizeof(wh_notes) + bytes);
    bytes += marks;
    if (blocks == 0)
        blocks = wh_min_size(wh_useful_blocks(&args.layout), wh_resident(&call->limits, bytes));
    int error = wh_open_result(call, blocks, false, &args.result);
    error = error || cells == 0 ? error : wh_launch_guide(call, cells, &args.bins);
    error = error ? error : wh_start(call, wh_many_kernel(args.bins.means), blocks, bytes, &args);
    return error || !packing->vectors ? error : wh_launch_sum(call, &args);
}

#endif

static inline int wh_launch_single(wh_calling *call)
{
    size_t samples = (size_t)call->rows * call->width * WH_CHANNELS, bins = call->request->x.bins;
    size_t passes = wh_passes_for(&call->request->x, samples, &call->limits, call->scratch_bytes);
#if WT_BYTES > 1
    if (passes == 0)
        return wh_launch_many(call);
#endif
    int error = 0;
    for (size_t pass = 0; !error && pass < passes; pass++)
        error = wh_launch_few(call, (uint32_t)(bins * pass / passes),
                              (uint32_t)(bins * (pass + 1) / passes));
    return error;
}

/* The scratch memory with which a request runs fastest on the current device: 512 bytes, or for
 * many bins up to the device's shared memory in all, and 8 MiB for a guide to levels. It reads no pointer's target. */
static inline size_t wh_scratch_bytes(const wh_request *request, wm_stream stream)
{
    size_t bytes = (size_t)2 * WH_SCRATCH_HEAD;
#if WT_BYTES > 1
    wm_limits limits;
    if (request && !request->weights && !request->y.bins && request->x.bins <= WH_AXIS_MOST_BINS &&
        wm_stream_limits(stream, &limits) == 0 && !wh_bins_are_few(&request->x, &limits)) {
        size_t samples = wh_min_size(request->count, WH_LAUNCH_PIXELS) * WH_CHANNELS;
        size_t cells = wh_cells_for(&request->x, samples);
        wh_packing packing = wh_packing_for(request, samples, &limits, cells > 0);
        if (wh_passes_for(&request->x, samples, &limits, SIZE_MAX) == 0)
            bytes += wh_guide_bytes(cells) + wh_packed_bytes(&packing);
    }
#endif
    (void)request;
    (void)stream;
    return bytes;
}

#endif
