#include "runners/histogram/number.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

static const char NOT_A_NUMBER[] = "is not a number";
static const char TOO_LONG[] = "has too many digits";
static const char DOES_NOT_FIT[] = "does not fit the type";

static const char *why_no_number(const char *text)
{
    bool separated = strpbrk(text, ",; \t'") && strpbrk(text, "0123456789");
    return separated ? "is not one number (write a point as the decimal mark, and no separators)"
                     : NOT_A_NUMBER;
}

/* [sign] digits [. digits] [e [sign] digits], with no trailing zeros left in its places. */
static const char *parse_decimal(const char *text, wh_number *number)
{
    const char *at = text + (*text == '-' || *text == '+');
    long exponent = 0, digits = 0, zeros = 0;
    bool after_point = false, has_digit = false;
    wh_big_set(&number->units, false, 0);
    for (; isdigit((unsigned char)*at) || (*at == '.' && !after_point); at++) {
        exponent -= after_point;
        after_point |= *at == '.';
        has_digit |= *at != '.';
        zeros += *at == '0' && digits > 0;
        if (*at == '.' || *at == '0')
            continue;
        if ((digits += zeros + 1) > 2L * WH_MAX_DIGITS)
            return TOO_LONG;
        wh_big_multiply_power(&number->units, 10, (unsigned)zeros);
        wh_big_multiply_add(&number->units, 10, (uint32_t)(*at - '0'));
        zeros = 0;
    }
    if (tolower((unsigned char)*at) == 'e' &&
        isdigit((unsigned char)at[1 + (at[1] == '-' || at[1] == '+')])) {
        char *end;
        long written = strtol(at + 1, &end, 10);
        exponent += written > INT32_MAX ? INT32_MAX : written < INT32_MIN ? INT32_MIN : written;
        at = end;
    }
    if (!has_digit || *at)
        return why_no_number(text);
    exponent = digits > 0 ? exponent + zeros : 0;
    if (digits + exponent > WH_MAX_DIGITS || -exponent > WH_MAX_DIGITS)
        return TOO_LONG;
    wh_big_multiply_power(&number->units, 10, exponent > 0 ? (unsigned)exponent : 0);
    number->units.negative = *text == '-' && digits > 0;
    number->places = exponent < 0 ? (unsigned)-exponent : 0;
    return NULL;
}

static const char *parse_real(const char *text, bool single, double *value)
{
    char *end;
    errno = 0;
    *value = single ? strtof(text, &end) : strtod(text, &end);
    if (end == text || *end)
        return why_no_number(text);
    return errno == ERANGE && isinf(*value) ? DOES_NOT_FIT : NULL;
}

static void set_real(wh_number *number, double value)
{
    int exponent;
    uint64_t units = (uint64_t)ldexp(fabs(frexp(value, &exponent)), 53);
    int spare = units ? __builtin_ctzll(units) : 53;
    exponent += spare - 53;
    wh_big_set(&number->units, value < 0, units >> spare);
    wh_big_multiply_power(&number->units, 2, exponent > 0 ? (unsigned)exponent : 0);
    number->places = exponent < 0 ? (unsigned)-exponent : 0;
}

const char *wh_parse_bound(wm_type type, const char *text, wh_number *bound)
{
    double value;
    const char *problem = parse_real(text, false, &value);
    if (!problem && !isfinite(value))
        return "is not finite";
    if (!type.is_float || !text[strspn(text, "+-0123456789")])
        return parse_decimal(text, bound);
    if (!problem)
        set_real(bound, value);
    return problem == DOES_NOT_FIT ? "is beyond the range of f64" : problem;
}

static const char *parse_real_sample(wm_type type, const char *text, wm_u128 *bits)
{
    double value;
    const char *problem = parse_real(text, type.bytes == 4, &value);
    *bits = wm_bits_of_real(type, value);
    return !problem && isfinite(value) && isinf(wm_real_of(type, *bits)) ? DOES_NOT_FIT : problem;
}

const char *wh_parse_sample(wm_type type, const char *text, wm_u128 *bits)
{
    if (type.is_float)
        return parse_real_sample(type, text, bits);
    wh_number number;
    const char *problem = parse_decimal(text, &number);
    if (problem)
        return problem == TOO_LONG ? DOES_NOT_FIT : problem;
    if (number.places > 0)
        return "is not a whole number, so it does not fit the type";
    return wh_fits_integer(type, &number.units, bits) ? NULL : DOES_NOT_FIT;
}

bool wh_fits_integer(wm_type type, const wh_big *whole, wm_u128 *bits)
{
    wm_u128 magnitude = wh_big_low_bits(whole);
    wm_u128 most = !whole->negative ? wm_largest_bits(type)
                   : type.is_signed ? wm_sign_bit(type)
                                    : 0;
    *bits = whole->negative ? -magnitude : magnitude;
    return wh_big_bits(whole) <= 128 && magnitude <= most;
}

wh_big wh_distance(wm_type type, wh_number *from, wh_number *to)
{
    unsigned places = from->places > to->places ? from->places : to->places;
    wh_big_multiply_power(&from->units, wh_radix(type), places - from->places);
    wh_big_multiply_power(&to->units, wh_radix(type), places - to->places);
    from->places = to->places = places;
    wh_big distance = to->units;
    wh_big_subtract(&distance, &from->units);
    return distance;
}
