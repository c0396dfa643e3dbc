#include "runners/histogram/edges.h"

#include "runners/common/point.h"

/* Extra binary places, so that a quotient by a count of bins keeps more bits than any float has. */
enum { GUARD_PLACES = 93 };

static wm_u128 key_of_zero(wm_type type)
{
    return type.is_signed || type.is_float ? wm_sign_bit(type) : 0;
}

/* These two find the least key whose sample is at least edge / divisor, if there is one. */

static bool integer_key(wm_type type, wh_number *edge, uint32_t divisor, wm_u128 *key)
{
    bool negative = edge->units.negative;
    bool lost = wh_big_divide(&edge->units, divisor);
    lost |= wh_big_divide_power(&edge->units, 10, edge->places);
    wh_big_multiply_add(&edge->units, 1, lost && !negative);
    bool huge = wh_big_bits(&edge->units) > 128;
    wm_u128 magnitude = wh_big_low_bits(&edge->units), zero = key_of_zero(type);
    if (negative)
        *key = huge || magnitude > zero ? 0 : zero - magnitude;
    else
        *key = zero + magnitude;
    return negative || (!huge && magnitude <= wm_largest_bits(type));
}

static bool float_key(wm_type type, wh_number *edge, uint32_t divisor, wm_u128 *key)
{
    bool positive = !edge->units.negative && edge->units.length > 0;
    int fraction_bits = wm_precision(type) - 1, places = (int)edge->places + GUARD_PLACES;
    int least_exponent = 2 - (1 << (8 * (int)type.bytes - 2 - fraction_bits));
    wh_big_multiply_power(&edge->units, 2, GUARD_PLACES);
    bool lost = wh_big_divide(&edge->units, divisor);
    int exponent = (int)wh_big_bits(&edge->units) - 1 - places;
    wm_u128 magnitude = 0; /* the bits of the edge's magnitude, rounded toward zero */
    if (edge->units.length > 0) {
        exponent = exponent > least_exponent ? exponent : least_exponent;
        lost |= wh_big_divide_power(&edge->units, 2, (unsigned)(exponent - fraction_bits + places));
        magnitude =
            ((wm_u128)(exponent - least_exponent) << fraction_bits) + wh_big_low_bits(&edge->units);
    }
    magnitude += positive && lost;
    bool finite = magnitude <= wm_largest_bits(type);
    /* An edge at zero starts at -0, the key below that of +0. */
    *key = positive ? key_of_zero(type) + magnitude
                    : key_of_zero(type) - 1 - (finite ? magnitude : wm_largest_bits(type));
    return finite || !positive;
}

static bool add_edge(wm_type type, wh_edges *edges, wh_number edge, uint32_t divisor)
{
    wm_u128 *key = (wm_u128 *)&edges->keys[edges->reached];
    bool reached = (type.is_float ? float_key : integer_key)(type, &edge, divisor, key);
    edges->reached += reached;
    return reached && edges->reached <= edges->bins;
}

/* No edges yet, but the hint. */
static wh_edges start_edges(wm_type type, uint32_t bins, wh_number lower, wh_number upper)
{
    wh_big distance = wh_distance(type, &lower, &upper);
    long double width = wh_big_nearly(&distance);
    long double slope = bins * powl(wh_radix(type), lower.places) / width;
    long double zero_at = -wh_big_nearly(&lower.units) * bins / width;
    return (wh_edges){
        .bins = bins,
        .keys = wm_host_alloc(((size_t)bins + 1) * sizeof(wm_u128)),
        .largest_key = key_of_zero(type) + wm_largest_bits(type),
        .slope = (double)slope,
        .slope_rest = (double)(slope - (double)slope),
        .zero_bin = (double)floorl(zero_at),
        .zero_fraction = (double)(zero_at - floorl(zero_at)),
    };
}

wh_edges wh_even_edges(wm_type type, uint32_t bins, wh_number lower, wh_number upper)
{
    wh_edges edges = start_edges(type, bins, lower, upper);
    wh_big width = wh_distance(type, &lower, &upper);
    /* Edge b is (lower × bins + b × width) / bins. */
    wh_big_multiply_add(&lower.units, bins, 0);
    while (add_edge(type, &edges, lower, bins))
        wh_big_add(&lower.units, &width);
    return edges;
}

wh_edges wh_range_edges(wm_type type, uint32_t bins, wh_level_source *source, const void *context)
{
    wh_number level, last;
    source(context, 0, &level);
    source(context, bins, &last);
    wh_edges edges = start_edges(type, bins, level, last);
    while (add_edge(type, &edges, level, 1))
        source(context, edges.reached, &level);
    return edges;
}
