#include "runners/streaming/types.h"

#include <stdio.h>

#include "runners/common/point.h"

static const wm_type TYPES[] = {
    {"i8", 1, true, false},   {"u8", 1, false, false},   {"i16", 2, true, false},
    {"i32", 4, true, false},  {"u32", 4, false, false},  {"i64", 8, true, false},
    {"u64", 8, false, false}, {"i128", 16, true, false}, {"u128", 16, false, false},
    {"f16", 2, false, true},  {"f32", 4, false, true},   {"f64", 8, false, true},
    {"u16", 2, false, false}, {"bf16", 2, false, true},
};

wm_type wm_type_named(const char *name)
{
    for (size_t i = 0; i < sizeof TYPES / sizeof *TYPES; i++)
        if (strcmp(name, TYPES[i].name) == 0)
            return TYPES[i];
    wm_crash("type=%s is unknown", name);
}

wm_type wm_type_of_point(void)
{
    return wm_type_named(wm_text("type"));
}

wm_u128 wm_largest_bits(wm_type type)
{
    if (type.is_float)
        return wm_sign_bit(type) - 1 - ((wm_u128)1 << (wm_precision(type) - 1));
    return type.is_signed ? wm_sign_bit(type) - 1 : wm_all_bits(type);
}

wm_item_text wm_show(wm_type type, wm_u128 bits)
{
    wm_item_text shown;
    if (type.is_float) {
        snprintf(shown.text, sizeof shown.text, "%.*g", type.bytes == 8 ? 17 : 9,
                 wm_real_of(type, bits));
        return shown;
    }
    bool negative = type.is_signed && bits & wm_sign_bit(type);
    wm_u128 magnitude = (negative ? -bits : bits) & wm_all_bits(type);
    char digits[40] = {0}, *first = digits + sizeof digits - 1;
    do
        *--first = (char)('0' + magnitude % 10);
    while (magnitude /= 10);
    snprintf(shown.text, sizeof shown.text, "%s%s", negative ? "-" : "", first);
    return shown;
}
