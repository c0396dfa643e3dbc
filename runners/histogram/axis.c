#include "runners/histogram/axis.h"

#include "runners/common/device.h"
#include "runners/common/point.h"

/* The library's wh_level. */
static wm_type level_type(wm_type type)
{
    return type.bytes >= 4 ? type : wm_type_named(type.is_float ? "f32" : "i32");
}

static bool as_double(wm_type type, wh_number number, double *value)
{
    bool negative = number.units.negative, lost = false;
    for (unsigned i = 0; wh_radix(type) == 10 && i < number.places; i++)
        lost |= wh_big_divide(&number.units, 5);
    unsigned bits = wh_big_bits(&number.units), excess = bits > 53 ? bits - 53 : 0;
    lost |= wh_big_divide_power(&number.units, 2, excess);
    double units = (double)(uint64_t)wh_big_low_bits(&number.units);
    int exponent = (int)excess - (int)number.places;
    *value = ldexp(negative ? -units : units, exponent);
    return !lost && ldexp(fabs(*value), -exponent) == units;
}

static bool as_level(wm_type type, const wh_number *number, wm_u128 *bits)
{
    wm_type level = level_type(type);
    if (!type.is_float)
        return number->places == 0 && wh_fits_integer(level, &number->units, bits);
    double value;
    bool exact = as_double(type, *number, &value);
    *bits = wm_bits_of_real(level, value);
    return exact && wm_real_of(level, *bits) == value;
}

const wh_axis *wh_even_axis(wm_type type, uint32_t bins, wh_number lower, wh_number upper)
{
    wh_axis *axis = wm_host_alloc(sizeof *axis);
    axis->bins = bins;
    if (as_double(type, lower, &axis->lower) && as_double(type, upper, &axis->upper))
        return axis;
    wm_u128 bits[2];
    if (type.is_float || !as_level(type, &lower, &bits[0]) || !as_level(type, &upper, &bits[1]))
        return NULL;
    void *bounds = wm_host_alloc(sizeof bits);
    for (size_t i = 0; i < 2; i++)
        wm_set_item(level_type(type), bounds, i, bits[i]);
    axis->whole_bounds = bounds;
    return axis;
}

static wh_axis *uploaded(uint32_t bins, wh_spacing spacing, const void *levels, size_t level_bytes)
{
    size_t bytes = ((size_t)bins + 1) * level_bytes;
    void *on_device = wm_device_alloc(bytes);
    wm_upload(on_device, levels, bytes);
    wh_axis *axis = wm_host_alloc(sizeof *axis);
    *axis = (wh_axis){.bins = bins, .spacing = spacing, .levels = on_device};
    return axis;
}

const wh_axis *wh_range_axis(wm_type type, uint32_t bins, wh_level_source *source,
                             const void *context)
{
    size_t count = (size_t)bins + 1, size = level_type(type).bytes;
    void *own = wm_host_alloc(count * size);
    double *doubles = wm_host_alloc(count * sizeof *doubles);
    bool all_own = true, all_doubles = true;
    for (uint32_t i = 0; i < count; i++) {
        wh_number level;
        wm_u128 bits = 0;
        source(context, i, &level);
        all_own = all_own && as_level(type, &level, &bits);
        all_doubles = all_doubles && as_double(type, level, &doubles[i]);
        wm_set_item(level_type(type), own, i, bits);
    }
    if (!all_own && !all_doubles)
        return NULL;
    return all_own ? uploaded(bins, WH_LEVELS, own, size)
                   : uploaded(bins, WH_F64_LEVELS, doubles, sizeof *doubles);
}

static wm_u128 bits_of_key(wm_type type, wm_u128 key)
{
    if (type.is_float && !(key & wm_sign_bit(type)))
        return key ^ wm_all_bits(type);
    return type.is_float || type.is_signed ? key ^ wm_sign_bit(type) : key;
}

static const wh_axis *axis_of_wide_integers(wm_type type, const wh_edges *edges)
{
    bool ends_early = edges->reached <= edges->bins;
    uint32_t bins = !ends_early ? edges->bins : edges->reached > 0 ? edges->reached : 1;
    void *levels = wm_host_alloc(((size_t)bins + 1) * type.bytes);
    for (uint32_t i = 0; i <= bins; i++)
        wm_set_item(type, levels, i,
                    bits_of_key(type, i < edges->reached ? edges->keys[i] : edges->largest_key));
    wh_axis *axis = uploaded(bins, WH_LEVELS, levels, type.bytes);
    axis->closed = ends_early && edges->reached > 0;
    return axis;
}

const wh_axis *wh_axis_of_edges(wm_type type, const wh_edges *edges)
{
    if (!type.is_float && type.bytes > 4)
        return axis_of_wide_integers(type, edges);
    double *levels = wm_host_alloc(((size_t)edges->bins + 1) * sizeof *levels);
    double key_of_zero = type.is_signed ? (double)wm_sign_bit(type) : 0;
    for (uint32_t i = 0; i <= edges->bins; i++)
        levels[i] = i >= edges->reached ? INFINITY
                    : type.is_float     ? wm_real_of(type, bits_of_key(type, edges->keys[i]))
                                        : (double)edges->keys[i] - key_of_zero;
    return uploaded(edges->bins, WH_F64_LEVELS, levels, sizeof *levels);
}
