/* Seeded random bits. */
#ifndef WM_NOISE_H
#define WM_NOISE_H

#include <stdint.h>

#include "templates/abi/anywhere.h"

/* The next number of the SplitMix64 sequence. */
WM_ANYWHERE uint64_t wm_random(uint64_t *state)
{
    uint64_t bits = *state += 0x9E3779B97F4A7C15u;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
    return bits ^ bits >> 31;
}

/* Random bits that depend on the index alone, so that an input is the same on every host. */
WM_ANYWHERE uint64_t wm_noise(uint64_t index)
{
    uint64_t state = index * 0x9E3779B97F4A7C15u;
    return wm_random(&state);
}

#endif
