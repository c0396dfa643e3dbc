#include "runners/histogram/big.h"

#include "runners/common/point.h"

static void trim(wh_big *big)
{
    while (big->length > 0 && big->limbs[big->length - 1] == 0)
        big->length--;
    big->negative = big->negative && big->length > 0;
}

static void append(wh_big *big, uint32_t limb)
{
    if (big->length == WH_LIMBS)
        wm_crash("a bound needs more than %d bits", 32 * WH_LIMBS);
    big->limbs[big->length++] = limb;
}

static uint32_t limb_of(const wh_big *big, unsigned index)
{
    return index < big->length ? big->limbs[index] : 0;
}

void wh_big_set(wh_big *big, bool negative, uint64_t magnitude)
{
    big->negative = negative;
    big->length = 0;
    append(big, (uint32_t)magnitude);
    append(big, (uint32_t)(magnitude >> 32));
    trim(big);
}

static bool is_smaller(const wh_big *a, const wh_big *b)
{
    for (unsigned i = a->length > b->length ? a->length : b->length; i-- > 0;)
        if (limb_of(a, i) != limb_of(b, i))
            return limb_of(a, i) < limb_of(b, i);
    return false;
}

static void add_with_sign(wh_big *sum, const wh_big *addend, bool negative)
{
    bool swap = is_smaller(sum, addend);
    const wh_big *larger = swap ? addend : sum, *smaller = swap ? sum : addend;
    int64_t sign = sum->negative == negative ? 1 : -1, carry = 0;
    unsigned length = larger->length;
    for (unsigned i = 0; i < length; i++) {
        carry += limb_of(larger, i) + sign * limb_of(smaller, i);
        sum->limbs[i] = (uint32_t)carry;
        carry = carry < 0 ? -1 : carry >> 32;
    }
    sum->length = length;
    sum->negative = swap ? negative : sum->negative;
    append(sum, (uint32_t)carry);
    trim(sum);
}

void wh_big_add(wh_big *sum, const wh_big *addend)
{
    add_with_sign(sum, addend, addend->negative);
}

void wh_big_subtract(wh_big *difference, const wh_big *subtrahend)
{
    add_with_sign(difference, subtrahend, !subtrahend->negative);
}

void wh_big_multiply_add(wh_big *big, uint32_t factor, uint32_t addend)
{
    uint64_t carry = addend;
    for (unsigned i = 0; i < big->length; i++, carry >>= 32) {
        carry += (uint64_t)big->limbs[i] * factor;
        big->limbs[i] = (uint32_t)carry;
    }
    append(big, (uint32_t)carry);
    trim(big);
}

bool wh_big_divide(wh_big *big, uint32_t divisor)
{
    bool shifts = (divisor & (divisor - 1)) == 0;
    uint64_t remainder = 0;
    for (unsigned i = big->length; i-- > 0;) {
        remainder = remainder << 32 | big->limbs[i];
        big->limbs[i] =
            (uint32_t)(shifts ? remainder >> __builtin_ctz(divisor) : remainder / divisor);
        remainder -= (uint64_t)big->limbs[i] * divisor;
    }
    trim(big);
    return remainder != 0;
}

/* Takes as much of the exponent as fits one limb. */
static uint32_t take_power(uint32_t radix, unsigned *exponent)
{
    static const uint32_t TENS[] = {1,      10,      100,      1000,      10000,
                                    100000, 1000000, 10000000, 100000000, 1000000000};
    unsigned most = radix == 2 ? 31 : 9, taken = *exponent < most ? *exponent : most;
    *exponent -= taken;
    return radix == 2 ? 1u << taken : TENS[taken];
}

void wh_big_multiply_power(wh_big *big, uint32_t radix, unsigned exponent)
{
    while (exponent > 0)
        wh_big_multiply_add(big, take_power(radix, &exponent), 0);
}

bool wh_big_divide_power(wh_big *big, uint32_t radix, unsigned exponent)
{
    bool lost = false;
    while (exponent > 0 && big->length > 0)
        lost |= wh_big_divide(big, take_power(radix, &exponent));
    return lost;
}

unsigned wh_big_bits(const wh_big *big)
{
    return big->length ? 32 * big->length - (unsigned)__builtin_clz(big->limbs[big->length - 1])
                       : 0;
}

__uint128_t wh_big_low_bits(const wh_big *big)
{
    __uint128_t bits = 0;
    for (unsigned i = 4; i-- > 0;)
        bits = bits << 32 | limb_of(big, i);
    return bits;
}

long double wh_big_nearly(const wh_big *big)
{
    long double value = 0;
    for (unsigned i = big->length; i-- > 0;)
        value = value * 0x1p32L + big->limbs[i];
    return big->negative ? -value : value;
}
