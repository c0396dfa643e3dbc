/* The kernel of `tuned`. A few large blocks stream the samples in 16-byte vectors, count them in
 * shared memory, and add their counts to the result once, at the end.
 *
 * A counter has up to 32 copies, side by side, of which a lane uses its own; with all 32, no two
 * lanes meet in a bank. One-byte samples are counted by value, and only the totals are binned. */
#ifndef WH_COUNT_SHARED_H
#define WH_COUNT_SHARED_H

#include "templates/histogram/parts/map.h"
#include "templates/platform/block_atomics.h"
#include "templates/platform/vector.h"

enum {
    WH_PER_VECTOR = 16 / WT_BYTES,
    WH_LOADS = (WH_ITEMS + WH_PER_VECTOR - 1) / WH_PER_VECTOR,
    WH_TALLIES_BYTES = WT_BYTES == 1,
    WH_BYTE_VALUES = 256,
    /* The further counters of wh_add_up_bytes(). */
    WH_JOINED = WH_TALLIES_BYTES ? WH_ACTIVE * WH_BYTE_VALUES : 0,
    /* Whether vectors start at different channels. */
    WH_ROTATES = WH_PER_VECTOR % WH_CHANNELS != 0,
};

/* Each word holds the number of the latest launch in which that has happened. */
typedef struct {
    uint32_t claimed WM_APART;
    uint32_t zeroed WM_APART;
} wh_zeroing;

typedef struct {
    const wt_bits *samples;
    uint32_t *counts;
    size_t sample_count;
    uint32_t all_bins;
    uint32_t slots, copies; /* a channel's counters, and the copies of each */
    uint32_t launch;
    wh_zeroing *zeroing; /* NULL if the host has zeroed the counts */
    wh_map map;
} wh_args;

/* Where a thread counts: entry i is for the samples at i, i + channels, ... of each of its vectors. */
typedef struct {
    uint32_t *counters[WH_CHANNELS];
    bool active[WH_CHANNELS];
} wh_sinks;

/* Shared memory holds the map's tables, the counters, and a vector for the zeroing's flag. */
WM_HOST_DEVICE size_t wh_counter_bytes(uint32_t slots, uint32_t copies)
{
    return (sizeof(uint32_t) * ((size_t)WH_ACTIVE * slots * copies + WH_JOINED) + 15) / 16 * 16;
}

WM_DEVICE uint32_t *wh_counters(const wh_args *args)
{
    return (uint32_t *)((char *)wm_dynamic_shared() + args->map.table_bytes);
}

WM_DEVICE wh_sinks wh_sinks_from(const wh_args *args, unsigned first_channel)
{
    wh_sinks sinks;
    WM_UNROLL
    for (unsigned i = 0; i < WH_CHANNELS; i++) {
        unsigned channel = (first_channel + i) % WH_CHANNELS;
        sinks.active[i] = channel < WH_ACTIVE;
        sinks.counters[i] =
            wh_counters(args) + ((sinks.active[i] ? channel : 0) * args->slots * args->copies +
                                 (wm_thread_in_block() & (args->copies - 1)));
    }
    return sinks;
}

WM_DEVICE void wh_count(const wh_args *args, wh_method method, const wh_sinks *sinks,
                        const wt_word *samples, unsigned count)
{
    uint32_t slots[WH_PER_VECTOR];
    if (!WH_TALLIES_BYTES)
        wh_find_bins(&args->map, method, wm_dynamic_shared(), false, samples, slots, count);
    uint32_t stride = args->copies * (uint32_t)sizeof(uint32_t);
    WM_UNROLL
    for (unsigned i = 0; i < count; i++) {
        uint32_t offset = (WH_TALLIES_BYTES ? (uint32_t)samples[i] : slots[i]) * stride;
        if (sinks->active[i % WH_CHANNELS])
            wm_shared_apply32(WM_ADD,
                              (uint32_t *)((char *)sinks->counters[i % WH_CHANNELS] + offset), 1);
    }
}

