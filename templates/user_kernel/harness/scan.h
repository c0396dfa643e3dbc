/* Looks through a result where it lies, so that a right one need not be copied to the host. */
#ifndef WK_HARNESS_SCAN_H
#define WK_HARNESS_SCAN_H

#include "templates/abi/scan.h"
#include "templates/platform/block_atomics.h"
#include "templates/platform/numbers.h"
#include "templates/platform/vector.h"
#include "templates/user_kernel/module.h"

WM_DEVICE uint64_t wk_bits_at(const char *items, unsigned size, size_t index)
{
    return size == 8   ? ((const uint64_t *)items)[index]
           : size == 4 ? ((const uint32_t *)items)[index]
           : size == 2 ? ((const uint16_t *)items)[index]
                       : ((const uint8_t *)items)[index];
}

WM_DEVICE wk_real wk_real_of(const wk_scan_args *args, uint64_t bits)
{
    union {
        uint32_t bits;
        float value;
    } narrow = {(uint32_t)bits << (args->is_bfloat ? 16 : 0)};
    union {
        uint64_t bits;
        double value;
    } wide = {bits};
    wk_real real = {bits, args->item_bytes == 8 ? wide.value : narrow.value};
    if (args->item_bytes == 2 && !args->is_bfloat)
        real.value = wm_half_to_float((uint16_t)bits);
    return real;
}

WM_DEVICE bool wk_is_in_doubt(const wk_scan_args *args, size_t index, wk_bias *bias)
{
    uint64_t found = wk_bits_at(args->found, args->item_bytes, index);
    if (!args->expected)
        return found == args->rule.poison;
    uint64_t expected = wk_bits_at(args->expected, args->item_bytes, index);
    if (found == expected || !args->is_float)
        return found != expected;
    return wk_real_need(&args->rule, wk_real_of(args, found), wk_real_of(args, expected),
                        args->terms ? args->terms[index] : 0, bias) > args->rule.tolerance;
}

WM_DEVICE bool wk_vectors_are_equal(const wk_scan_args *args, size_t index)
{
    wm_vector a = ((const wm_vector *)args->found)[index];
    wm_vector b = ((const wm_vector *)args->expected)[index];
    return !((a.words[0] ^ b.words[0]) | (a.words[1] ^ b.words[1]) | (a.words[2] ^ b.words[2]) |
             (a.words[3] ^ b.words[3]));
}

WM_KERNEL(WK_TOOL_THREADS) wk_scan(wk_scan_args args)
{
    const size_t each = sizeof(wm_vector) / args.item_bytes;
    wk_bias bias = {0, 0, 0};
    bool has_doubt = false;
    for (size_t vector = wm_thread(); vector * each < args.count;
         vector += (size_t)wm_blocks() * WK_TOOL_THREADS) {
        size_t first = vector * each, end = first + each;
        if (end <= args.count && args.expected && wk_vectors_are_equal(&args, vector))
            continue;
        for (size_t index = first; index < end && index < args.count; index++)
            has_doubt |= wk_is_in_doubt(&args, index, &bias);
    }
    if (has_doubt)
        wm_store32(&args.outcome->has_doubt, 1, WM_RELAXED);
    if (args.terms && bias.judged) {
        wm_bump64(&args.outcome->bias.judged, bias.judged);
        wm_bump64(&args.outcome->bias.too_large, bias.too_large);
        wm_bump_double(&args.outcome->bias.relative_errors, bias.relative_errors);
    }
}
WM_ENTRY(wk_scan, wk_scan_args);

#endif
