/* The kernels for more bins than shared memory has words for. The host has zeroed the result. */
#ifndef WH_MANY_BINS_H
#define WH_MANY_BINS_H

#include "templates/abi/kernel.h"
#include "templates/histogram/library/many_choice.h"

typedef struct {
    wh_layout layout;
    wh_result result;
    wh_packing packing;
    unsigned cache_bits;
    wh_bins bins;
} wh_many_args;

typedef struct {
    bool has_hot_bin;
    unsigned cache_bits;
    wh_part part; /* of packed counters */
    wh_hot_bin hot;
    wt_word largest;
} wh_counting;

WM_DEVICE void wh_indexes_of(const wh_many_args *args, const wh_finder *finder, unsigned means,
                             const wt_word *samples, unsigned count, unsigned first_channel,
                             uint32_t *indexes)
{
    wh_find(&args->bins, finder, means, samples, count, WH_NOWHERE, indexes);
    WM_UNROLL
    for (unsigned i = 0; WH_CHANNELS > 1 && i < count; i++) {
        unsigned channel = (first_channel + i) % WH_CHANNELS;
        bool counts = channel < WH_ACTIVE && indexes[i] != WH_NOWHERE;
        indexes[i] = counts ? channel * args->bins.bins + indexes[i] : WH_NOWHERE;
    }
}

WM_DEVICE void wh_count_indexes(const wh_many_args *args, wh_counting *counting, unsigned bits,
                                bool valid, uint32_t *indexes, unsigned count)
{
    /* A part that starts at 2^31 holds no index. */
    wh_part part = {valid ? counting->part.first : 1u << 31, counting->part.span};
    if (counting->has_hot_bin || bits == 0) {
        WM_UNROLL
        for (unsigned i = 0; i < count; i++)
            if (bits == 0 ? !valid : indexes[i] - part.first >= part.span)
                indexes[i] = WH_NOWHERE;
        wh_count_hot(&args->result, &counting->hot, indexes, count);
    }
    if (bits > 0)
        wh_count_packed(&args->result, bits, part, indexes, count);
    else
        wh_count_in_cache(&args->result, counting->cache_bits, indexes, count);
}

/* A wave's lanes stay together to the end, since they count together. */
WM_DEVICE void wh_count_all(const wh_many_args *args, const wh_finder *finder, unsigned means,
                            wh_counting *counting, unsigned bits, uint32_t reader, uint32_t readers)
{
    uint32_t first = reader * WH_BLOCK_SIZE + wm_thread_in_block(),
             stride = readers * WH_BLOCK_SIZE;
    uint32_t indexes[WH_IN_VECTOR], lane = wm_lane();
    wt_word samples[WH_IN_VECTOR];
    wh_walk walk;
    wh_begin_walk(&walk, &args->layout, first, stride);
    wh_clear_counters(bits ? counting->part.span / 8 * bits : wh_cache_bytes(counting->cache_bits));
    wm_barrier(); /* the counters are zero before anyone counts */
    WM_NO_UNROLL
    while (walk.next - lane < walk.end) {
        wh_batch batch = wh_take_batch(&walk, &args->layout);
        if (bits == 8)
            wh_clear_spare(bits, counting->part);
        WM_UNROLL
        for (unsigned slot = 0; slot < WH_IN_FLIGHT; slot++) {
            uint32_t vector = batch.first + slot * stride;
            wh_unpack(batch.vectors[slot], samples);
            wh_note_samples(&counting->largest, samples, WH_IN_VECTOR);
            wh_indexes_of(args, finder, means, samples, WH_IN_VECTOR,
                          WH_CHANNELS_TURN ? vector % WH_CHANNELS * WH_IN_VECTOR : 0, indexes);
            wh_count_indexes(args, counting, bits, vector < walk.end, indexes, WH_IN_VECTOR);
        }
    }
    uint32_t loose = args->layout.rows * wh_loose_in_row(&args->layout);
    WM_NO_UNROLL
    for (uint32_t i = first; i - lane < loose; i += stride) {
        unsigned channel = 0;
        samples[0] = i < loose ? wh_loose_sample(&args->layout, i, &channel) : 0;
        wh_note_samples(&counting->largest, samples, 1);
        wh_indexes_of(args, finder, means, samples, 1, channel, indexes);
        wh_count_indexes(args, counting, bits, i < loose, indexes, 1);
    }
    wh_deliver_hot(&args->result, counting->hot);
    wh_end_counting(&args->result, counting->largest);
}

