/* The item types, as the host sees them. An item travels as its bits, zero-extended. */
#ifndef WM_TYPES_H
#define WM_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "templates/abi/half_bits.h"

typedef __uint128_t wm_u128;

typedef struct {
    const char *name;
    unsigned bytes;
    bool is_signed, is_float; /* a float is not `signed` */
} wm_type;

wm_type wm_type_named(const char *name);
/* The type that the point's `type` names. */
wm_type wm_type_of_point(void);
/* The bits of the largest finite item. */
wm_u128 wm_largest_bits(wm_type type);

typedef struct {
    char text[48];
} wm_item_text;
/* An item, for a message. */
wm_item_text wm_show(wm_type type, wm_u128 bits);

/* bf16, the upper half of an f32. */
static inline bool wm_is_bfloat(wm_type type)
{
    return type.bytes == 2 && type.name[0] == 'b';
}

static inline wm_u128 wm_sign_bit(wm_type type)
{
    return (wm_u128)1 << (8 * type.bytes - 1);
}

static inline wm_u128 wm_all_bits(wm_type type)
{
    return ~(wm_u128)0 >> (128 - 8 * type.bytes);
}

/* The significant bits of a floating type, the hidden one among them. */
static inline int wm_precision(wm_type type)
{
    return wm_is_bfloat(type) ? 8 : type.bytes == 2 ? 11 : type.bytes == 4 ? 24 : 53;
}

static inline wm_u128 wm_item(wm_type type, const void *items, size_t index)
{
    switch (type.bytes) {
    case 1:
        return ((const uint8_t *)items)[index];
    case 2:
        return ((const uint16_t *)items)[index];
    case 4:
        return ((const uint32_t *)items)[index];
    case 8:
        return ((const uint64_t *)items)[index];
    default:
        return ((const wm_u128 *)items)[index];
    }
}

/* Keeps the low bits. */
static inline void wm_set_item(wm_type type, void *items, size_t index, wm_u128 bits)
{
    switch (type.bytes) {
    case 1:
        ((uint8_t *)items)[index] = (uint8_t)bits;
        break;
    case 2:
        ((uint16_t *)items)[index] = (uint16_t)bits;
        break;
    case 4:
        ((uint32_t *)items)[index] = (uint32_t)bits;
        break;
    case 8:
        ((uint64_t *)items)[index] = (uint64_t)bits;
        break;
    default:
        ((wm_u128 *)items)[index] = bits;
    }
}

/* The value of a floating item. */
static inline double wm_real_of(wm_type type, wm_u128 bits)
{
    union {
        uint32_t bits;
        float value;
    } narrow = {(uint32_t)bits << (wm_is_bfloat(type) ? 16 : 0)};
    union {
        uint64_t bits;
        double value;
    } wide = {(uint64_t)bits};
    if (type.bytes == 2 && !wm_is_bfloat(type))
        return wm_half_bits_to_float((uint16_t)bits);
    return type.bytes == 8 ? wide.value : narrow.value;
}

/* The nearest floating item. */
static inline uint64_t wm_bits_of_real(wm_type type, double value)
{
    if (type.bytes == 2 && !wm_is_bfloat(type))
        return wm_half_bits_of(value);
    if (wm_is_bfloat(type) && isfinite(value) && value != 0) {
        int last_place = (ilogb(value) > -126 ? ilogb(value) : -126) - 7;
        value = ldexp(rint(ldexp(value, -last_place)), last_place);
    }
    union {
        float value;
        uint32_t bits;
    } narrow = {(float)value};
    union {
        double value;
        uint64_t bits;
    } wide = {value};
    return type.bytes == 8 ? wide.bits : narrow.bits >> (wm_is_bfloat(type) ? 16 : 0);
}

#endif
