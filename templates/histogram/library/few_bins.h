/* The kernels for bins that fit shared memory. A few large blocks stream the samples, count them
 * there, and add their counts to the result once, at the end.
 *
 * A counter has up to 32 copies, side by side, of which a lane uses its own; with all 32, no two
 * lanes meet in a bank. One-byte samples are counted by value, and only the totals are binned.
 * Two-byte samples between uneven levels may get a list of every value's bin. */
#ifndef WH_FEW_BINS_H
#define WH_FEW_BINS_H

#include "templates/abi/kernel.h"
#include "templates/histogram/library/finder.h"
#include "templates/histogram/library/result.h"
#include "templates/histogram/library/walk.h"

enum { WH_BY_BYTE = WT_BYTES == 1, WH_BYTES_IN_ALL = WH_BY_BYTE ? WH_ACTIVE * 256 : 0 };

enum { WH_LISTED_VALUES = 1 << 16, WH_LIST_BYTES = WH_LISTED_VALUES * sizeof(uint16_t) };

typedef struct {
    wh_layout layout;
    wh_result result;
    uint32_t slots, copies; /* a channel's counters, the last for samples outside; copies of each */
    uint32_t slot_bytes;    /* given apart, so that an address takes one multiply-add */
    uint32_t first_bin, later_bins; /* of each channel, that other passes count */
    uint32_t list_offset; /* in bytes of shared memory; 0 if there is no room for a list */
    wh_bins bins;
} wh_few_args;

/* One-byte samples have further words: one for each value's total, and 256 for their bins. */
WM_HOST_DEVICE uint32_t wh_few_bytes(uint32_t slots, uint32_t copies)
{
    size_t words = (size_t)WH_ACTIVE * slots * copies + WH_BYTES_IN_ALL + (WH_BY_BYTE ? 256 : 0);
    return (uint32_t)wh_in_vectors(words * sizeof(uint32_t));
}

/* Entry i is for the samples at i, i + channels, ... of each of a thread's vectors. */
typedef struct {
    char *counters[WH_CHANNELS];
    bool active[WH_CHANNELS];
} wh_columns;

WM_DEVICE wh_columns wh_columns_from(const wh_few_args *args, unsigned first_channel)
{
    wh_columns columns;
    WM_UNROLL
    for (unsigned i = 0; i < WH_CHANNELS; i++) {
        unsigned channel = (first_channel + i) % WH_CHANNELS;
        columns.active[i] = channel < WH_ACTIVE;
        columns.counters[i] =
            (char *)((uint32_t *)wh_block_counters() +
                     ((columns.active[i] ? channel : 0) * args->slots * args->copies +
                      (wm_thread_in_block() & (args->copies - 1))));
    }
    return columns;
}

WM_DEVICE uint16_t *wh_list(const wh_few_args *args)
{
    return (uint16_t *)((char *)wm_dynamic_shared() + args->list_offset);
}

/* The whole block calls this. */
WM_DEVICE void wh_write_list(const wh_few_args *args, const wh_finder *finder)
{
    WM_NO_UNROLL
    for (uint32_t first = 8 * wm_thread_in_block(); first < WH_LISTED_VALUES;
         first += 8 * WH_BLOCK_SIZE) {
        wt_word values[8];
        uint32_t slots[8];
        wm_vector packed;
        WM_UNROLL
        for (unsigned i = 0; i < 8; i++)
            values[i] = first + i;
        wh_find(&args->bins, finder, WH_TABLE, values, 8, args->bins.bins, slots);
        WM_UNROLL
        for (size_t i = 0; i < 4; i++)
            packed.words[i] = slots[2 * i] | slots[2 * i + 1] << 16;
        *(wm_vector *)(wh_list(args) + first) = packed;
    }
    wm_barrier(); /* the list is whole before anyone reads it */
}

WM_DEVICE void wh_tally(const wh_few_args *args, const wh_finder *finder, unsigned means,
                        const wh_columns *columns, const wt_word *samples, unsigned count)
{
    uint32_t slots[WH_IN_VECTOR];
    if (means == WH_LISTED) {
        WM_UNROLL
        for (unsigned i = 0; i < count; i++)
            slots[i] = wh_list(args)[samples[i]];
    } else if (!WH_BY_BYTE) {
        wh_find(&args->bins, finder, means, samples, count, args->bins.bins, slots);
    }
    WM_UNROLL
    for (unsigned i = 0; i < count; i++) {
        uint32_t offset = (WH_BY_BYTE ? (uint32_t)samples[i] : slots[i]) * args->slot_bytes;
        if (columns->active[i % WH_CHANNELS])
            wm_shared_apply32(WM_ADD, (uint32_t *)(columns->counters[i % WH_CHANNELS] + offset), 1);
    }
}

