#include "runners/user_kernel/races/schedule.h"

/* Each gets this share of the time. The rest is for replays, and for blocks that are larger than that. */
static const struct {
    wk_set set;
    bool is_reversed;
    double share;
} PASSES[WR_MAX_STEPS] = {
    {WK_NOISE, false, 0.35},
    {WK_NOISE, true, 0.12},
    {WK_TIES, false, 0.08},
    {WK_SPARSE_HIGH, true, 0.05},
};

wr_schedule wr_schedule_for(const wk_operands *operands, wr_plan usual, double seconds)
{
    wr_schedule schedule = {0};
    for (size_t i = 0; i < WR_MAX_STEPS; i++) {
        if (!wk_set_applies(operands, PASSES[i].set))
            continue;
        wr_step *step = &schedule.steps[schedule.count++];
        *step = (wr_step){PASSES[i].set, i == 0 || PASSES[i].set != WK_NOISE, usual};
        step->plan.is_reversed = PASSES[i].is_reversed;
        step->plan.seconds = PASSES[i].share * seconds;
    }
    return schedule;
}

bool wr_has_time_for(const wr_budget *budget, const wr_step *step)
{
    return budget->left >= 3 * budget->per_block + (step->needs_inputs ? 4 * budget->per_load : 0);
}

void wr_charge_load(wr_budget *budget, double seconds)
{
    budget->per_load = seconds;
    budget->left -= seconds < budget->whole / 4 ? seconds : budget->whole / 4;
}
