/* Bounds, levels and samples as a user writes them. */
#ifndef WM_NUMBER_H
#define WM_NUMBER_H

#include "runners/histogram/big.h"
#include "runners/streaming/types.h"

/* The most digits on either side of the decimal point. */
enum { WH_MAX_DIGITS = 400 };

/* Exactly units / radix^places, where the radix is that of the samples' type. */
typedef struct {
    wh_big units;
    unsigned places;
} wh_number;

static inline uint32_t wh_radix(wm_type type)
{
    return type.is_float ? 2 : 10;
}

/* These two return NULL, or what is wrong with the text, worded to follow it in a message. */

/* Exact, except that for floating samples a bound with a point or an exponent is the nearest f64,
 * so that a bound and an f64 sample that are written alike are equal. */
const char *wh_parse_bound(wm_type type, const char *text, wh_number *bound);
/* Floats round to the nearest of their type. */
const char *wh_parse_sample(wm_type type, const char *text, wm_u128 *bits);

bool wh_fits_integer(wm_type type, const wh_big *whole, wm_u128 *bits);

/* Gives the two numbers the same places, and returns `to` - `from` in those units. */
wh_big wh_distance(wm_type type, wh_number *from, wh_number *to);

#endif