/* Neighbouring counters start at different vectors, so that their reads fall in different banks. */
WM_DEVICE uint32_t wh_total_of_vectors(uint32_t counter, unsigned vectors)
{
    const wm_vector *copies = (const wm_vector *)wh_block_counters() + counter * vectors;
    uint32_t sum = 0, start = counter * vectors / 8 % vectors;
    WM_UNROLL
    for (unsigned i = 0; i < vectors; i++) {
        wm_vector four = copies[start ^ i];
        sum += four.words[0] + four.words[1] + four.words[2] + four.words[3];
    }
    return sum;
}

/* Memory idles meanwhile, so each case is straight code whose reads do not wait for each other. */
WM_DEVICE uint32_t wh_total(const wh_few_args *args, uint32_t counter)
{
    uint32_t copies = args->copies;
    const uint32_t *words = (const uint32_t *)wh_block_counters() + counter * copies;
    if (copies <= 2)
        return words[0] + (copies == 2 ? words[1] : 0);
    if (copies <= 8)
        return copies == 4 ? wh_total_of_vectors(counter, 1) : wh_total_of_vectors(counter, 2);
    return copies == 16 ? wh_total_of_vectors(counter, 4) : wh_total_of_vectors(counter, 8);
}

WM_DEVICE uint32_t *wh_bins_of_bytes(const wh_few_args *args)
{
    return (uint32_t *)wh_block_counters() + (size_t)WH_BYTES_IN_ALL * (args->copies + 1);
}

/* Byte values that share a low bin are joined here first, rather than queue at one global address. */
WM_DEVICE void wh_deliver_bytes(const wh_few_args *args)
{
    uint32_t *joined = wh_bins_of_bytes(args) - WH_BYTES_IN_ALL, bins = args->bins.bins;
    for (unsigned i = wm_thread_in_block(); i < WH_ACTIVE * 256; i += WH_BLOCK_SIZE) {
        uint32_t sum = wh_total(args, i), bin = wh_bins_of_bytes(args)[i % 256];
        if (bin < wh_min(bins, 256))
            wm_shared_apply32(WM_ADD, &joined[i - i % 256 + bin], sum);
        else if (bin < bins && sum > 0)
            wh_deliver(&args->result, i / 256 * bins + bin, sum);
    }
    wm_barrier(); /* the joining comes before the reads below */
    for (unsigned i = wm_thread_in_block(); i < WH_ACTIVE * 256; i += WH_BLOCK_SIZE)
        if (joined[i] > 0)
            wh_deliver(&args->result, i / 256 * bins + i % 256, joined[i]);
}

WM_DEVICE void wh_deliver_bins(const wh_few_args *args)
{
    WM_NO_UNROLL
    for (uint32_t i = wm_thread_in_block(); i < WH_ACTIVE * args->bins.bins; i += WH_BLOCK_SIZE) {
        uint32_t channel = 0;
        WM_UNROLL
        for (unsigned later = 1; later < WH_ACTIVE; later++)
            channel += i >= later * args->bins.bins;
        uint32_t sum = wh_total(args, i + channel);
        if (sum > 0)
            wh_deliver(&args->result,
                       args->first_bin + i + channel * (args->first_bin + args->later_bins), sum);
    }
}

WM_DEVICE void wh_tally_vectors(const wh_few_args *args, const wh_finder *finder, unsigned means,
                                wh_walk *walk, wt_word *largest)
{
    wh_columns columns =
        wh_columns_from(args, WH_CHANNELS_TURN ? wm_thread() * WH_IN_VECTOR % WH_CHANNELS : 0);
    WM_NO_UNROLL
    while (walk->next < walk->end) {
        wh_batch batch = wh_take_batch(walk, &args->layout);
        WM_UNROLL
        for (unsigned slot = 0; slot < WH_IN_FLIGHT; slot++) {
            if (batch.first + slot * walk->stride < walk->end) {
                wt_word samples[WH_IN_VECTOR];
                wh_unpack(batch.vectors[slot], samples);
                wh_note_samples(largest, samples, WH_IN_VECTOR);
                wh_tally(args, finder, means, &columns, samples, WH_IN_VECTOR);
            }
        }
        if (WM_RARELY(wm_thread_in_block() == 0 && walk->next < walk->end))
            wh_look_at_gate(&args->result);
    }
}