WM_DEVICE void wh_count_part(const wh_many_args *args, const wh_finder *finder, unsigned means,
                             wh_counting *counting, unsigned bits)
{
    wh_split split = wh_split_of(&args->packing, bits);
    if (wm_block() >= split.teams * split.parts)
        return;
    counting->part.first = wm_block() % split.parts * split.span;
    counting->part.span = split.span;
    wh_count_all(args, finder, means, counting, bits, wm_block() / split.parts, split.teams);
    if (!args->packing.vectors) {
        wh_deliver_packed(&args->result, bits, counting->part);
        return;
    }
    uint32_t vectors = split.span / (128 / bits);
    wm_vector *own = args->packing.vectors + (size_t)wm_block() * vectors;
    for (uint32_t i = wm_thread_in_block(); i < vectors; i += WH_BLOCK_SIZE)
        own[i] = ((const wm_vector *)wh_block_counters())[i];
}

WM_DEVICE wh_choice wh_look(const wh_many_args *args, const wh_finder *finder, unsigned means)
{
    wt_word samples[2];
    uint32_t indexes[2];
    wh_load_look(&args->layout, samples);
    /* Whatever the choice, the first vectors will be wanted next. */
    for (uint32_t i = 0; i < WH_IN_FLIGHT && args->layout.rows == 1; i++) {
        uint32_t vector = wm_thread() + i * wm_blocks() * WH_BLOCK_SIZE;
        if (vector < args->layout.body && vector % 8 == 0)
            wm_prefetch(args->layout.first + (size_t)vector * 16);
    }
    wh_begin_block(&args->result, wh_cache_bytes(WH_SMALL_CACHE_BITS));
    wh_find(&args->bins, finder, means, samples, 2, WH_NOWHERE, indexes);
    for (unsigned i = 0; i < 2; i++)
        indexes[i] +=
            indexes[i] == WH_NOWHERE ? 0 : wm_thread_in_block() % WH_ACTIVE * args->bins.bins;
    wh_choice choice = wh_choose(&args->packing, wh_shares_of(indexes[0], indexes[1]),
                                 means == WH_SEARCHED && !finder->search->is_ruled);
    if (wm_thread() == 0 && args->packing.vectors)
        *args->packing.bits = choice.bits;
    return choice;
}

WM_DEVICE void wh_many_bins(const wh_many_args *args, unsigned means)
{
    wh_arrive(&args->result);
    wh_finder finder = wh_start_finder(&args->bins, means);
    wh_choice choice = {0, true, true};
    if (args->packing.of_8_bits.teams > 0)
        choice = wh_look(args, &finder, means);
    else
        wh_begin_block(&args->result, 0);
    /* An entry that is not met again only puts its atomic off to the end, when memory idles. */
    unsigned cache_bits = choice.has_busy_bins ? args->cache_bits : (unsigned)WH_SMALL_CACHE_BITS;
    wh_counting counting = {choice.has_hot_bin, cache_bits, {0, 0}, {WH_NOWHERE, 0}, 0};
    if (choice.bits == 8) {
        wh_count_part(args, &finder, means, &counting, 8);
    } else if (choice.bits == 4) {
        wh_count_part(args, &finder, means, &counting, 4);
    } else {
        wh_count_all(args, &finder, means, &counting, 0, wm_block(), wm_blocks());
        wh_deliver_cache(&args->result, cache_bits);
    }
}

WM_DENSE_KERNEL(WH_BLOCK_SIZE, 1024) wh_many_proven(wh_many_args args)
{
    wh_many_bins(&args, WH_PROVEN);
}
WM_ENTRY(wh_many_proven, wh_many_args);

WM_DENSE_KERNEL(WH_BLOCK_SIZE, 1024) wh_many_checked(wh_many_args args)
{
    wh_many_bins(&args, WH_CHECKED | WH_LADDER);
}
WM_ENTRY(wh_many_checked, wh_many_args);

WM_DENSE_KERNEL(WH_BLOCK_SIZE, 1024) wh_many_searched(wh_many_args args)
{
    wh_many_bins(&args, WH_SEARCHED);
}
WM_ENTRY(wh_many_searched, wh_many_args);

WM_DENSE_KERNEL(WH_BLOCK_SIZE, 1024) wh_many_guide(wh_bins bins)
{
    wh_write_guide(&bins.guide, &bins.ladder);
}
WM_ENTRY(wh_many_guide, wh_bins);

static inline wm_kernel wh_many_kernel(wh_means means)
{
    return means == WH_PROVEN     ? WM_ENTRY_OF(wh_many_proven)
           : means == WH_SEARCHED ? WM_ENTRY_OF(wh_many_searched)
                                  : WM_ENTRY_OF(wh_many_checked);
}

#endif
