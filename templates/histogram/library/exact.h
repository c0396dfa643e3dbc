/* Whether a sample has reached an edge of even bins, in integer arithmetic with no rounding. */
#ifndef WH_EXACT_H
#define WH_EXACT_H

#include "templates/histogram/library/level.h"

#if WT_BYTES == 16
typedef __uint128_t wh_magnitude;
#else
typedef uint64_t wh_magnitude;
#endif

/* sign × magnitude × 2^exponent */
typedef struct {
    wh_magnitude magnitude;
    int32_t exponent, sign;
} wh_exact;

WM_HOST_DEVICE wh_exact wh_exact_double(double value)
{
    uint64_t bits = wm_double_bits(value);
    int32_t field = (int32_t)(bits >> 52 & 2047);
    wh_exact number = {(bits << 12 >> 12) | (uint64_t)(field > 0) << 52,
                       value == 0 ? 0 : (field > 0 ? field : 1) - 1075, bits >> 63 ? -1 : 1};
    return number;
}

WM_HOST_DEVICE wh_exact wh_exact_level(wh_level x)
{
#if WT_FLOAT
    return wh_exact_double(wh_widen(x));
#else
    bool negative = wh_order_of(x) < wh_order_of(0);
    wh_exact number = {negative ? 0 - (wt_word)x : (wt_word)x, 0, negative ? -1 : 1};
    return number;
#endif
}

/* The 32 bits from 2^place up, with the number's sign. */
WM_HOST_DEVICE int64_t wh_digit(wh_exact number, int32_t place)
{
    int32_t shift = place - number.exponent;
    if (shift <= -32 || shift >= (int32_t)(8 * sizeof number.magnitude))
        return 0;
    uint32_t digit = (uint32_t)(shift < 0 ? number.magnitude << -shift : number.magnitude >> shift);
    return (int64_t)digit * number.sign;
}

/* x × bins ≥ lower × (bins − edge) + upper × edge. The difference is summed from its lowest digit
 * up, keeping only the carry, which ends with its sign. */
WM_HOST_DEVICE bool wh_reaches(wh_exact x, wh_exact lower, wh_exact upper, uint32_t bins,
                               uint32_t edge)
{
    int32_t least = lower.exponent < upper.exponent ? lower.exponent : upper.exponent;
    int32_t most = lower.exponent + upper.exponent - least;
    least = x.exponent < least ? x.exponent : least;
    most = (x.exponent > most ? x.exponent : most) + (int32_t)(8 * sizeof x.magnitude);
    int64_t carry = 0;
    for (int32_t place = least; place < most; place += 32)
        carry = (carry + wh_digit(x, place) * bins - wh_digit(lower, place) * (bins - edge) -
                 wh_digit(upper, place) * edge) >>
                32;
    return carry >= 0;
}

#endif
