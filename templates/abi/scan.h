/* Comparing a user's results with the expected ones, alike on the host and on the device. docs/checks.md
 * gives the rule. */
#ifndef WK_ABI_SCAN_H
#define WK_ABI_SCAN_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "templates/abi/anywhere.h"

typedef struct {
    double tolerance, absolute;
    double least_terms; /* of any item */
    double least_normal;
    uint64_t poison;
    bool ignores_not_finite;
} wk_rule;

/* Of the items that are not much smaller than their terms. */
typedef struct {
    uint64_t judged, too_large;
    double relative_errors;
} wk_bias;

typedef struct {
    uint64_t bits;
    double value;
} wk_real;

typedef struct {
    wk_bias bias; /* only where there are terms */
    uint32_t has_doubt;
} wk_scan_outcome;

/* An item is in doubt if it is a float that breaks the rule, or any other that differs. With nothing
 * expected, it is in doubt if it is the poison. Both arrays are aligned to 16 bytes. */
typedef struct {
    const char *found, *expected;
    const float *terms; /* may be NULL */
    size_t count;
    unsigned item_bytes;
    bool is_float, is_bfloat;
    wk_rule rule;
    wk_scan_outcome *outcome; /* zeroed */
} wk_scan_args;

WM_ANYWHERE double wk_size_of_terms(const wk_rule *rule, double expected, double terms)
{
    return fmax(fabs(expected), terms) + rule->least_terms;
}

/* The tolerance that an item needs whose bits are not the expected ones; infinite if none would do. */
WM_ANYWHERE double wk_real_need(const wk_rule *rule, wk_real item, wk_real right, double terms,
                                wk_bias *bias)
{
    double found = item.value, expected = right.value;
    if (item.bits == rule->poison || right.bits == rule->poison)
        return INFINITY;
    if (!isfinite(expected))
        return rule->ignores_not_finite || (isnan(expected) && isnan(found)) ? 0 : INFINITY;
    if (!isfinite(found))
        return INFINITY;
    if (found == expected || (found == 0 && fabs(expected) < rule->least_normal))
        return 0;
    double size = wk_size_of_terms(rule, expected, terms);
    if (fabs(expected) > size / 8 && fabs(expected) > rule->least_normal) {
        bias->judged++;
        bias->too_large += fabs(found) > fabs(expected);
        bias->relative_errors += (found - expected) / expected;
    }
    return (fabs(found - expected) - rule->absolute) / size;
}

#endif
