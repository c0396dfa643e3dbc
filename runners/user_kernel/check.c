#include "runners/user_kernel/check.h"

#include <stdio.h>
#include <stdlib.h>

#include "runners/common/point.h"
#include "runners/user_kernel/agreement.h"
#include "runners/user_kernel/oracle.h"
#include "runners/user_kernel/peers.h"
#include "runners/user_kernel/standard.h"

/* A kernel's first launch takes at most this much longer than its others. */
static const double FIRST_LAUNCH_MS = 250;

static _Noreturn void reject(const char *start, const char *difference, const char *end)
{
    wk_note_step(NULL, WK_NOISE);
    if (wk_shares_host_memory())
        wm_wrong("%s%s%s", start, difference, end);
    wm_reject("%s%s%s", start, difference, end);
}

/* What a kernel keeps from one launch to the next is no fault of the inputs that show it. */
static wk_found require_same_again(wk_operation *operation, wk_expectations *expected)
{
    wk_difference difference;
    wk_found found = wk_try(operation, (wk_variant){0});
    if (!wk_agrees(operation, expected, WK_NOISE, &found, &difference))
        reject("the first launch is right, but in a later one ", difference.text,
               "; is there a race, or a variable that is not reset?");
    return found;
}

static wk_expectations *check_against_oracle(wk_operation *operation, wk_found found)
{
    wk_expectations *expected = wk_oracles_expectations(operation->operands);
    for (wk_set set = 0; set < WK_SET_COUNT; set++) {
        wk_difference difference;
        if (!expected->sets[set].outputs)
            continue;
        wk_note_step(NULL, set);
        if (set != WK_NOISE)
            found = wk_try(operation, (wk_variant){set, 0});
        if (wk_agrees(operation, expected, set, &found, &difference))
            continue;
        if (set != WK_NOISE)
            require_same_again(operation, expected);
        reject("", difference.text, "");
    }
    return expected;
}

/* A point that is right on the noise, and far slower than the leader, is not worth the other sets. Returns what it
 * agrees with if so. Otherwise `found` may be of a second launch. */
static wk_expectations *check_if_far_behind(wk_operation *operation, wk_found *found)
{
    double far_ms = operation->times_trials ? strtod(wm_text("far_ms"), NULL) : 0;
    if (operation->trial_ms <= far_ms)
        return NULL;
    const wk_operands *operands = operation->operands;
    wk_expectations *expected =
        wk_has_oracle() ? wk_oracles_expectations(operands) : wk_only_peer(operands);
    double first_ms = operation->trial_ms;
    if (!expected || !expected->sets[WK_NOISE].is_telling ||
        !wk_agrees(operation, expected, WK_NOISE, found, &(wk_difference){0}))
        return NULL;
    operation->trial_ms = first_ms;
    if (operation->launcher || first_ms < far_ms + FIRST_LAUNCH_MS)
        *found = require_same_again(operation, expected);
    return operation->trial_ms > far_ms ? expected : NULL;
}

static void report_sets(const wk_expectations *expected, wk_set end)
{
    char names[128] = "";
    size_t used = 0;
    for (wk_set set = 0; set < end; set++)
        if (expected->sets[set].is_telling && !strstr(names, wk_set_name(set)))
            used += (size_t)snprintf(names + used, sizeof names - used, "%s%s", used ? " " : "",
                                     wk_set_name(set));
    if (used > 0)
        wm_report("input_sets", "%s", names);
}

wk_checked wk_check(wk_operation *operation)
{
    const wk_operands *operands = operation->operands;
    bool has_oracle = wk_has_oracle();
    /* Until other points are seen to agree with it, a point with no oracle is unchecked. */
    wm_report("checked_against", "%s", has_oracle ? wm_text("against") : "nothing");
    operation->times_trials = wm_has("far_ms");
    wk_found found = wk_try(operation, (wk_variant){0});
    if (operation->loaded)
        wk_report_resources(operation->loaded);
    if (!has_oracle)
        wk_require_written(&found);
    wk_expectations *expected = check_if_far_behind(operation, &found);
    bool is_far_behind = expected != NULL;
    operation->times_trials = false;
    if (!is_far_behind)
        expected =
            has_oracle ? check_against_oracle(operation, found) : wk_join_peers(operation, &found);
    else if (!has_oracle)
        wm_report("output", "%s", expected->key);
    if (has_oracle && !wm_has("compare.script") && !wm_has("compare.library"))
        wm_report("wk_sketch", "%s", wk_sketch(expected->sets, operands));
    wk_note_step(NULL, WK_NOISE);
    report_sets(expected, is_far_behind ? WK_NOISE + 1 : WK_SET_COUNT);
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
    return (wk_checked){expected, is_far_behind};
}

static bool agrees(wk_operation *operation, char *const *buffers, wk_expectations *expected,
                   wk_difference *difference)
{
    wk_found found = {operation->operands, buffers, NULL};
    wm_device_wait();
    return wk_agrees(operation, expected, WK_NOISE, &found, difference);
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
