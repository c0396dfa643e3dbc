#include "runners/user_kernel/check.h"

#include <stdio.h>

#include "runners/common/point.h"
#include "runners/user_kernel/agreement.h"
#include "runners/user_kernel/contents.h"
#include "runners/user_kernel/oracle.h"
#include "runners/user_kernel/peers.h"
#include "runners/user_kernel/problem/kept.h"

/* The first item that holds poison, or with `is_poison` false the first that does not; else the count. */
static size_t find_poison(const wk_operand *result, const char *items, size_t count, bool is_poison)
{
    size_t index = 0;
    while (index < count &&
           (wk_item(result, items, index) == wk_poisoned_item(result)) != is_poison)
        index++;
    return index;
}

/* Poison that agrees with poison proves nothing. */
static void require_written(const wk_operands *operands, const wk_outputs *found)
{
    for (unsigned i = 0; i < operands->result_count; i++) {
        const wk_operand *result = operands->results[i];
        /* Narrow integers equal the poison by chance, and a `compare` may not look at every item. */
        bool is_telling = (result->type.is_float || result->type.bytes >= 4) &&
                          !wm_has("compare.script") && !wm_has("compare.library");
        size_t index = find_poison(result, wk_result_in(found, i), result->count, is_telling);
        if (result->role == WK_OUTPUT && is_telling == (index < result->count))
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

/* Points of one problem follow each other, so the last problem's are remembered. */
static wk_expectations *oracles_expectations(const wk_operands *operands)
{
    static wk_expectations all;
    char key[sizeof all.key];
    wk_variant variants[WK_SET_COUNT];
    size_t count = 0;
    unsigned sets = 0;
    for (wk_set set = 0; set < WK_SET_COUNT; set++) {
        if (wk_set_applies(wk_operands_of("oracle."), set)) {
            variants[count++] = (wk_variant){set, 0};
            sets |= 1u << set;
        }
    }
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
            require_written(wk_operands_of("oracle."), all.sets->outputs);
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

static _Noreturn void reject(const char *start, const char *difference, const char *end)
{
    wk_note_step(NULL, WK_NOISE);
    if (wk_shares_host_memory())
        wm_wrong("%s%s%s", start, difference, end);
    wm_reject("%s%s%s", start, difference, end);
}

/* What a kernel keeps from one launch to the next is no fault of the inputs that show it. */
static void require_same_again(wk_operation *operation, wk_expectations *expected,
                               wk_outputs *found)
{
    wk_difference difference;
    wk_try(operation, (wk_variant){0}, found);
    if (!wk_agrees(operation, expected, WK_NOISE, found, &difference))
        reject("the first launch is right, but in a later one ", difference.text,
               "; is there a race, or a variable that is not reset?");
}

static wk_expectations *check_against_oracle(wk_operation *operation, wk_outputs *found)
{
    wk_expectations *expected = oracles_expectations(operation->operands);
    for (wk_set set = 0; set < WK_SET_COUNT; set++) {
        wk_difference difference;
        if (!expected->sets[set].outputs)
            continue;
        wk_note_step(NULL, set);
        if (set != WK_NOISE)
            wk_try(operation, (wk_variant){set, 0}, found);
        if (wk_agrees(operation, expected, set, found, &difference))
            continue;
        if (set != WK_NOISE)
            require_same_again(operation, expected, found);
        reject("", difference.text, "");
    }
    if (!wm_has("compare.script") && !wm_has("compare.library"))
        wm_report("wk_sketch", "%s", wk_sketch(expected->sets, operation->operands));
    return expected;
}

static void report_sets(const wk_expectations *expected)
{
    char names[128] = "";
    size_t used = 0;
    for (wk_set set = 0; set < WK_SET_COUNT; set++)
        if (expected->sets[set].is_telling && !strstr(names, wk_set_name(set)))
            used += (size_t)snprintf(names + used, sizeof names - used, "%s%s", used ? " " : "",
                                     wk_set_name(set));
    if (used > 0)
        wm_report("input_sets", "%s", names);
}

wk_expectations *wk_check(wk_operation *operation)
{
    const wk_operands *operands = operation->operands;
    wk_outputs *found = wk_room_for_found(operands);
    bool has_oracle = wk_has_oracle();
    /* Until other points are seen to agree with it, a point with no oracle is unchecked. */
    wm_report("checked_against", "%s", has_oracle ? wm_text("against") : "nothing");
    wk_try(operation, (wk_variant){0}, found);
    if (operation->loaded)
        wk_report_resources(operation->loaded);
    if (!has_oracle)
        require_written(operands, found);
    wk_expectations *expected =
        has_oracle ? check_against_oracle(operation, found) : wk_join_peers(operation, found);
    wk_note_step(NULL, WK_NOISE);
    report_sets(expected);
    const char *vacuity = wk_why_vacuous(expected, operands);
    if (vacuity) {
        wm_report("checked_against", "nothing");
        wm_report("reason",
                  "unchecked, since %s; give the inputs a range or a file that the kernel acts on",
                  vacuity);
    } else if (!has_oracle) {
        wm_report("wk_proves", "1");
        wm_report("reason", "no reference, and no other point to compare it with");
    }
    return expected;
}

static bool agrees(wk_operation *operation, char *const *buffers, wk_expectations *expected,
                   wk_difference *difference)
{
    wk_outputs *found = wk_room_for_found(operation->operands);
    wm_device_wait();
    wk_download_results(operation, buffers, found);
    return wk_agrees(operation, expected, WK_NOISE, found, difference);
}

bool wk_launch_agrees(wk_operation *operation, char *const *buffers, wk_expectations *expected)
{
    return agrees(operation, buffers, expected, &(wk_difference){0});
}

void wk_check_later_launch(wk_operation *operation, char *const *buffers, wk_expectations *expected)
{
    wk_difference difference;
    if (!agrees(operation, buffers, expected, &difference))
        reject("the first launch is right, but in a later one ", difference.text,
               "; is there a race, or does it read an output?");
}
