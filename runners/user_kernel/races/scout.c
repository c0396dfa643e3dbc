#include "runners/user_kernel/races/scout.h"

#include <limits.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runners/user_kernel/races/sites.h"
#include "runners/user_kernel/races/subject.h"

/* A scout has its own inputs and shadows, so the buffers may take only this part of the host's memory. */
enum { MEMORY_PARTS = 16 };

/* One for each pass, up to the first that is not clean. */
typedef struct {
    bool is_clean;
    char finding[2 * WR_TEXT]; /* with its lines */
    double load_seconds, seconds;
} answer;

_Static_assert(sizeof(answer) <= PIPE_BUF, "an answer must arrive whole");

static pid_t scout;
static int answers;

static answer try_step(const wr_step *step, wr_budget *budget)
{
    static wr_outcome outcome;
    answer found = {0};
    if (step->needs_inputs)
        wr_charge_load(budget, found.load_seconds = wr_load_inputs(step->set));
    if (budget->left <= 0)
        return found;
    wr_the_plan = step->plan;
    wr_the_plan.limit_seconds = budget->left;
    budget->left -= found.seconds = wr_run_pass(&outcome);
    if (!outcome.has_guessed)
        wr_spell_sites(found.finding, sizeof found.finding, outcome.finding);
    found.is_clean = outcome.is_finished && outcome.checked_blocks > 0 &&
                     !outcome.undefined_count && !wr_unexcused_suspect();
    return found;
}

static _Noreturn void run_scout(const wr_schedule *schedule, wr_budget budget, int to_checker)
{
    wr_open_tables();
    budget.left -= schedule->steps[0].plan.seconds;
    for (size_t i = 1; i < schedule->count; i++) {
        answer found = try_step(&schedule->steps[i], &budget);
        if (write(to_checker, &found, sizeof found) != sizeof found || !found.is_clean)
            break;
    }
    _exit(0);
}

void wr_start_scout(const wr_schedule *schedule, wr_budget budget)
{
    int ends[2];
    if (!wr_buffers_fit(MEMORY_PARTS) || pipe(ends) != 0)
        return;
    /* A pass of a scout that is killed becomes this process's child, so that it can be waited for. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    answers = ends[0];
    scout = wr_fork_quietly();
    if (scout == 0)
        run_scout(schedule, budget, ends[1]);
    close(ends[1]);
    if (scout < 0)
        close(answers);
}

bool wr_scout_clears(const wr_schedule *schedule, wr_budget budget)
{
    size_t i = 1;
    for (; scout > 0 && i < schedule->count && wr_has_time_for(&budget, &schedule->steps[i]); i++) {
        answer found;
        if (read(answers, &found, sizeof found) != sizeof found)
            return false;
        if (found.finding[0]) {
            wr_end_scout();
            wm_wrong("%s", found.finding);
        }
        if (!found.is_clean)
            return false;
        if (schedule->steps[i].needs_inputs)
            wr_charge_load(&budget, found.load_seconds);
        budget.left -= found.seconds;
    }
    return i > 1;
}

void wr_end_scout(void)
{
    if (scout <= 0)
        return;
    kill(scout, SIGKILL);
    while (wait(NULL) > 0)
        continue;
    close(answers);
    scout = 0;
}
