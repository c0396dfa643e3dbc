/* Signed integers wide enough for any bound, with only the operations that place edges. */
#ifndef WM_BIG_H
#define WM_BIG_H

#include <stdbool.h>
#include <stdint.h>

/* Holds 2 × WH_MAX_DIGITS decimal digits (runners/histogram/number.h), times a count of bins. */
enum { WH_LIMBS = 96 };

typedef struct {
    bool negative;   /* never for zero */
    unsigned length; /* the top limb is not zero */
    uint32_t limbs[WH_LIMBS];
} wh_big;

void wh_big_set(wh_big *big, bool negative, uint64_t magnitude);
void wh_big_add(wh_big *sum, const wh_big *addend);
void wh_big_subtract(wh_big *difference, const wh_big *subtrahend);

/* These work on the magnitude. Those that divide truncate, and say whether anything was lost. A
 * radix is 2 or 10. */
void wh_big_multiply_add(wh_big *big, uint32_t factor, uint32_t addend);
void wh_big_multiply_power(wh_big *big, uint32_t radix, unsigned exponent);
bool wh_big_divide(wh_big *big, uint32_t divisor);
bool wh_big_divide_power(wh_big *big, uint32_t radix, unsigned exponent);
unsigned wh_big_bits(const wh_big *big);
__uint128_t wh_big_low_bits(const wh_big *big);

long double wh_big_nearly(const wh_big *big);

#endif
