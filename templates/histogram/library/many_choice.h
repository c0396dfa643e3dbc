/* How to count many bins: in packed counters, or through a cache. A look at some samples decides.
 *
 * If even packed counters do not fit one block, the blocks form teams. All of a team read the same
 * samples, and each counts one part of the bins. Narrower counters mean fewer parts, but wrap more
 * often. Where most samples repeat, reading them once through the cache is faster than either. */
#ifndef WH_MANY_CHOICE_H
#define WH_MANY_CHOICE_H

#include "templates/histogram/library/many_counters.h"
#include "templates/histogram/library/walk.h"

/* A way of sharing out packed counters. It is not on offer if there are no teams. */
typedef struct {
    uint32_t teams, parts;
    uint32_t span; /* the counters in a part; they fill whole vectors */
} wh_split;

typedef struct {
    wh_split of_8_bits, of_4_bits;
    /* In scratch memory, or NULL: every block's counters, and how many bits they have, for a second
     * kernel to add up. That is faster than an atomic for each. */
    wm_vector *vectors;
    uint32_t *bits;
} wh_packing;

typedef struct {
    unsigned bits; /* of a packed counter; 0 for the cache */
    bool has_hot_bin, has_busy_bins;
} wh_choice;

WM_DEVICE wh_split wh_split_of(const wh_packing *packing, unsigned bits)
{
    return bits == 4 ? packing->of_4_bits : packing->of_8_bits;
}

/* Each thread looks at one sample, and the next of its channel. Every block looks at the same ones,
 * and so chooses alike. */
WM_DEVICE void wh_load_look(const wh_layout *layout, wt_word *samples)
{
    unsigned thread = wm_thread_in_block();
    uint32_t width = layout->length / WH_CHANNELS, share = layout->rows * width / WH_BLOCK_SIZE;
    uint32_t pixel = thread * share + (uint32_t)((uint64_t)(thread * 0x9E3779B1u) * share >> 32);
    uint32_t row = pixel / width, column = pixel - row * width;
    WM_UNROLL
    for (unsigned i = 0; i < 2; i++)
        samples[i] = wh_sample_at(layout, row,
                                  wh_min(column + i, width - 1) * WH_CHANNELS + thread % WH_ACTIVE);
}

/* Shares of the samples that were looked at. */
typedef struct {
    float cheap;   /* are outside, or equal the next, or have an index that is met often */
    float in_runs; /* equal the next */
    float top;     /* have the index that is met most */
    float busy;    /* have another that is met often */
} wh_shares;

/* Takes the indexes of the thread's two samples. It needs the smallest cache's memory, zeroed. */
WM_DEVICE_LARGE wh_shares wh_shares_of(uint32_t index, uint32_t next)
{
    enum { OFTEN = 3 };
    uint32_t *met = (uint32_t *)wh_block_counters() + wh_hash(index, WH_SMALL_CACHE_BITS + 1);
    bool inside = index != WH_NOWHERE, in_run = inside && index == next;
    wm_shared_apply32(WM_ADD, met, inside);
    wm_barrier(); /* all have marked their index before anyone asks how often it was met */
    uint32_t times = inside && *met >= OFTEN ? *met : 0;
    wm_mask wave = wm_whole_wave(WH_BLOCK_SIZE);
    uint32_t cheap = wm_count(wm_ballot(wave, !inside || in_run || times > 0));
    uint32_t in_runs = wm_count(wm_ballot(wave, in_run)),
             often = wm_count(wm_ballot(wave, times > 0));
    wh_notes *notes = wh_block_notes();
    if (wm_lane() == 0) {
        wm_shared_apply32(WM_ADD, &notes->sums[0], cheap << 16 | in_runs);
        wm_shared_apply32(WM_ADD, &notes->sums[1], often);
    }
    if (times > wm_shared_load32(&notes->most))
        wm_shared_apply32(WM_MAX, &notes->most, times);
    wm_barrier(); /* the sums, and the reads of `met`, come before what follows */
    const float each = 1.0f / WH_BLOCK_SIZE;
    wh_shares shares = {(float)(notes->sums[0] >> 16) * each,
                        (float)(notes->sums[0] & 0xFFFF) * each, (float)notes->most * each,
                        (float)(notes->sums[1] - notes->most) * each};
    return shares;
}

/* The costs are microseconds for 2^25 samples on an H100. A search among levels in global memory is
 * too slow for each part to repeat. */
WM_DEVICE wh_choice wh_choose(const wh_packing *packing, wh_shares shares, bool searches)
{
    wh_choice choice = {8, shares.top > 0.03f || shares.in_runs > 0.01f,
                        shares.busy > (1 - shares.top) / 20};
    if (packing->of_4_bits.teams > 0 && shares.busy < 0.03f)
        choice.bits = 4;
    float parts = (float)wh_split_of(packing, choice.bits).parts;
    float packed = (30 + (choice.has_hot_bin ? 44 : 30) * parts) * (1 + 2.5f * shares.busy);
    /* Busy bins come with rarer ones, which the look misses and the cache holds. */
    float misses = 1 - shares.cheap - fminf(shares.busy, (1 - shares.cheap) / 2);
    choice.bits = 58 + 350 * misses < packed || (searches && parts > 1) ? 0 : choice.bits;
    return choice;
}

#endif
