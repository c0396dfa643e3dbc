#include "runners/user_kernel/compare.h"

#include <math.h>
#include <stdio.h>

#include "runners/streaming/host_work.h"

enum { GRAIN = 1 << 20, CHUNK = 1024, MAGNITUDE_SAMPLES = 4099 };

typedef struct {
    const wk_argument *argument;
    const char *found, *expected;
    double absolute;
} comparison;

static uint64_t item(const wk_argument *argument, const char *items, size_t index)
{
    return (uint64_t)wm_item(argument->type, items, index);
}

static uint64_t poison_of(const wk_argument *argument)
{
    uint64_t bits = 0;
    memset(&bits, wk_poison(argument), argument->type.bytes);
    return bits;
}

static long double value_of(const wk_argument *argument, uint64_t bits)
{
    if (argument->type.is_float)
        return wk_real(argument, bits);
    uint64_t sign = argument->type.is_signed ? (uint64_t)wm_sign_bit(argument->type) : 0;
    return (long double)(bits ^ sign) - (long double)sign;
}

/* Rounding errors scale with the terms of a sum, which may be far larger than a sum that is near
 * zero. The median magnitude of the items stands for those terms; unlike the mean, it is not
 * raised by a few large items. Zeros are left out. */
static double usual_magnitude(const wk_argument *argument, const char *items)
{
    double magnitudes[MAGNITUDE_SAMPLES];
    size_t used = 0;
    for (size_t i = 0; i < MAGNITUDE_SAMPLES && i < argument->count; i++) {
        size_t index = argument->count > MAGNITUDE_SAMPLES ? wm_noise(i) % argument->count : i;
        magnitudes[used] = (double)fabsl(value_of(argument, item(argument, items, index)));
        used += isfinite(magnitudes[used]) && magnitudes[used] > 0;
    }
    if (used % 2 == 0 && used > 0)
        magnitudes[used++] = 0; /* makes it the lower of the middle two */
    return used > 1 ? wm_median(magnitudes, used) : 0;
}

static double allowed_error(const comparison *pair, long double expected)
{
    return pair->absolute + pair->argument->relative * (double)fabsl(expected);
}

static bool is_close(const comparison *pair, size_t index)
{
    const wk_argument *argument = pair->argument;
    uint64_t a = item(argument, pair->found, index), b = item(argument, pair->expected, index);
    if (a == b)
        return true;
    long double found = value_of(argument, a), expected = value_of(argument, b);
    if (isfinite(expected))
        return fabsl(found - expected) <= allowed_error(pair, expected);
    return isnan(expected) && isnan(found) && a != poison_of(argument) && b != poison_of(argument);
}

static size_t compare_slice(const void *context, size_t first, size_t end)
{
    const comparison *pair = context;
    size_t size = pair->argument->type.bytes;
    for (size_t start = first; start < end; start += CHUNK) {
        size_t stop = end - start < CHUNK ? end : start + CHUNK;
        if (memcmp(pair->found + start * size, pair->expected + start * size,
                   (stop - start) * size) == 0)
            continue;
        for (size_t i = start; i < stop; i++)
            if (!is_close(pair, i))
                return i;
    }
    return end;
}

static wm_item_text shown(const wk_argument *argument, uint64_t bits)
{
    wm_item_text text = {"unwritten"};
    if (argument->role == WK_OUTPUT && bits == poison_of(argument) && argument->type.bytes > 1)
        return text;
    if (!argument->is_bfloat)
        return wm_show(argument->type, bits);
    snprintf(text.text, sizeof text.text, "%.5g", wk_real(argument, bits));
    return text;
}

static void describe(const comparison *pair, size_t index, wk_difference *difference)
{
    const wk_argument *argument = pair->argument;
    uint64_t expected = item(argument, pair->expected, index);
    double allowed = allowed_error(pair, value_of(argument, expected));
    char within[48] = "";
    if (allowed > 0 && isfinite(allowed))
        snprintf(within, sizeof within, " (within %.2g)", allowed);
    snprintf(difference->text, sizeof difference->text, "item %zu of argument %u is %s, not %s%s",
             index, argument->place, shown(argument, item(argument, pair->found, index)).text,
             shown(argument, expected).text, within);
}

bool wk_outputs_agree(const wk_arguments *arguments, const char *found, const char *expected,
                      wk_difference *difference)
{
    for (unsigned i = 0; i < arguments->count; i++) {
        const wk_argument *argument = &arguments->list[i];
        if (!argument->is_checked)
            continue;
        comparison pair = {argument, found + argument->offset, expected + argument->offset,
                           argument->absolute};
        if (pair.absolute < 0)
            pair.absolute = argument->relative * usual_magnitude(argument, pair.expected);
        size_t index = wm_in_slices(compare_slice, &pair, argument->count, GRAIN);
        if (index < argument->count) {
            describe(&pair, index, difference);
            return false;
        }
    }
    return true;
}

size_t wk_find_poison(const wk_argument *argument, const char *items, bool is_poison)
{
    uint64_t poison = poison_of(argument);
    size_t index = 0;
    while (index < argument->count && (item(argument, items, index) == poison) != is_poison)
        index++;
    return index;
}

size_t wk_first_change(const char *a, const char *b, size_t bytes)
{
    const wk_argument raw = {.type = {"u8", 1, false, false}};
    return wm_in_slices(compare_slice, &(comparison){&raw, a, b, 0}, bytes, 4 * GRAIN);
}
