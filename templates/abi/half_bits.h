/* IEEE binary16 in portable C, for hosts whose compiler has no such type. */
#ifndef WM_HALF_BITS_H
#define WM_HALF_BITS_H

#include <math.h>
#include <stdint.h>
#include <string.h>

static inline float wm_half_bits_to_float(uint16_t half)
{
    uint32_t exponent = half >> 10 & 31, fraction = half & 1023;
    uint32_t bits = (exponent == 31 ? 255 : exponent + 112) << 23 | fraction << 13;
    float magnitude;
    memcpy(&magnitude, &bits, sizeof bits);
    if (exponent == 0)
        magnitude = (float)fraction / (1 << 24);
    return half >> 15 ? -magnitude : magnitude;
}

/* Rounds to nearest, ties to even. */
static inline uint16_t wm_half_bits_of(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    unsigned sign = (unsigned)(bits >> 63) << 15;
    int exponent = (int)(bits >> 52 & 2047) - 1023;
    if (exponent > 15)
        return (uint16_t)(sign | (isnan(value) ? 0x7E00 : 0x7C00));
    if (exponent < -25)
        return (uint16_t)sign;
    uint64_t significand = (bits << 12 >> 12) | (uint64_t)1 << 52;
    int dropped = exponent < -14 ? 28 - exponent : 42;
    significand += ((uint64_t)1 << (dropped - 1)) - 1 + (significand >> dropped & 1);
    /* The leading one, and any carry from rounding, add to the exponent's field. */
    unsigned field = exponent < -14 ? 0 : (unsigned)(exponent + 14) << 10;
    return (uint16_t)(sign | (field + (unsigned)(significand >> dropped)));
}

#endif
