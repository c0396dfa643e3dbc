/* Which threads produce and which consume. */
#ifndef WM_HARNESS_ROLES_H
#define WM_HARNESS_ROLES_H

#include "templates/queue/harness/tally.h"

/* The number that decides whether this thread produces or consumes. An idle lane's has neither role. */
WM_DEVICE unsigned wm_caller(const wm_queue_args *args)
{
    unsigned block = wm_block(), wave = wm_thread_in_block() / wm_wave_size();
    if (wm_lane() >= args->active_lanes)
        return args->callers;
    if (block < args->rotating_blocks) {
        block += args->rotation;
        block -= block < args->rotating_blocks ? 0 : args->rotating_blocks;
    }
    return block * args->callers_in_block + wave * args->active_lanes + wm_lane();
}

/* A fair coin for each `toss`, by MurmurHash3's finalizer. Seeds may be evenly spaced. */
WM_DEVICE bool wm_coin(uint32_t seed, unsigned toss)
{
    uint32_t bits = seed + toss * 0x632BE5ABu;
    bits = (bits ^ bits >> 16) * 0x85EBCA6Bu;
    return (bits ^ bits >> 13) * 0xC2B2AE35u >> 31;
}

#endif
