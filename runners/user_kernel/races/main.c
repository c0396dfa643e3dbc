/* The race checker. docs/races.md says what it finds.
 *
 *     races module=FILE seconds=2 wave_size=32 [lock_step=1] [scout=1] SETTING...
 *
 * The settings are a point's, and the module is its source as gen/kernel/races/ compiles it. It needs no
 * device. The row is `wrong` with a finding, `skipped` if the kernel cannot be checked, and otherwise `ok`
 * with what was covered. `scout` lets it use a second core. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "runners/user_kernel/races/scout.h"
#include "runners/user_kernel/races/sites.h"
#include "runners/user_kernel/races/subject.h"

/* NaN or -1, and then a large number of each sign, in every type of float. */
static const unsigned char JUNK[] = {0xFF, 0x7B, 0xFB};

static const wk_operands *operands;
static wr_budget budget;
/* An undefined value that matters. It is reported last, since a race may be its cause. */
static struct {
    char text[WR_TEXT], consequence[WR_TEXT];
} misuse;

static _Noreturn void report(const char *finding, const char *consequence)
{
    char text[2 * WR_TEXT];
    wr_end_scout();
    wr_spell_sites(text, sizeof text, finding);
    wm_wrong("%s%s", text, consequence);
}

/* The last pass again, as `wr_the_plan` has been changed. */
static void replay(wr_outcome *outcome, double seconds)
{
    wr_the_plan.is_replay = true;
    wr_the_plan.limit_seconds = 2 * seconds + 0.1;
    budget.left -= wr_run_pass(outcome);
}

static bool recurs_with_other_guesses(const wr_outcome *first, double seconds)
{
    static wr_outcome again;
    wr_the_plan.guesses = true;
    replay(&again, seconds);
    return strcmp(first->finding, again.finding) == 0;
}

/* Says in `consequence` what other undefined values change, if anything. */
static bool junk_matters(const wr_outcome *first, double seconds, char *consequence, size_t room)
{
    static wr_outcome again;
    replay(&again, seconds);
    if (again.finding[0] && !again.has_guessed) {
        size_t used = (size_t)snprintf(consequence, room, ", and some values of it lead to this: ");
        wr_spell_sites(consequence + used, room - used, again.finding);
        return true;
    }
    for (unsigned i = 0; again.is_finished && i < operands->result_count; i++) {
        if (again.result_hashes[i] != first->result_hashes[i]) {
            snprintf(consequence, room, ", and that value reaches %s",
                     wk_name_of(operands->results[i]).text);
            return true;
        }
    }
    return false;
}

static void blame(const wr_suspect *use, const char *consequence)
{
    snprintf(misuse.text, sizeof misuse.text, "%s", use->text);
    snprintf(misuse.consequence, sizeof misuse.consequence, "%s", consequence);
}

/* An undefined value is a fault only if the results depend on it. False if there was no time to tell. */
static bool follow_undefined(const wr_outcome *first, double seconds)
{
    char consequence[WR_TEXT], of_one_site[WR_TEXT];
    for (size_t i = 0; i < sizeof JUNK && !misuse.text[0]; i++) {
        if (budget.left < seconds)
            return i > 0;
        wr_the_plan.junk = JUNK[i];
        if (!junk_matters(first, seconds, consequence, sizeof consequence))
            continue;
        blame(&first->undefined[0], consequence);
        for (unsigned k = 0; first->undefined_count > 1 && k < first->undefined_count; k++) {
            wr_the_plan.junk_site = first->undefined[k].load;
            if (junk_matters(first, seconds, of_one_site, sizeof of_one_site)) {
                blame(&first->undefined[k], of_one_site);
                break;
            }
        }
    }
    return true;
}

static double run_pass(wr_outcome *outcome)
{
    wr_the_plan.limit_seconds = budget.left;
    double seconds = wr_run_pass(outcome);
    budget.left -= seconds;
    if (outcome->finding[0] &&
        (!outcome->has_guessed || recurs_with_other_guesses(outcome, seconds)))
        report(outcome->finding, "");
    return seconds;
}

static void report_coverage(const wr_outcome *outcome, double seconds)
{
    wm_report("blocks", "%" PRIu64, outcome->blocks);
    wm_report("checked_blocks", "%" PRIu64, outcome->checked_blocks);
    wm_report("accesses", "%" PRIu64, outcome->accesses);
    wm_report("seconds", "%.4f", seconds);
    if (!outcome->is_finished)
        wm_report("is_cut_short", "1");
}

static void check(void)
{
    static wr_outcome outcome, first;
    const wr_plan usual = wr_the_plan = (wr_plan){
        .wave_size = (unsigned)wm_number_or("wave_size", 32),
        .lock_step = wm_has("lock_step"),
        .may_race = wm_has("may_race"),
        .has_many_launches = wm_has("host"),
    };
    bool has_both_orders = false, is_cleared = false;
    budget.whole = budget.left = strtod(wm_text("seconds"), NULL);
    operands = wr_open_subject();
    const wr_schedule schedule = wr_schedule_for(operands, usual, budget.whole);
    for (size_t i = 0; i < schedule.count && !is_cleared; i++) {
        const wr_step *step = &schedule.steps[i];
        if (!wr_has_time_for(&budget, step))
            break;
        if (step->needs_inputs)
            wr_charge_load(&budget, wr_load_inputs(step->set));
        if (i == 0 && wm_has("scout"))
            wr_start_scout(&schedule, budget);
        wr_the_plan = step->plan;
        double seconds = run_pass(&outcome);
        if (outcome.undefined_count &&
            !(outcome.is_finished && follow_undefined(&outcome, seconds)) && i == 0)
            wm_report("leaves_undefined", "1");
        has_both_orders |= step->plan.is_reversed && outcome.checked_blocks > 0;
        if (i == 0) {
            first = outcome;
            budget.per_block = seconds / (double)(first.checked_blocks ? first.checked_blocks : 1);
            report_coverage(&first, seconds);
            /* Only a pass that shares the table of sites can excuse a suspect. */
            is_cleared =
                first.is_finished && !wr_unexcused_suspect() && wr_scout_clears(&schedule, budget);
            wr_end_scout();
        }
    }
    if (first.checked_blocks == 0 && first.blocks > 1 && budget.left > 0) {
        wr_the_plan = usual;
        wr_the_plan.is_of_last_block = true;
        run_pass(&outcome);
    }
    /* Only one of the two orders may make a thread wait, and so show that its load is a poll. */
    has_both_orders |= is_cleared;
    if (has_both_orders && wr_unexcused_suspect())
        report(wr_unexcused_suspect()->text, "");
    if (!has_both_orders && wr_the_suspects->count > 0)
        wm_report("leaves_suspects", "1");
    if (misuse.text[0])
        report(misuse.text, misuse.consequence);
    if (first.obstacle[0] && !first.has_guessed)
        wm_skip("%s", first.obstacle);
}

int main(int argc, char **argv)
{
    wm_with_point(argv + 1, (size_t)argc - 1, check);
    return 0;
}
