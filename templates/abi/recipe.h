/* How the items of a floating input follow from their index, to the same bits on the host and on the device. No
 * product may be fused with a sum here. */
#ifndef WK_ABI_RECIPE_H
#define WK_ABI_RECIPE_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>

#include "templates/abi/noise.h"

enum { WK_MIXED_OCTAVES = 16, WK_MOST_SPIKES = 8 };

typedef enum { WK_EVENLY, WK_OF_ONE_SIGN, WK_BY_OCTAVES, WK_TIED, WK_SPIKED } wk_manner;

typedef struct {
    wk_manner manner;
    uint64_t seed;
    double low, high;
    double scale;   /* of the even items; the end of the range, for those of one sign */
    double zero;    /* what the octaves shrink towards; what lies between the spikes */
    int top_octave; /* above the range */
    double first_tie, tie_step;
    unsigned ties;
    struct {
        size_t at;
        double value;
    } spikes[WK_MOST_SPIKES]; /* of two at one place, the later counts */
} wk_recipe;

/* For f32 and f64. */
typedef struct {
    wk_recipe recipe;
    void *items;
    size_t count;
    unsigned item_bytes;
} wk_make_args;

WM_ANYWHERE double wk_share_of(uint64_t bits)
{
    return 0x1p-53 * (double)(bits >> 11);
}

WM_ANYWHERE double wk_real_at(const wk_recipe *recipe, size_t index)
{
    uint64_t bits = wm_noise(recipe->seed + index);
    double share = wk_share_of(bits), noise = recipe->low + (recipe->high - recipe->low) * share;
    double value = recipe->zero;
    switch (recipe->manner) {
    case WK_OF_ONE_SIGN:
        return recipe->scale * (1 + 63 * share) / 64;
    case WK_BY_OCTAVES:
        return value + ldexp(noise - value, recipe->top_octave - (int)(bits % WK_MIXED_OCTAVES));
    case WK_TIED:
        return recipe->first_tie + recipe->tie_step * (double)(bits % recipe->ties);
    case WK_SPIKED:
        for (unsigned i = 0; i < WK_MOST_SPIKES; i++)
            value = recipe->spikes[i].at == index ? recipe->spikes[i].value : value;
        return value;
    default:
        return noise * recipe->scale;
    }
}

#endif