WM_DEVICE void wh_count_vector(const wh_args *args, wh_method method, const wh_sinks *sinks,
                               wm_vector vector)
{
    wt_word samples[WH_PER_VECTOR];
#if WT_BYTES < 4
    WM_UNROLL
    for (unsigned i = 0; i < WH_PER_VECTOR; i++)
        samples[i] = vector.words[i * WT_BYTES / 4] >> (i * WT_BYTES % 4 * 8) & WT_ALL_BITS;
#else
    __builtin_memcpy(samples, &vector, sizeof vector);
#endif
    wh_count(args, method, sinks, samples, WH_PER_VECTOR);
}

/* Fills the tables and zeroes the counters. The first block to arrive also zeroes the result, which
 * saves a launch; since it is running, the others can wait for it without all being resident. */
WM_DEVICE void wh_set_up(const wh_args *args)
{
    const wm_vector zero = {{0, 0, 0, 0}};
    wm_vector *shared = (wm_vector *)wm_dynamic_shared();
    unsigned thread = wm_thread_in_block(), tables = args->map.table_bytes / 16;
    unsigned end = tables + (unsigned)(wh_counter_bytes(args->slots, args->copies) / 16);
    bool claims = thread == 0 && args->zeroing &&
                  wm_exchange32(&args->zeroing->claimed, args->launch, WM_RELAXED) != args->launch;
    for (unsigned i = thread; i < tables; i += WH_BLOCK_SIZE)
        shared[i] = ((const wm_vector *)args->map.tables)[i];
    for (unsigned i = tables + thread; i < end; i += WH_BLOCK_SIZE)
        shared[i] = zero;
    if (thread == 0)
        shared[end].words[0] = claims;
    wm_barrier(); /* the tables, the zeros and the claim are written before anyone reads them */
    if (!shared[end].words[0])
        return;
    for (unsigned i = thread; i < WH_ACTIVE * args->all_bins; i += WH_BLOCK_SIZE)
        args->counts[i] = 0;
    wm_barrier(); /* every thread's zeros come before the release */
    if (thread == 0)
        wm_store32(&args->zeroing->zeroed, args->launch, WM_RELEASE); /* read in wh_await_zeros */
}

WM_DEVICE void wh_await_zeros(const wh_args *args)
{
    if (wm_thread_in_block() != 0 || !args->zeroing)
        return;
    wm_wait wait = wm_wait_begin();
    /* Acquires the zeros; the barrier before the adding up passes them on to the rest of the block. */
    while (wm_load32(&args->zeroing->zeroed, WM_ACQUIRE) != args->launch)
        wm_wait_pause(&wait, 256);
    wm_wait_end(&wait);
}

/* Each thread starts at another copy, so that a wave's reads fall in different banks. */
WM_DEVICE uint32_t wh_sum_copies(const uint32_t *counter, uint32_t copies)
{
    uint32_t sum = 0;
    for (unsigned i = 0; i < copies; i++)
        sum += counter[(i + wm_thread_in_block()) & (copies - 1)];
    return sum;
}

WM_DEVICE void wh_publish(const wh_args *args, uint32_t channel, uint32_t bin, uint32_t sum)
{
    if (sum > 0 && bin < args->map.bins)
        wm_bump32(&args->counts[channel * args->all_bins + args->map.first_bin + bin], sum);
}

/* Byte values that share a bin are joined here first, rather than queue at one global address. */
WM_DEVICE void wh_add_up_bytes(const wh_args *args)
{
    uint32_t *joined = wh_counters(args) + (size_t)WH_JOINED * args->copies;
    for (unsigned i = wm_thread_in_block(); i < WH_ACTIVE * WH_BYTE_VALUES; i += WH_BLOCK_SIZE) {
        uint32_t sum = wh_sum_copies(wh_counters(args) + (size_t)i * args->copies, args->copies);
        uint32_t channel = i / WH_BYTE_VALUES, bin;
        wt_word sample = i % WH_BYTE_VALUES;
        wh_find_bins(&args->map, WH_SEARCH_BY_KEY, wm_dynamic_shared(), false, &sample, &bin, 1);
        if (bin < WH_BYTE_VALUES)
            wm_shared_apply32(WM_ADD, &joined[channel * WH_BYTE_VALUES + bin], sum);
        else
            wh_publish(args, channel, bin, sum);
    }
    wm_barrier(); /* the joining comes before the reads below */
    for (unsigned i = wm_thread_in_block(); i < WH_ACTIVE * WH_BYTE_VALUES; i += WH_BLOCK_SIZE)
        wh_publish(args, i / WH_BYTE_VALUES, i % WH_BYTE_VALUES, joined[i]);
}

