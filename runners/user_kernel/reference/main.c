/* Runs a user's reference on variants of a problem's inputs, and keeps the results (problem/kept.h).
 *
 *     reference SETTING... variant.1.set=0 variant.1.round=0 ...
 *     reference SETTING... all_variants=1
 *
 * The settings are a point's. It is a program of its own, so that a reference that crashes or hangs
 * on one set costs only that set. It needs no device. */
#include <sys/stat.h>
#include <unistd.h>

#include "runners/user_kernel/reference/compiled.h"
#include "runners/user_kernel/reference/scripted.h"

enum { FEW_ROUNDS = 2 };

/* A host with no Python can use only the results that are there. The unusual sets have a loose tolerance,
 * so they rarely need more than a few rounds. */
static void add_all(wk_tasks *all)
{
    bool has_float = false, has_narrow = false;
    for (unsigned i = 0; i < all->operands->result_count; i++) {
        wm_type type = all->operands->results[i]->type;
        has_float |= type.is_float && wk_nudge(all->operands) > 0 && !wm_has("oracle.is_compared");
        has_narrow |= type.is_float && type.bytes == 2;
    }
    for (unsigned round = 0; round <= (has_float ? WK_MAX_ROUNDS : 0); round++) {
        for (wk_set set = 0; set < WK_SET_COUNT; set++) {
            bool is_wanted = set == WK_NOISE || has_narrow || round <= FEW_ROUNDS;
            if (is_wanted && wk_set_applies(all->operands, set) &&
                !wk_is_settled(all->code, (wk_variant){set, round}))
                all->list[all->count++].variant = (wk_variant){set, round};
        }
    }
}

static void run_all(void)
{
    static wk_task tasks[WK_SET_COUNT * (WK_MAX_ROUNDS + 1)];
    wk_tasks all = {
        .operands = wk_operands_of("oracle."), .code = wk_reference_code(), .list = tasks};
    mkdir(wm_text("references"), 0777);
    for (unsigned i = 1; i <= sizeof tasks / sizeof *tasks && wk_setting("variant.%u.set", i);
         i++) {
        char set[32], round[32];
        snprintf(set, sizeof set, "variant.%u.set", i);
        snprintf(round, sizeof round, "variant.%u.round", i);
        wk_variant variant = {(wk_set)wm_number(set), (unsigned)wm_number(round)};
        if (!wk_is_settled(all.code, variant))
            tasks[all.count++].variant = variant;
    }
    if (wm_has("all_variants"))
        add_all(&all);
    if (wm_has("reference.script"))
        wk_run_scripted(&all);
    else
        wk_run_compiled(&all);
    _exit(0); /* with no row of its own */
}

int main(int argc, char **argv)
{
    wm_with_point(argv + 1, (size_t)argc - 1, run_all);
    return 1;
}
