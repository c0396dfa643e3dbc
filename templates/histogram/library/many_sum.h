/* The kernel that adds the teams' packed counters to the result. */
#ifndef WH_MANY_SUM_H
#define WH_MANY_SUM_H

#include "templates/histogram/library/many_choice.h"

/* A block adds up WH_SUM_WIDTH vectors of every team. Its rows of threads share out the teams. */
enum { WH_SUM_WIDTH = 32, WH_SUM_ROWS = 8, WH_SUM_BLOCK = WH_SUM_WIDTH * WH_SUM_ROWS };
/* Two sums share a word, so they must stay below 2^16. */
enum { WH_MOST_TEAMS = 256 };
/* A thread's words; an odd number spreads the threads over the banks. */
enum { WH_SUM_WORDS = 17, WH_SUM_SHARED_BYTES = WH_SUM_BLOCK * WH_SUM_WORDS * 4 };

typedef struct {
    wh_result result;
    wh_packing packing;
} wh_sum_args;

WM_DEVICE void wh_sum_counters(const wh_sum_args *args, unsigned bits)
{
    const unsigned in_half = 16 / bits, in_vector = 128 / bits, in_block = in_vector * WH_SUM_WIDTH;
    wh_split split = wh_split_of(&args->packing, bits);
    unsigned thread = wm_thread_in_block();
    uint32_t vectors = split.parts * (split.span / in_vector), pairs[16] = {0};
    if (wm_block() * WH_SUM_WIDTH >= vectors)
        return;
    uint32_t column = wh_min(wm_block() * WH_SUM_WIDTH + thread % WH_SUM_WIDTH, vectors - 1);
    for (uint32_t team = thread / WH_SUM_WIDTH; team < split.teams; team += WH_SUM_ROWS) {
        wm_vector vector = args->packing.vectors[(size_t)team * vectors + column];
        WM_UNROLL
        for (unsigned i = 0; i < 4 * in_half; i++)
            pairs[i] +=
                vector.words[i / in_half] >> i % in_half * bits & ((1u << bits) - 1) * 0x10001;
    }
    uint32_t *shared = (uint32_t *)wm_dynamic_shared();
    WM_UNROLL
    for (unsigned i = 0; i < 4 * in_half; i++)
        shared[thread * WH_SUM_WORDS + i] = pairs[i];
    wm_barrier(); /* every row's sums are stored before they are joined */
    for (unsigned i = thread; i < in_block; i += WH_SUM_BLOCK) {
        unsigned half = i % in_vector / in_half, pair = half / 2 * in_half + i % in_half;
        uint32_t both = 0, index = wm_block() * in_block + i;
        WM_UNROLL
        for (unsigned row = 0; row < WH_SUM_ROWS; row++)
            both += shared[(row * WH_SUM_WIDTH + i / in_vector) * WH_SUM_WORDS + pair];
        uint32_t sum = both >> half % 2 * 16 & 0xFFFF;
        if (sum > 0 && index < args->result.size)
            wh_deliver(&args->result, index, sum);
    }
}

WM_KERNEL(WH_SUM_BLOCK) wh_sum_packed(wh_sum_args args)
{
    if (*args.packing.bits == 8)
        wh_sum_counters(&args, 8);
    else if (*args.packing.bits == 4)
        wh_sum_counters(&args, 4);
}
WM_ENTRY(wh_sum_packed, wh_sum_args);

#endif
