#include "runners/user_kernel/agreement.h"

#include <dlfcn.h>
#include <stdio.h>

#include "runners/common/point.h"
#include "runners/streaming/host_work.h"
#include "runners/user_kernel/oracle.h"
#include "runners/user_kernel/problem/python.h"

enum { ROUNDS_AT_ONCE = 4 };

static bool compare_in_python(const wk_operands *operands, const wk_outputs *const sides[2])
{
    static wk_python python;
    static char started_for[2048];
    char wanted[sizeof started_for];
    size_t used = (size_t)snprintf(wanted, sizeof wanted, "%s", wm_text("compare.script"));
    for (unsigned i = 1; used < sizeof wanted && wk_setting("compare.global.%u", i); i++)
        used += (size_t)snprintf(wanted + used, sizeof wanted - used, " %s",
                                 wk_setting("compare.global.%u", i));
    if (used >= sizeof wanted || strcmp(wanted, started_for) != 0)
        wk_python_stop(&python);
    memcpy(started_for, wanted, sizeof wanted);
    wk_python_begin(&python, "compare", sides[0]->bytes + sides[1]->bytes);
    for (unsigned side = 0; side < 2; side++) {
        for (unsigned i = 0; i < operands->result_count; i++) {
            const wk_operand *result = operands->results[i];
            size_t count = sides[side]->counts[i];
            char member[16];
            snprintf(member, sizeof member, "%u", i);
            memcpy(wk_python_array(&python, side, member, result, count),
                   wk_result_in(sides[side], i), count * result->type.bytes);
        }
    }
    const char *reply = wk_python_call(&python, 0);
    if (strcmp(reply, "true") != 0 && strcmp(reply, "false") != 0)
        wm_crash("`compare` %s", reply);
    return strcmp(reply, "true") == 0;
}

/* It gets copies, so it may sort them. */
static bool compare_in_c(const wk_operands *operands, const wk_outputs *const sides[2])
{
    void *library = dlopen(wm_text("compare.library"), RTLD_NOW);
    void *symbol = library ? dlsym(library, "wk_call_compare") : NULL;
    if (!symbol)
        wm_blame_host("cannot load `compare`: %s", dlerror());
    int (*compare)(void **);
    memcpy(&compare, &symbol, sizeof compare);
    void *items[2][WK_MAX_OPERANDS];
    size_t counts[2][WK_MAX_OPERANDS], mark = wm_mark();
    for (unsigned side = 0; side < 2; side++) {
        wk_outputs *copy =
            memcpy(wm_host_alloc(sides[side]->bytes), sides[side], sides[side]->bytes);
        for (unsigned i = 0; i < operands->result_count; i++) {
            items[side][i] = wk_result_in(copy, i);
            counts[side][i] = copy->counts[i];
        }
    }
    void *lists[] = {items[0], items[1], counts[0], counts[1]};
    bool agrees = compare((void *[]){&lists[0], &lists[1], &lists[2], &lists[3]});
    wm_release_to(mark);
    return agrees;
}

static void run_round(wk_operation *operation, wk_expectation *own, const wk_outputs *found)
{
    wk_variant variant = {own->set, own->rounds + 1}, ahead[ROUNDS_AT_ONCE];
    wk_outputs *after;
    if (wk_oracle_computes()) {
        size_t count = 1;
        ahead[0] = variant;
        for (; count < ROUNDS_AT_ONCE && count < wm_host_cores() &&
               variant.round + count <= WK_MAX_ROUNDS;
             count++)
            ahead[count] = (wk_variant){own->set, variant.round + (unsigned)count};
        if (own->rounds % count == 0 && wm_has("reference.library"))
            wk_oracle_prepare(ahead, count);
        after = wk_oracle_outputs(variant);
        found = own->outputs;
    } else {
        after = wk_fetch_to_keep(wk_try(operation, variant));
    }
    wk_learn_terms(own, operation->operands, found, after);
    wk_outputs_free(after);
}

static bool agrees(wk_operation *operation, wk_expectations *all, wk_set set, wk_found *found,
                   wk_difference *difference)
{
    const wk_operands *operands = operation->operands;
    wk_expectation *own = &all->sets[set];
    if (wm_has("compare.script") || wm_has("compare.library")) {
        const wk_outputs *const sides[] = {wk_fetch(found), own->outputs};
        snprintf(difference->text, sizeof difference->text,
                 "`compare` rejects its result on the %s inputs", wk_set_name(set));
        return (wm_has("compare.script") ? compare_in_python : compare_in_c)(operands, sides);
    }
    wk_standard standard = {operands, all, set, .is_oracles = wk_has_oracle()};
    for (;; run_round(operation, own, wk_fetch(found))) {
        standard.knows_terms = own->rounds == WK_MAX_ROUNDS || wk_nudge(operands) == 0;
        if (wk_is_close(standard, found, difference))
            return true;
        if (difference->is_final)
            break;
    }
    if (!wk_oracle_computes())
        wk_forget_terms(own); /* they may be a wrong point's */
    return false;
}

bool wk_agrees(wk_operation *operation, wk_expectations *all, wk_set set, wk_found *found,
               wk_difference *difference)
{
    if (agrees(operation, all, set, found, difference))
        return true;
    wk_require_sound_inputs(operation, set);
    return false;
}