WM_DEVICE void wh_few_bins(const wh_few_args *args, unsigned means)
{
    if (means == WH_TABLE)
        wh_prefetch_levels(&args->bins.ladder);
    wh_arrive(&args->result);
    /* The stride is whole pixels and whole cache lines, so a thread's channels never change. */
    uint32_t threads = wm_blocks() * WH_BLOCK_SIZE;
    uint32_t stride = threads - (WH_CHANNELS_TURN ? threads % (8 * WH_CHANNELS) : 0);
    wh_walk walk;
    wh_begin_walk(&walk, &args->layout, wm_thread() < stride ? wm_thread() : 1u << 31, stride);
    wh_begin_block(&args->result, wh_few_bytes(args->slots, args->copies));
    wh_finder finder = wh_read_ends(&args->bins, means);
    if (means == WH_TABLE)
        wh_prefetch_batch(&walk, &args->layout);
    wh_share_levels(&args->bins, means, &finder);
    for (wt_word byte = wm_thread_in_block(); WH_BY_BYTE && byte < 256; byte += WH_BLOCK_SIZE)
        wh_find(&args->bins, &finder, means, &byte, 1, UINT32_MAX, wh_bins_of_bytes(args) + byte);

    wt_word samples[1], largest = 0;
    if (means == WH_TABLE && wh_is_ruled(&finder.table)) {
        wh_tally_vectors(args, &finder, WH_RULED, &walk, &largest);
    } else if (means == WH_TABLE && WT_BYTES == 2 && args->list_offset) {
        wh_write_list(args, &finder);
        wh_tally_vectors(args, &finder, WH_LISTED, &walk, &largest);
    } else if (means == WH_TABLE && finder.table.lookup == WH_BY_GUIDE) {
        wh_tally_vectors(args, &finder, WH_GUIDED, &walk, &largest);
    } else {
        wh_tally_vectors(args, &finder, means, &walk, &largest);
    }
    uint32_t loose = args->layout.rows * wh_loose_in_row(&args->layout);
    WM_NO_UNROLL
    for (uint32_t i = wm_thread(); i < loose; i += threads) {
        unsigned channel;
        samples[0] = wh_loose_sample(&args->layout, i, &channel);
        wh_columns columns = wh_columns_from(args, channel);
        wh_note_samples(&largest, samples, 1);
        wh_tally(args, &finder, means, &columns, samples, 1);
    }
    wh_end_counting(&args->result, largest);
    if (WH_BY_BYTE)
        wh_deliver_bytes(args);
    else
        wh_deliver_bins(args);
}

WM_DENSE_KERNEL(WH_BLOCK_SIZE, 1024) wh_few_checked(wh_few_args args)
{
    wh_few_bins(&args, WH_BY_BYTE ? WH_PROVEN | WH_CHECKED | WH_LADDER : WH_CHECKED);
}
WM_ENTRY(wh_few_checked, wh_few_args);

#if WT_BYTES > 1
WM_DENSE_KERNEL(WH_BLOCK_SIZE, 1024) wh_few_proven(wh_few_args args)
{
    wh_few_bins(&args, WH_PROVEN);
}
WM_ENTRY(wh_few_proven, wh_few_args);

WM_DENSE_KERNEL(WH_BLOCK_SIZE, 1024) wh_few_levels(wh_few_args args)
{
    wh_few_bins(&args, WH_TABLE);
}
WM_ENTRY(wh_few_levels, wh_few_args);
#endif

static inline wm_kernel wh_few_kernel(wh_means means)
{
#if WT_BYTES > 1
    if (means != WH_CHECKED)
        return means == WH_PROVEN ? WM_ENTRY_OF(wh_few_proven) : WM_ENTRY_OF(wh_few_levels);
#endif
    (void)means;
    return WM_ENTRY_OF(wh_few_checked);
}

#endif
