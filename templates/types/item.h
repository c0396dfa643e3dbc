/* The point's type, in three forms: wt_bits as it lies in memory, wt_value to compute with, and a
 * key that sorts as an unsigned integer. Integer values are unsigned, so that sums wrap. */
#ifndef WT_ITEM_H
#define WT_ITEM_H

#include "templates/platform/numbers.h"
#include "templates/types/standalone.h"

/* Of the two-byte floats, bf16 rather than f16. */
#ifndef WT_BFLOAT
#define WT_BFLOAT 0
#endif

typedef WT_BITS_TYPE wt_bits;
/* The same, but never narrower than a register. */
#if WT_BYTES < 4
typedef uint32_t wt_word;
#else
typedef wt_bits wt_word;
#endif
#define WT_SIGN_BIT ((wt_word)1 << (8 * WT_BYTES - 1))
#define WT_ALL_BITS (WT_SIGN_BIT | (WT_SIGN_BIT - 1))

#if !WT_FLOAT
typedef wt_word wt_value;
#elif WT_BYTES == 8
typedef double wt_value;
#else
typedef float wt_value;
#endif

WM_HOST_DEVICE wt_value wt_value_of(wt_word bits)
{
#if WT_FLOAT && WT_BYTES == 2 && !WT_BFLOAT
    return wm_half_to_float((uint16_t)bits);
#else
    wt_value value;
    bits <<= WT_BFLOAT ? 16 : 0;
    __builtin_memcpy(&value, &bits, sizeof value);
    return value;
#endif
}

WM_HOST_DEVICE wt_bits wt_bits_of(wt_value value)
{
#if WT_FLOAT && WT_BYTES == 2 && !WT_BFLOAT
    return wm_float_to_half(value);
#else
    wt_word bits;
    __builtin_memcpy(&bits, &value, sizeof bits);
    if (WT_BFLOAT) /* to nearest, ties to even */
        bits = bits << 1 > 0xFF000000 ? 0x7FC0 : (bits + 0x7FFF + (bits >> 16 & 1)) >> 16;
    return (wt_bits)bits;
#endif
}

/* NaNs sort beyond the infinities, and -0 just below +0. */
WM_HOST_DEVICE wt_word wt_key_of(wt_word bits)
{
    if (WT_FLOAT)
        return bits ^ (bits & WT_SIGN_BIT ? WT_ALL_BITS : WT_SIGN_BIT);
    return WT_SIGNED ? bits ^ WT_SIGN_BIT : bits;
}

WM_HOST_DEVICE wt_word wt_bits_of_key(wt_word key)
{
    if (WT_FLOAT)
        return key ^ (key & WT_SIGN_BIT ? WT_SIGN_BIT : WT_ALL_BITS);
    return WT_SIGNED ? key ^ WT_SIGN_BIT : key;
}

/* The value that `lane` holds. */
WM_DEVICE wt_value wt_shuffle(wm_mask group, wt_value value, unsigned lane)
{
    enum { WORDS = (WT_BYTES + 3) / 4 };
    uint32_t words[WORDS];
    __builtin_memcpy(words, &value, sizeof value);
    WM_UNROLL
    for (unsigned i = 0; i < WORDS; i++)
        words[i] = wm_shuffle32(group, words[i], lane);
    __builtin_memcpy(&value, words, sizeof value);
    return value;
}

#endif
