#include "runners/user_kernel/standard.h"

#include <stdio.h>

#include "runners/common/point.h"
#include "runners/user_kernel/oracle.h"
#include "runners/user_kernel/problem/kept.h"
#include "runners/user_kernel/tools.h"

/* The first item that holds poison, or with `is_poison` false the first that does not; else the count. */
static size_t find_poison(const wk_operand *result, const char *items, size_t count, bool is_poison)
{
    size_t index = 0;
    while (index < count &&
           (wk_item(result, items, index) == wk_poisoned_item(result)) != is_poison)
        index++;
    return index;
}

static bool lacks_poison_on_device(const wk_found *found, unsigned index)
{
    const wk_operand *result = found->operands->results[index];
    return !found->fetched && wk_has_tools() &&
           !wk_scan_on_device((wk_scan_args){wk_result_on_device(found, index),
                                             .count = result->count,
                                             .item_bytes = result->type.bytes,
                                             .rule.poison = wk_poisoned_item(result)})
                .has_doubt;
}

void wk_require_written(wk_found *found)
{
    const wk_operands *operands = found->operands;
    for (unsigned i = 0; i < operands->result_count; i++) {
        const wk_operand *result = operands->results[i];
        /* Narrow integers equal the poison by chance, and a `compare` may not look at every item. */
        bool is_telling = (result->type.is_float || result->type.bytes >= 4) &&
                          !wm_has("compare.script") && !wm_has("compare.library");
        if (result->role != WK_OUTPUT || (is_telling && lacks_poison_on_device(found, i)))
            continue;
        size_t index =
            find_poison(result, wk_result_in(wk_fetch(found), i), result->count, is_telling);
        if (is_telling == (index < result->count))
            wm_wrong("item %zu of %s is unwritten; if that is meant, declare it with inout()",
                     is_telling ? index : 0, wk_name_of(result).text);
    }
}

static void require_set_by_reference(const wk_outputs *expected)
{
    const wk_operands *operands = wk_operands_of("oracle.");
    for (unsigned i = 0; i < operands->result_count; i++) {
        const wk_operand *result = operands->results[i];
        if (result->role == WK_OUTPUT && !result->expected.path &&
            find_poison(result, wk_result_in(expected, i), result->count, false) == result->count)
            wm_crash("the reference sets no item of %s; fill it in place (in Python, y[:] = ...), "
                     "or if it "
                     "adds to them, declare that with inout()",
                     wk_name_of(result).text);
    }
}

size_t wk_sets_of(const wk_operands *operands, wk_variant variants[WK_SET_COUNT])
{
    size_t count = 0;
    for (wk_set set = 0; set < WK_SET_COUNT; set++)
        if (wk_set_applies(operands, set))
            variants[count++] = (wk_variant){set, 0};
    return count;
}

/* Points of one problem follow each other, so the last problem's are remembered. */
wk_expectations *wk_oracles_expectations(const wk_operands *operands)
{
    static wk_expectations all;
    char key[sizeof all.key];
    wk_variant variants[WK_SET_COUNT];
    size_t count = wk_sets_of(wk_operands_of("oracle."), variants);
    unsigned sets = 0;
    for (size_t i = 0; i < count; i++)
        sets |= 1u << variants[i].set;
    snprintf(key, sizeof key, "%s %llx %x", wm_text("expectation"),
             (unsigned long long)wk_reference_code(), sets);
    if (strcmp(key, all.key) == 0)
        return &all;
    wk_forget_expectations(&all);
    wk_oracle_prepare(variants, count);
    for (const wk_variant *variant = variants; variant < variants + count; variant++) {
        wk_expect(&all, variant->set, operands, wk_oracle_outputs(*variant));
        if (variant->set == WK_NOISE && wm_has("oracle.module")) {
            wk_note_step("in the point that it is checked against", WK_NOISE);
            wk_require_written(
                &(wk_found){wk_operands_of("oracle."), .fetched = all.sets->outputs});
            wk_note_step(NULL, WK_NOISE);
        } else if (variant->set == WK_NOISE) {
            require_set_by_reference(all.sets->outputs);
        } else if (wk_overflows(&all, variant->set, operands)) {
            wk_expect(&all, variant->set, operands, NULL);
        }
    }
    memcpy(all.key, key, sizeof key);
    return &all;
}
