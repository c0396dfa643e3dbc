/* The race checker. docs/races.md says what it finds.
 *
 *     races module=FILE seconds=2 wave_size=32 [lock_step=1] SETTING...
 *
 * The settings are a point's, and the module is its source as gen/kernel/races/ compiles it. It needs no
 * device. The row is `wrong` with a finding, `skipped` if the kernel cannot be checked, and otherwise `ok`
 * with what was covered. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "runners/user_kernel/races/sites.h"
#include "runners/user_kernel/races/subject.h"

/* Each gets this share of the time. The rest is for replays, and for blocks that are larger than that. */
static const struct {
    wk_set set;
    bool is_reversed;
    double share;
} PASSES[] = {
    {WK_NOISE, false, 0.35},
    {WK_NOISE, true, 0.12},
    {WK_TIES, false, 0.08},
    {WK_SPARSE_HIGH, true, 0.05},
};

/* NaN or -1, and then a large number of each sign, in every type of float. */
static const unsigned char JUNK[] = {0xFF, 0x7B, 0xFB};

static const wk_operands *operands;
static double seconds_left;
/* An undefined value that matters. It is reported last, since a race may be its cause. */
static struct {
    char text[WR_TEXT], consequence[WR_TEXT];
} misuse;

static _Noreturn void report(const char *finding, const char *consequence)
{
    char text[2 * WR_TEXT];
    wr_spell_sites(text, sizeof text, finding);
    wm_wrong("%s%s", text, consequence);
}

/* The last pass again, as `wr_the_plan` has been changed. */
static void replay(wr_outcome *outcome, double seconds)
{
    wr_the_plan.is_replay = true;
    wr_the_plan.limit_seconds = 2 * seconds + 0.1;
    seconds_left -= wr_run_pass(outcome);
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
        if (seconds_left < seconds)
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
    wr_the_plan.limit_seconds = seconds_left;
    double seconds = wr_run_pass(outcome);
    seconds_left -= seconds;
    if (outcome->finding[0] &&
        (!outcome->has_guessed || recurs_with_other_guesses(outcome, seconds)))
        report(outcome->finding, "");
    return seconds;
}

static void judge_suspects(void)
{
    for (unsigned i = 0; i < wr_the_suspects->count; i++) {
        const wr_suspect *suspect = &wr_the_suspects->list[i];
        const wr_site_facts *facts = &wr_sites->facts[suspect->load];
        if (!facts->is_polling && !facts->precedes_cas)
            report(suspect->text, "");
    }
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
    const double budget = seconds_left = strtod(wm_text("seconds"), NULL);
    const wr_plan usual = wr_the_plan = (wr_plan){
        .wave_size = (unsigned)wm_number_or("wave_size", 32),
        .lock_step = wm_has("lock_step"),
        .may_race = wm_has("may_race"),
        .has_many_launches = wm_has("host"),
    };
    double block_seconds = 0, load_seconds = 0;
    bool has_both_orders = false;
    operands = wr_open_subject();
    for (size_t i = 0; i < sizeof PASSES / sizeof *PASSES; i++) {
        bool needs_inputs = i == 0 || PASSES[i].set != WK_NOISE;
        if (i > 0 && needs_inputs && !wk_set_applies(operands, PASSES[i].set))
            continue;
        if (seconds_left < 3 * block_seconds + (needs_inputs ? 4 * load_seconds : 0))
            break;
        if (needs_inputs) {
            double before = wr_seconds();
            wr_load_inputs(PASSES[i].set);
            load_seconds = wr_seconds() - before;
            seconds_left -= load_seconds < budget / 4 ? load_seconds : budget / 4;
        }
        wr_the_plan = usual;
        wr_the_plan.is_reversed = PASSES[i].is_reversed;
        wr_the_plan.seconds = PASSES[i].share * budget;
        double seconds = run_pass(&outcome);
        if (outcome.undefined_count &&
            !(outcome.is_finished && follow_undefined(&outcome, seconds)) && i == 0)
            wm_report("leaves_undefined", "1");
        has_both_orders |= PASSES[i].is_reversed && outcome.checked_blocks > 0;
        if (i == 0) {
            first = outcome;
            block_seconds = seconds / (double)(outcome.checked_blocks ? outcome.checked_blocks : 1);
            report_coverage(&outcome, seconds);
        }
    }
    if (first.checked_blocks == 0 && first.blocks > 1 && seconds_left > 0) {
        wr_the_plan = usual;
        wr_the_plan.is_of_last_block = true;
        run_pass(&outcome);
    }
    /* Only one of the two orders may make a thread wait, and so show that its load is a poll. */
    if (has_both_orders)
        judge_suspects();
    else if (wr_the_suspects->count > 0)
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