WM_DEVICE void wh_add_up(const wh_args *args)
{
    for (unsigned i = wm_thread_in_block(); i < WH_ACTIVE * args->slots; i += WH_BLOCK_SIZE) {
        uint32_t sum = wh_sum_copies(wh_counters(args) + (size_t)i * args->copies, args->copies);
        uint32_t channel = 0;
        WM_UNROLL
        for (unsigned later = 1; later < WH_ACTIVE; later++)
            channel += i >= later * args->slots;
        wh_publish(args, channel, i - channel * args->slots, sum);
    }
}

WM_DEVICE void wh_count_block(const wh_args *args, wh_method method)
{
    const wm_vector *vectors = (const wm_vector *)args->samples;
    uint32_t end = (uint32_t)(args->sample_count / WH_PER_VECTOR);
    /* The stride is whole pixels and whole cache lines, so a thread's channels never change. */
    uint32_t stride = wm_blocks() * WH_BLOCK_SIZE;
    stride -= WH_ROTATES ? stride % (8 * WH_CHANNELS) : 0;
    uint32_t next = wm_thread() < stride ? wm_thread() : end;

    /* A vector's register is loaded again as soon as it is read, so loads are always in flight. */
    wm_vector loaded[WH_LOADS] = {{{0, 0, 0, 0}}};
    WM_UNROLL
    for (unsigned i = 0; i < WH_LOADS; i++)
        if (next + i * stride < end)
            loaded[i] = wm_stream_vector(&vectors[next + i * stride]);
    wh_set_up(args);
    wh_sinks sinks =
        wh_sinks_from(args, WH_ROTATES ? wm_thread() * WH_PER_VECTOR % WH_CHANNELS : 0);
    WM_NO_UNROLL
    for (; next < end; next += WH_LOADS * stride) {
        WM_UNROLL
        for (unsigned i = 0; i < WH_LOADS; i++) {
            wm_vector vector = loaded[i];
            if (next + (WH_LOADS + i) * stride < end)
                loaded[i] = wm_stream_vector(&vectors[next + (WH_LOADS + i) * stride]);
            if (next + i * stride < end)
                wh_count_vector(args, method, &sinks, vector);
        }
    }

    size_t leftover = (size_t)end * WH_PER_VECTOR + wm_thread();
    if (leftover < args->sample_count) {
        wt_word sample = args->samples[leftover];
        sinks = wh_sinks_from(args, (unsigned)(leftover % WH_CHANNELS));
        wh_count(args, method, &sinks, &sample, 1);
    }
    wh_await_zeros(args);
    wm_barrier(); /* all counting, and the zeroing of the result, come before the adding up */
    if (WH_TALLIES_BYTES)
        wh_add_up_bytes(args);
    else
        wh_add_up(args);
}

WM_DENSE_KERNEL(WH_BLOCK_SIZE, 1024) wh_count_by_key(wh_args args)
{
    wh_count_block(&args, WH_SEARCH_BY_KEY);
}
WM_ENTRY(wh_count_by_key, wh_args);

#if WT_BYTES > 1
WM_DENSE_KERNEL(WH_BLOCK_SIZE, 1024) wh_count_by_formula(wh_args args)
{
    wh_count_block(&args, WH_FORMULA);
}
WM_ENTRY(wh_count_by_formula, wh_args);
#endif

#if WT_FLOAT
WM_DENSE_KERNEL(WH_BLOCK_SIZE, 1024) wh_count_by_value(wh_args args)
{
    wh_count_block(&args, WH_SEARCH_BY_VALUE);
}
WM_ENTRY(wh_count_by_value, wh_args);
#endif

static wm_kernel wh_shared_kernel(wh_method method)
{
#if WT_BYTES > 1
    if (method == WH_FORMULA)
        return WM_ENTRY_OF(wh_count_by_formula);
#endif
#if WT_FLOAT
    if (method == WH_SEARCH_BY_VALUE)
        return WM_ENTRY_OF(wh_count_by_value);
#endif
    (void)method;
    return WM_ENTRY_OF(wh_count_by_key);
}

#endif
